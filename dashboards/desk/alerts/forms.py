"""The forms for an alert and for a channel."""

from __future__ import annotations

from datetime import time
from typing import Any

from django import forms
from django.db.models import Q

from dashboards.desk.alerts import transport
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


class ChannelForm(EditForm, forms.ModelForm):  # type: ignore[type-arg]
    address = forms.CharField(
        label="Endereço",
        max_length=2000,
        widget=forms.TextInput(attrs={"autocomplete": "off", "spellcheck": "false", "autocapitalize": "off"}),
        help_text="Como pode conter senhas, ele não é mostrado de novo.",
    )
    field_order = ["name", "address"]

    class Meta:
        model = Channel
        fields = ("name", "for_analysts", "on_portal_trouble", "on_crawler_stop", "is_active")
        error_messages = {"name": {"unique": "Já existe um canal com este nome."}}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if self.instance.pk:
            self.fields["address"].required = False
            self.fields["address"].help_text = f"Hoje: {self.instance.service}. Deixe em branco para manter."
        else:
            del self.fields["is_active"]

    def clean_address(self) -> str:
        address: str = self.cleaned_data["address"]
        if address:
            if problem := transport.address_problem(address):
                raise forms.ValidationError(problem)
            service = transport.open_service(address)
            assert service is not None
            self.instance.url, self.instance.service = address, transport.describe(service)[:200]
        return address
