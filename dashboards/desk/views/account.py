"""A user's own password and tokens."""

from __future__ import annotations

from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.forms import PasswordChangeForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from dashboards.desk import audit
from dashboards.desk.access import user_of
from dashboards.desk.models import Token, User


class PasswordForm(PasswordChangeForm):
    def __init__(self, user: User, *args: Any) -> None:
        super().__init__(user, *args)
        self.fields["old_password"].label = "Senha atual"
        self.fields["old_password"].widget.attrs.pop("autofocus", None)
        self.fields["new_password1"].help_text = "Dez caracteres ou mais, e nada óbvio."
        self.fields["new_password2"].label = "Repita a nova senha"
        self.fields["new_password2"].help_text = ""


class TokenForm(forms.Form):
    name = forms.CharField(
        label="Nome do novo token",
        max_length=80,
        widget=forms.TextInput({"placeholder": "Por exemplo: extensão do notebook"}),
    )
    days = forms.TypedChoiceField(
        label="Validade",
        required=False,
        coerce=int,
        choices=[
            ("", "Não expira"),
            (1, "1 dia"),
            (7, "7 dias"),
            (30, "30 dias"),
            (90, "90 dias"),
            (365, "1 ano"),
        ],
    )


@require_safe
def account(request: HttpRequest) -> HttpResponse:
    return _page(request)


@require_POST
def change_password(request: HttpRequest) -> HttpResponse:
    form = PasswordForm(user_of(request), request.POST)
    if not form.is_valid():
        return _page(request, password_form=form)
    # Hashing takes long enough for an admin to have changed the account's other fields.
    form.save(commit=False).save(update_fields=["password"])
    update_session_auth_hash(request, user_of(request))
    audit.record(request, "user.password_changed", "Trocou a própria senha")
    messages.success(request, "Senha trocada. Suas outras sessões foram encerradas.")
    return redirect("account")


@require_POST
def create_token(request: HttpRequest) -> HttpResponse:
    form = TokenForm(request.POST)
    if not form.is_valid():
        return _page(request, token_form=form)
    name, days = form.cleaned_data["name"], form.cleaned_data["days"]
    audit.record(request, "token.created", f"Criou o token “{name}”")
    # No redirect: the secret would have to wait in the session, which is stored.
    return _page(request, secret=Token.issue(user_of(request), name, timedelta(days=days) if days else None))


@require_POST
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    token = get_object_or_404(Token, pk=pk, user=user_of(request))
    token.delete()
    audit.record(request, "token.revoked", f"Revogou o token “{token.name}”")
    messages.success(request, f"Token “{token.name}” revogado.")
    return redirect("account")


def _page(request: HttpRequest, **context: Any) -> HttpResponse:
    user = user_of(request)
    tokens = Token.objects.filter(user=user)
    blank = {"password_form": PasswordForm(user), "token_form": TokenForm(), "tokens": tokens}
    return render(request, "desk/accounts/account.html", blank | context)
