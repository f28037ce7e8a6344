"""Makes and checks the codes: those of the app (RFC 6238), and the ones to keep on paper."""

from __future__ import annotations

import hashlib
import re
import secrets
from datetime import datetime

import pyotp
import segno
from django.db import transaction
from pyotp.exceptions import OTPVerificationError

from dashboards.desk.encryption import is_sealed
from dashboards.desk.models import RecoveryCode, SecondFactor, User

RECOVERY_CODES = 10
# 16 of these are 79 bits, too many to find from a digest. None looks like another.
_RECOVERY_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"


def new_secret() -> str:
    return pyotp.random_base32()


def pairing(user: User, secret: str) -> dict[str, str]:
    """The three ways to give the secret to an app. The QR code is drawn here, so no other site sees it."""
    link = pyotp.TOTP(secret).provisioning_uri(user.username, issuer_name="Atalaia")
    qr_code = segno.make_qr(link).svg_data_uri(scale=5, light="#fff")
    return {"app_link": link, "qr_code": qr_code, "key": " ".join(re.findall("....", secret))}


def step_of(secret: str, typed: str, now: datetime) -> int | None:
    """When the app showed this code. One step either way allows for slow typing and a phone's clock."""
    if is_sealed(secret):
        return None
    try:
        return pyotp.TOTP(secret).verify_and_get_timecode(_bare(typed), for_time=now, valid_window=1)
    except OTPVerificationError:
        return None


def spend_step(factor: SecondFactor, step: int) -> bool:
    """False for a replay, even one that arrives at the same moment."""
    return bool(SecondFactor.objects.filter(pk=factor.pk, last_step__lt=step).update(last_step=step))


def spend_recovery_code(factor: SecondFactor, typed: str) -> bool:
    return bool(factor.recovery_codes.filter(digest=_digest(typed)).delete()[0])


@transaction.atomic
def renew_recovery_codes(factor: SecondFactor) -> list[str]:
    """They can be shown only now."""
    codes = ["-".join(_group() for _ in range(4)) for _ in range(RECOVERY_CODES)]
    factor.recovery_codes.all().delete()
    RecoveryCode.objects.bulk_create(RecoveryCode(factor=factor, digest=_digest(code)) for code in codes)
    return codes


def _group() -> str:
    return "".join(secrets.choice(_RECOVERY_ALPHABET) for _ in range(4))


def _bare(typed: str) -> str:
    return re.sub(r"[\s-]", "", typed).lower()


def _digest(code: str) -> str:
    return hashlib.sha256(_bare(code).encode(errors="replace")).hexdigest()
