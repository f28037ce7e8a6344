"""Numbers, instants and durations as a Brazilian reads them."""

from __future__ import annotations

from datetime import datetime, timedelta

from django.utils import timezone

_MINUTE, _HOUR, _DAY = 60, 3600, 86400


def number(value: float) -> str:
    return f"{round(value):,}".replace(",", ".")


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
