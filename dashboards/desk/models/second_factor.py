"""What is stored about the second factor."""

from __future__ import annotations

from django.db import models
from django.utils import timezone

from dashboards.desk.encryption import SecretField
from dashboards.desk.models.accounts import User


class SecondFactor(models.Model):
    """It exists only once its user has typed a right code."""

    user = models.OneToOneField(User, on_delete=models.CASCADE, related_name="second_factor")
    secret = SecretField()
    last_step = models.BigIntegerField()  # of the latest code accepted; none up to it is taken again
    created_at = models.DateTimeField(default=timezone.now)

    recovery_codes: models.Manager[RecoveryCode]


class RecoveryCode(models.Model):
    """A digest, and not a sealed secret, so that it still works when the encryption key is lost."""

    factor = models.ForeignKey(SecondFactor, on_delete=models.CASCADE, related_name="recovery_codes")
    digest = models.CharField(max_length=64)


class RequiredOf(models.TextChoices):
    NOBODY = "nobody", "De ninguém: cada um decide"
    ADMINS = "admins", "Dos administradores"
    EVERYONE = "everyone", "De todos"


class LoginPolicy(models.Model):
    """A single row."""

    second_factor = models.CharField(max_length=20, choices=RequiredOf, default=RequiredOf.NOBODY)

    @classmethod
    def required_of(cls) -> str:
        return cls.objects.values_list("second_factor", flat=True).first() or RequiredOf.NOBODY
