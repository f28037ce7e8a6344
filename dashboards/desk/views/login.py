"""Entering and leaving."""

from __future__ import annotations

from typing import Any

from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView, LogoutView
from django.contrib.sessions.backends.db import SessionStore
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from dashboards.desk import audit, throttle
from dashboards.desk.models import User
from dashboards.desk.runtime import current
from dashboards.desk.second_factor import policy, waiting


class LoginForm(AuthenticationForm):
    error_messages = dict.fromkeys(("invalid_login", "inactive"), "Usuário ou senha incorretos.")
    request: HttpRequest

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        username = User.normalize_username(self.cleaned_data["username"])[:150]
        address, options = audit.address_of(self.request), current().options
        if not throttle.admit(username, address, options, timezone.now()):
            raise throttle.refusal(self.request, username, options)
        try:
            cleaned = super().clean()
        except ValidationError:
            audit.record(self.request, "login.failed", "Tentou entrar com usuário ou senha errados", username)
            raise
        throttle.forgive(username, address)
        return cleaned


class Login(LoginView):
    template_name = "desk/accounts/login.html"
    authentication_form = LoginForm
    redirect_authenticated_user = True

    def get_success_url_allowed_hosts(self, request: HttpRequest | None = None) -> set[str]:
        return {self.request.get_host(), current().options.public_host}

    def is_first_login(self) -> bool:
        return not User.objects.exclude(last_login=None).exists()

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        SessionStore.clear_expired()
        user = form.get_user()
        assert isinstance(user, User)
        if policy.is_asked_of(user):
            waiting.begin(self.request, user, self.get_success_url())
            return redirect("second-step")
        audit.record(self.request, "login.succeeded", "Entrou", user.username)
        return super().form_valid(form)

    def form_invalid(self, form: AuthenticationForm) -> HttpResponse:
        response = super().form_invalid(form)
        if form.has_error("__all__", "throttled"):
            response.status_code = 429
        return response


class Logout(LogoutView):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        audit.record(request, "login.ended", "Saiu")
        return super().post(request, *args, **kwargs)
