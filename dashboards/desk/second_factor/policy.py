"""Of whom the second factor is asked. It holds at the login, so a change must end some sessions."""

from __future__ import annotations

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from dashboards.desk import audit
from dashboards.desk.models import LoginAttempt, LoginPolicy, RequiredOf, Role, SecondFactor, User


def factor_of(user: User) -> SecondFactor | None:
    return SecondFactor.objects.filter(user=user).first()


def is_required_of(user: User) -> bool:
    return _obliged().filter(pk=user.pk).exists()


def is_asked_of(user: User) -> bool:
    return factor_of(user) is not None or is_required_of(user)


def owing() -> QuerySet[User]:
    """Those of whom it is required, and who have yet to set it up."""
    return _obliged().filter(second_factor=None)


def is_owed_by(user: User) -> bool:
    """Its tokens wait meanwhile: they may have been made by someone who had only the password."""
    return owing().filter(pk=user.pk).exists()


@transaction.atomic
def require_of(whom: str) -> None:
    LoginPolicy.objects.update_or_create(pk=1, defaults={"second_factor": whom})
    end_unprotected_sessions()


def end_unprotected_sessions() -> None:
    """Their users set the factor up as they log in again."""
    for user in owing():
        user.end_sessions()


@transaction.atomic
def reset(request: HttpRequest | None, user: User) -> bool:
    """For a lost phone, which may well be logged in. Whether there was a factor."""
    LoginAttempt.objects.filter(username=user.code_attempts_name).delete()
    if had_one := bool(SecondFactor.objects.filter(user=user).delete()[0]):
        user.end_sessions()
        told = f"Removeu a verificação em duas etapas de {user.username}"
        audit.record(request, "user.second_factor_reset", told)
    return had_one


def _obliged() -> QuerySet[User]:
    whom = LoginPolicy.required_of()
    if whom == RequiredOf.ADMINS:
        return User.objects.filter(role=Role.ADMIN)
    return User.objects.all() if whom == RequiredOf.EVERYONE else User.objects.none()
