"""Slows the guessing of passwords without letting a stranger lock an analyst out with a few tries."""

from __future__ import annotations

from datetime import datetime

from django.db import transaction

from dashboards.desk.models import LoginAttempt
from dashboards.desk.options import DeskOptions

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


def forgive(username: str, address: str) -> None:
    LoginAttempt.objects.filter(username=username, address=address).delete()
