"""A login whose password was right, and whose code has yet to come. The session is anonymous until then."""

from __future__ import annotations

from datetime import timedelta

from django.contrib.auth import login
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from dashboards.desk import audit
from dashboards.desk.models import User

# Long enough to install an app, the first time.
PATIENCE = timedelta(minutes=15)
_KEY = "awaited_login"


def begin(request: HttpRequest, user: User, destination: str) -> None:
    request.session.flush()
    request.session[_KEY] = {
        "user": user.pk,
        "password": user.get_session_auth_hash(),
        "until": (timezone.now() + PATIENCE).timestamp(),
        "destination": destination,
    }


def awaited_user(request: HttpRequest) -> User | None:
    """None also once the account has been deactivated, or given another password."""
    awaited = request.session.get(_KEY)
    if not awaited or awaited["until"] < timezone.now().timestamp():
        return None
    user = User.objects.filter(pk=awaited["user"], is_active=True).first()
    return user if user and constant_time_compare(user.get_session_auth_hash(), awaited["password"]) else None


def finish(request: HttpRequest, user: User) -> str:
    """Logs the user in, and returns where they were going."""
    destination: str = request.session.pop(_KEY)["destination"]
    login(request, user)
    audit.record(request, "login.succeeded", "Entrou, com a verificação em duas etapas")
    return destination
