"""Who may use the desk, and their keys to the API."""

from __future__ import annotations

import hashlib
import secrets
from datetime import timedelta
from typing import Any, ClassVar

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.contrib.sessions.models import Session
from django.db import models, transaction
from django.utils import timezone

_TOKEN_PREFIX = "atl_"
# No look-alikes such as l and 1: these passwords are read off a terminal.
_PASSWORD_ALPHABET = "abcdefghjkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ23456789"


class Role(models.TextChoices):
    ANALYST = "analyst", "Analista"
    ADMIN = "admin", "Administrador"


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> User:
        return self.get(username=User.normalize_username(username or ""))


class User(AbstractBaseUser):
    username = models.CharField(
        "usuário", max_length=150, unique=True, validators=[UnicodeUsernameValidator()]
    )
    name = models.CharField("nome", max_length=150, blank=True)
    role = models.CharField("papel", max_length=20, choices=Role, default=Role.ANALYST)
    is_active = models.BooleanField("conta ativa", default=True)
    created_at = models.DateTimeField(default=timezone.now)

    objects: ClassVar[UserManager] = UserManager()
    USERNAME_FIELD = "username"

    class Meta:
        ordering = ("username",)
        verbose_name = "conta"

    def __str__(self) -> str:
        return self.name or self.username

    @transaction.atomic
    def save(self, *args: Any, **options: Any) -> None:
        """Sessions and tokens end with a deactivation. Reactivating ends any that outlived it."""
        is_written = "is_active" in (options.get("update_fields") or ["is_active"])
        if is_written and User.objects.filter(pk=self.pk, is_active=not self.is_active).exists():
            Token.objects.filter(user=self).delete()
            self.end_sessions()
        super().save(*args, **options)

    def end_sessions(self, but: str | None = None) -> None:
        for session in Session.objects.exclude(session_key=but):
            if session.get_decoded().get(SESSION_KEY) == str(self.pk):
                session.delete()

    @classmethod
    def normalize_username(cls, username: str) -> str:
        """Lower case, because phones capitalise the first letter."""
        return super().normalize_username(username).strip().lower()

    @property
    def is_admin(self) -> bool:
        return self.role == Role.ADMIN

    @property
    def role_label(self) -> str:
        return str(Role(self.role).label)

    @property
    def code_attempts_name(self) -> str:
        """What wrong codes are counted under. In upper case, so that no username typed at the login is it."""
        return f"CODE {self.pk}"

    def reset_password(self) -> str:
        """Saves a new random password, which ends the user's sessions, and returns it."""
        password = "".join(secrets.choice(_PASSWORD_ALPHABET) for _ in range(18))
        self.set_password(password)
        self.save(update_fields=["password"] if self.pk else None)
        LoginAttempt.objects.filter(username__in=(self.username, self.code_attempts_name)).delete()
        return password


class Token(models.Model):
    """Only a digest is kept, so the secret can be shown only when it is issued."""

    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="tokens")
    name = models.CharField("nome", max_length=80)
    digest = models.CharField(max_length=64, unique=True)
    hint = models.CharField(max_length=8)
    created_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True)
    expires_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ("-created_at",)

    @property
    def has_expired(self) -> bool:
        return self.expires_at is not None and self.expires_at <= timezone.now()

    @classmethod
    def issue(cls, user: User, name: str, lasts: timedelta | None = None) -> str:
        secret = _TOKEN_PREFIX + secrets.token_urlsafe(32)
        end = None if lasts is None else timezone.now() + lasts
        cls.objects.create(user=user, name=name, digest=_digest(secret), hint=secret[-4:], expires_at=end)
        return secret

    @classmethod
    def is_expired(cls, secret: str) -> bool:
        return cls.objects.filter(digest=_digest(secret), expires_at__lte=timezone.now()).exists()

    @classmethod
    def owner_of(cls, secret: str) -> User | None:
        token = (
            cls.objects.select_related("user").filter(digest=_digest(secret), user__is_active=True).first()
        )
        if token is None or token.has_expired:
            return None
        now = timezone.now()
        if token.used_at is None or now - token.used_at > timedelta(minutes=1):
            cls.objects.filter(pk=token.pk).update(used_at=now)
        return token.user


class LoginAttempt(models.Model):
    """A login that has not succeeded."""

    username = models.CharField(max_length=150)
    address = models.CharField(max_length=64)
    at = models.DateTimeField(default=timezone.now, db_index=True)


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
