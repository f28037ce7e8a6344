"""Admins create and change accounts. An account is deactivated, never deleted, so its work stays."""

from __future__ import annotations

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from dashboards.desk import audit
from dashboards.desk.access import admin_required, user_of
from dashboards.desk.editing import EditForm
from dashboards.desk.models import LoginPolicy, RequiredOf, Token, User
from dashboards.desk.second_factor.policy import end_unprotected_sessions, owing
from dashboards.desk.wording import counted

_TAKEN = "Já existe uma conta com este usuário."


class NewUserForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ("username", "name", "role")
        help_texts = {"username": "Sem espaços. Por exemplo: ana.souza"}
        error_messages = {"username": {"unique": _TAKEN}}

    def clean_username(self) -> str:
        return User.normalize_username(self.cleaned_data["username"])


class UserForm(EditForm, forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ("name", "role", "is_active")
        help_texts = {"is_active": "Desativar encerra as sessões e revoga os tokens de vez."}


@admin_required
def users(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _list(request)
    form = NewUserForm(request.POST)
    if not form.is_valid():
        return _list(request, form=form)
    account = form.save(commit=False)
    try:
        password = account.reset_password()
    except IntegrityError:  # another request created it since the form was checked
        form.add_error("username", _TAKEN)
        return _list(request, form=form)
    audit.record(request, "user.created", f"Criou a conta {account.username} ({account.role_label})")
    return _list(request, secret=password, heading=f"Conta criada. Esta é a senha de {account.username}.")


@admin_required
def edit_user(request: HttpRequest, pk: int) -> HttpResponse:
    account = get_object_or_404(User, pk=pk)
    form = UserForm(request.POST if request.method == "POST" else None, instance=account)
    if account == user_of(request):
        # Whoever edits is an active admin and stays one, so the desk never loses its last.
        for name in ("role", "is_active"):
            form.fields[name].disabled = True
        form.fields["role"].help_text = "Só outro administrador pode mudar seu papel ou desativar sua conta."
    if not form.is_valid():
        context = {"account": account, "form": form, "tokens": Token.objects.filter(user=account)}
        return render(request, "desk/accounts/user.html", context)
    account.save(update_fields=form.changed_data)
    end_unprotected_sessions()  # its new role may need a second factor
    state = f"{account.role_label}, {'ativa' if account.is_active else 'desativada'}"
    audit.record(request, "user.changed", f"Alterou a conta {account.username} ({state})")
    messages.success(request, f"Conta de {account.username} salva.")
    return redirect("users")


@require_POST
@admin_required
def reset_user(request: HttpRequest, pk: int) -> HttpResponse:
    account = get_object_or_404(User, pk=pk)
    password = account.reset_password()
    if account == user_of(request):
        update_session_auth_hash(request, account)
    audit.record(request, "user.password_reset", f"Gerou uma nova senha para {account.username}")
    return _list(request, secret=password, heading=f"Esta é a nova senha de {account.username}.")


@require_POST
@admin_required
def revoke_tokens(request: HttpRequest, pk: int) -> HttpResponse:
    """The one named in `token`, or else all of them."""
    account, chosen = get_object_or_404(User, pk=pk), request.POST.get("token")
    tokens = [each for each in Token.objects.filter(user=account) if chosen in (None, str(each.pk))]
    for token in tokens:
        token.delete()
        audit.record(request, "token.revoked", f"Revogou o token “{token.name}” de {account.username}")
    messages.success(request, f"{counted(len(tokens), 'token revogado', 'tokens revogados')}.")
    return redirect("user-edit", pk)


def _list(request: HttpRequest, **context: Any) -> HttpResponse:
    blank = {
        "accounts": User.objects.select_related("second_factor"),
        "owing": set(owing().filter(is_active=True)),
        "form": NewUserForm(),
        "policies": RequiredOf.choices,
        "policy": LoginPolicy.required_of(),
    }
    return render(request, "desk/accounts/users.html", blank | context)
