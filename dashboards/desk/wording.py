"""Numbers, instants and durations as a Brazilian reads them."""

from __future__ import annotations

from datetime import datetime, timedelta

from django.utils import timezone

_MINUTE, _HOUR, _DAY = 60, 3600, 86400


def number(value: float) -> str:
    return f"{round(value):,}".replace(",", ".")


def amount(value: float) -> str:
    """To the gram, without trailing zeros. Tonnes lose a digit, since "5.425,985" reads as millions."""
    whole, _, grams = f"{value:.{3 if value < 1000 else 2}f}".partition(".")
    return f"{number(int(whole))},{grams}".rstrip("0").removesuffix(",")


def counted(count: int, one: str, many: str) -> str:
    return f"{number(count)} {one if count == 1 else many}"


def duration(seconds: float) -> str:
    if seconds < _MINUTE:
        return f"{int(seconds)} s"
    if seconds < _HOUR:
        return f"{int(seconds // _MINUTE)} min"
    if seconds < _DAY:
        return f"{int(seconds // _HOUR)} h"
    return counted(int(seconds // _DAY), "dia", "dias")


def moment(instant: datetime) -> str:
    return f"{timezone.localtime(instant):%d/%m/%Y %H:%M}"


def ago(instant: datetime, now: datetime) -> str:
    """Relative within the last week, and a plain date otherwise."""
    age = now - instant
    if abs(age) < timedelta(minutes=1):
        return "agora"
    return f"há {duration(age.total_seconds())}" if timedelta() < age < timedelta(days=7) else moment(instant)
