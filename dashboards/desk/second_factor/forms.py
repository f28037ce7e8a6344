"""The one form that takes a code, so that every guess is throttled."""

from __future__ import annotations

from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils import timezone

from dashboards.desk import audit, throttle
from dashboards.desk.encryption import is_sealed
from dashboards.desk.models import SecondFactor, User
from dashboards.desk.runtime import current
from dashboards.desk.second_factor import codes
from dashboards.desk.second_factor.policy import factor_of

_WRONG = "Código incorreto. Confira se a hora do celular está certa."
_SPENT = "Este código já foi usado. Aguarde o próximo."
_NO_KEY = (
    "O Atalaia perdeu a chave com que confere os códigos do aplicativo. Use um código de recuperação, "
    "ou fale com um administrador."
)


class CodeForm(forms.Form):
    """Validating spends the code. With `new_secret`, a right code turns the factor on."""

    password = forms.CharField(
        label="Sua senha", strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )
    code = forms.CharField(
        label="Código",
        max_length=40,
        widget=forms.TextInput(
            {"autocomplete": "one-time-code", "autocapitalize": "off", "spellcheck": "false"}
        ),
    )

    def __init__(self, request: HttpRequest, user: User, new_secret: str = "") -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self._request, self._user, self._new_secret = request, user, new_secret
        self.used_recovery_code = False
        if new_secret:
            self.fields["code"].widget.attrs["inputmode"] = "numeric"
        else:
            self.fields["code"].help_text = "Os seis números do aplicativo, ou um código de recuperação."
        if not request.user.is_authenticated:  # the password has just been typed
            del self.fields["password"]
            self.fields["code"].widget.attrs["autofocus"] = not new_secret

    @property
    def status(self) -> int:
        return 429 if self.has_error("__all__", "throttled") else 200

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        # Counted by account alone, from any address: only one who has the password gets this far.
        name, username = self._user.code_attempts_name, self._user.username
        if not throttle.admit(name, name, current().options, timezone.now()):
            raise throttle.refusal(self._request, username, current().options)
        if problems := self._problems():
            audit.record(self._request, "login.failed", "Errou a verificação em duas etapas", username)
            raise forms.ValidationError(problems)
        throttle.forgive(name, name)
        if self.used_recovery_code:
            audit.record(self._request, "login.recovery_code", "Usou um código de recuperação", username)
        return self.cleaned_data

    def _problems(self) -> dict[str, str]:
        if "password" in self.fields and not self._user.check_password(self.cleaned_data["password"]):
            return {"password": "Senha incorreta."}
        problem = self._turn_on() if self._new_secret else self._spend()
        return {"code": problem} if problem else {}

    def _turn_on(self) -> str:
        step = codes.step_of(self._new_secret, self.cleaned_data["code"], timezone.now())
        if step is None:
            return _WRONG
        first = {"secret": self._new_secret, "last_step": step}
        return "" if SecondFactor.objects.get_or_create(user=self._user, defaults=first)[1] else _SPENT

    def _spend(self) -> str:
        factor, typed = factor_of(self._user), self.cleaned_data["code"]
        if factor is None:
            return _WRONG
        if (step := codes.step_of(factor.secret, typed, timezone.now())) is not None:
            return "" if codes.spend_step(factor, step) else _SPENT
        self.used_recovery_code = codes.spend_recovery_code(factor, typed)
        return "" if self.used_recovery_code else _NO_KEY if is_sealed(factor.secret) else _WRONG
