"""What an operator does to accounts from the command line."""

from __future__ import annotations

from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction

from dashboards.desk import audit
from dashboards.desk.models import Role, Token, User
from dashboards.desk.second_factor import policy
from ir.errors import InputError

FIRST_ADMIN = "admin"
_LONGEST_TOKEN = timedelta(days=3650)


@transaction.atomic
def create_first_admin() -> str | None:
    """The new admin's password, or None when the desk already has an admin or an account of that name."""
    if User.objects.filter(role=Role.ADMIN).exists() or User.objects.filter(username=FIRST_ADMIN).exists():
        return None
    return add_user(FIRST_ADMIN, is_admin=True)[1]


def add_user(username: str, is_admin: bool) -> tuple[str, str]:
    """The username as it is stored, and the password."""
    user = User(username=User.normalize_username(username), role=Role.ADMIN if is_admin else Role.ANALYST)
    try:
        user.clean_fields(exclude=["password"])
    except ValidationError:
        raise InputError("a username has up to 150 letters, digits and @ . + - _, and no spaces") from None
    if User.objects.filter(username=user.username).exists():
        raise InputError(f"there is already an account {user.username!r}")
    password = user.reset_password()
    audit.record(None, "user.created", f"Criou a conta {user.username} ({user.role_label})")
    return user.username, password


def reset_password(username: str) -> tuple[str, str]:
    if User.normalize_username(username) == FIRST_ADMIN and (password := create_first_admin()):
        return FIRST_ADMIN, password
    user = _find(username)
    user.is_active = True
    user.save(update_fields=["is_active"])
    password = user.reset_password()
    audit.record(None, "user.password_reset", f"Gerou uma nova senha para {user.username}")
    return user.username, password


def reset_second_factor(username: str) -> bool:
    """Whether the account had one."""
    return policy.reset(None, _find(username))


def add_token(username: str, name: str, lasts: timedelta | None = None) -> str:
    if not 0 < len(name) <= 80:
        raise InputError("a token's name has 1 to 80 characters")
    if lasts is not None and not timedelta(0) < lasts <= _LONGEST_TOKEN:
        raise InputError(f"a token that expires lasts more than 0s and at most {_LONGEST_TOKEN.days}d")
    user = _find(username)
    if not user.is_active:
        raise InputError(f"the account {user.username!r} is deactivated")
    audit.record(None, "token.created", f"Criou o token “{name}” para {user.username}")
    return Token.issue(user, name, lasts)


def revoke_tokens(username: str) -> int:
    user = _find(username)
    count, _ = Token.objects.filter(user=user).delete()
    audit.record(None, "token.revoked", f"Revogou todos os tokens de {user.username}")
    return count


def _find(username: str) -> User:
    if user := User.objects.filter(username=User.normalize_username(username)).first():
        return user
    known = ", ".join(User.objects.values_list("username", flat=True)[:20])
    hint = f"the accounts are: {known}" if known else "create one with: atalaia desk add-user NAME"
    raise InputError(f"there is no account {username!r}; {hint}")
