"""The forms for an alert and for a channel."""

from __future__ import annotations

from datetime import time
from typing import Any

from django import forms
from django.db.models import Q

from dashboards.desk.alerts import addresses, transport
from dashboards.desk.alerts.models import Alert, Channel, Frequency
from dashboards.desk.editing import EditForm
from dashboards.desk.models import User


class AlertForm(EditForm, forms.Form):
    name = forms.CharField(
        label="Nome do alerta", max_length=120, help_text="Aparece no assunto das mensagens."
    )
    frequency = forms.ChoiceField(
        label="Quando avisar",
        choices=Frequency.choices,
        widget=forms.RadioSelect,
        initial=Frequency.IMMEDIATE,
    )
    digest_time = forms.TimeField(
        label="Horário do resumo",
        required=False,
        initial=time(7),
        widget=forms.TimeInput(attrs={"type": "time"}, format="%H:%M"),
        help_text="Em dia sem notícias, nada é enviado.",
    )
    channels = forms.ModelMultipleChoiceField(
        Channel.objects.none(),
        label="Por onde",
        widget=forms.CheckboxSelectMultiple,
        error_messages={
            "required": "Escolha pelo menos um canal.",
            "invalid_choice": "Um dos canais escolhidos não está mais disponível.",
        },
    )

    def __init__(self, *args: Any, user: User, alert: Alert | None = None, **options: Any) -> None:
        super().__init__(*args, **options)
        allowed = Q(is_active=True) if user.is_admin else Q(is_active=True, for_analysts=True)
        self.choices = Channel.objects.filter(allowed | Q(alerts=alert) if alert else allowed).distinct()
        field = self.fields["channels"]
        assert isinstance(field, forms.ModelMultipleChoiceField)
        field.queryset = self.choices
        if alert:
            self.initial = {
                "name": alert.search.name,
                "frequency": alert.frequency,
                "digest_time": alert.digest_time,
                "channels": list(alert.channels.all()),
            }
        elif len(self.choices) == 1:
            self.initial["channels"] = list(self.choices)


def _text(label: str, help_text: str = "", **attrs: str) -> forms.CharField:
    typed = {"autocomplete": "off", "spellcheck": "false", "autocapitalize": "off"} | attrs
    return forms.CharField(
        label=label, help_text=help_text, required=False, max_length=2000, widget=forms.TextInput(typed)
    )


class ChannelForm(EditForm, forms.ModelForm):  # type: ignore[type-arg]
    """A stored secret is never shown, and a blank field keeps it."""

    kind = forms.ChoiceField(
        label="Tipo",
        required=False,
        widget=forms.RadioSelect,
        choices=[
            ("mail", "E-mail"),
            ("telegram", "Telegram"),
            ("webhook", "Webhook"),
            ("address", "Outro serviço (avançado)"),
        ],
    )
    server = _text("Servidor", placeholder="smtp.exemplo.gov.br")
    port = _text("Porta", "Em branco, a mais comum para a segurança escolhida.", inputmode="numeric")
    security = forms.ChoiceField(
        label="Segurança",
        required=False,
        choices=[("starttls", "STARTTLS (587)"), ("ssl", "SSL/TLS (465)"), ("insecure", "Nenhuma (25)")],
    )
    login = _text("Usuário", "Em branco, se o servidor não pede senha.")
    password = forms.CharField(
        label="Senha",
        required=False,
        strip=False,
        max_length=500,
        # What was just typed stays after a failed test, so that it can be saved all the same.
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )
    sender = _text("Remetente", "Em branco, o próprio usuário.", placeholder="atalaia@exemplo.gov.br")
    recipients = _text("Destinatários", "Separe os e-mails por vírgula.")
    bot = _text("Token do bot", "Crie o bot com o @BotFather, no Telegram, e ponha-o no grupo.")
    chat = _text("Conversa", "O número do grupo, como -1001234567890, ou @nome_do_canal.")
    webhook = _text("Endereço do webhook", "Ele recebe um POST em JSON a cada mensagem.", inputmode="url")
    address = _text("Endereço", "Como pode conter senhas, ele não é mostrado de novo.")
    field_order = ["name", "kind"]

    class Meta:
        model = Channel
        fields = ("name", "for_analysts", "on_portal_trouble", "on_crawler_stop", "is_active")
        error_messages = {"name": {"unique": "Já existe um canal com este nome."}}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._address = self.instance.url
        is_known = self._address and not self.instance.is_unreadable
        self._kind, self._stored = addresses.fields_of(self._address) if is_known else ("mail", {})
        shown = {name: value for name, value in self._stored.items() if name not in addresses.SECRETS}
        self.initial = {**self.initial, "kind": self._kind, "security": "starttls", **shown}
        for name in filter(self._stored.get, addresses.SECRETS):
            today = f"Hoje: {self.instance.service}. " if name in ("webhook", "address") else ""
            self.fields[name].help_text = f"{today}Deixe em branco para manter."
        if not self.instance.pk:
            del self.fields["is_active"]

    @property
    def has_new_address(self) -> bool:
        return bool(self.instance.url != self._address)

    def clean_address(self) -> str:
        return str(self.cleaned_data["address"])

    def clean(self) -> dict[str, Any]:
        kind = self._chosen_kind()
        names = addresses.FIELDS[kind]
        if self.errors.keys() & {"kind", *names}:
            return self.cleaned_data
        typed = {name: self.cleaned_data[name] for name in names}
        is_untouched = not any(name in self.changed_data for name in names)
        if self._address and is_untouched and (kind == self._kind or not self.cleaned_data["kind"]):
            return self.cleaned_data
        kept = {name: self._stored.get(name, "") for name in addresses.SECRETS if typed.get(name) == ""}
        if kept.get("password") and not typed["login"]:
            del kept["password"]
        elif kept.get("password") and self._exposes_password(typed):
            raise forms.ValidationError(
                {"password": "Ao trocar o servidor ou a segurança, digite a senha de novo."}
            )
        self.instance.url = addresses.address_of(kind, typed | kept)
        service = transport.open_service(self.instance.url)
        assert service is not None
        self.instance.service = transport.describe(service)[:200]
        return self.cleaned_data

    def _chosen_kind(self) -> str:
        """A program posts a whole address, and may know nothing of the other fields."""
        kind: str = self.cleaned_data.get("kind") or "address"
        is_ignored = not any(name in self.changed_data for name in ("kind", *addresses.FIELDS[kind]))
        return "address" if is_ignored and self.cleaned_data.get("address") else kind

    def _exposes_password(self, typed: dict[str, str]) -> bool:
        """Sending it to another server, or in clear, would be a way to read it."""
        is_downgrade = typed["security"] == "insecure" != self._stored["security"]
        return is_downgrade or typed["server"].lower() != self._stored["server"].lower()
