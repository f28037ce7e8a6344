"""Admins create and change accounts. An account is deactivated, never deleted, so its work stays."""

from __future__ import annotations

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from dashboards.desk import audit
from dashboards.desk.access import admin_required, user_of
from dashboards.desk.models import User


class NewUserForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ("username", "name", "role")
        help_texts = {"username": "Sem espaços. Por exemplo: ana.souza"}
        error_messages = {"username": {"unique": "Já existe uma conta com este usuário."}}

    def clean_username(self) -> str:
        return User.normalize_username(self.cleaned_data["username"])


class UserForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ("name", "role", "is_active")
        help_texts = {"is_active": "Uma conta desativada não entra, e seus tokens deixam de valer."}


@admin_required
def users(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _list(request)
    form = NewUserForm(request.POST)
    if not form.is_valid():
        return _list(request, form=form)
    account = form.save(commit=False)
    password = account.reset_password()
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
        return render(request, "desk/accounts/user.html", {"account": account, "form": form})
    form.save()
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


def _list(request: HttpRequest, **context: Any) -> HttpResponse:
    blank = {"accounts": User.objects.all(), "form": NewUserForm()}
    return render(request, "desk/accounts/users.html", blank | context)
