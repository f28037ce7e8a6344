"""Slows the guessing of passwords and codes without letting a stranger's few tries lock an analyst out."""

from __future__ import annotations

from datetime import datetime

from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from dashboards.desk import audit
from dashboards.desk.models import AuditEvent, LoginAttempt
from dashboards.desk.options import DeskOptions
from dashboards.desk.wording import duration

# A whole office may share one address, so the limits on an address or an account alone are looser.
_SHARED_LIMIT_FACTOR = 10


@transaction.atomic
def admit(username: str, address: str, options: DeskOptions, now: datetime) -> bool:
    """Counts the attempt before its password is checked, so that parallel guesses are counted too."""
    attempts = LoginAttempt.objects
    attempts.filter(at__lte=now - options.login_lockout).delete()
    shared_limit = options.login_attempts * _SHARED_LIMIT_FACTOR
    if (
        attempts.filter(username=username, address=address).count() >= options.login_attempts
        or attempts.filter(username=username).count() >= shared_limit
        or attempts.filter(address=address).count() >= shared_limit
    ):
        return False
    attempts.create(username=username, address=address, at=now)
    return True


def refusal(request: HttpRequest, username: str, options: DeskOptions) -> ValidationError:
    """Recorded once per lockout: blocked attempts cost nothing to make, and would flood the log."""
    since, address = timezone.now() - options.login_lockout, audit.address_of(request)
    if not AuditEvent.objects.filter(action="login.blocked", address=address, at__gt=since).exists():
        audit.record(request, "login.blocked", "Acesso bloqueado por excesso de tentativas", username)
    wait = duration(options.login_lockout.total_seconds())
    return ValidationError(f"Muitas tentativas erradas. Aguarde {wait} e tente de novo.", "throttled")


def forgive(username: str, address: str) -> None:
    LoginAttempt.objects.filter(username=username, address=address).delete()
