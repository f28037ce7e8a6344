"""Dates as analysts type them: day first or ISO, a month, a year, a word, or a time ago."""

from __future__ import annotations

import re
from datetime import UTC, datetime, timedelta

from ir.analysis.words import fold

_DAYS_AGO = {"hoje": 0, "today": 0, "ontem": 1, "yesterday": 1, "anteontem": 2}
_UNITS = {
    timedelta(minutes=1): "min|minutos?|minutes?",
    timedelta(hours=1): "h|horas?|hours?",
    timedelta(days=1): "d|dias?|days?",
    timedelta(weeks=1): "w|sem|semanas?|weeks?",
    timedelta(days=30): "mes|meses|months?",
    timedelta(days=365): "a|y|anos?|years?",
}
_CALENDAR = [
    re.compile(pattern)
    for pattern in (
        r"(?P<year>\d{4})(?:[-/](?P<month>\d\d?)(?:[-/](?P<day>\d\d?))?)?",
        r"(?P<month>\d\d?)[-/](?P<year>\d{4})",
        r"(?P<day>\d\d?)[-/.](?P<month>\d\d?)(?:[-/.](?P<year>\d{4}|\d\d))?",
    )
]
_YEARS = range(1900, 2200)


def read_period(text: str, now: datetime) -> tuple[datetime, datetime | None]:
    """The start and exclusive end of what `text` names, in the time zone of `now`.

    A time ago, such as "7d", has no end. Raises ValueError for anything else.
    """
    value = fold(text.strip())
    try:
        start, end = _read(value, now)
    except OverflowError:
        raise ValueError(text) from None
    if start.year not in _YEARS:
        raise ValueError(text)
    return start, end


def _read(value: str, now: datetime) -> tuple[datetime, datetime | None]:
    today = now.replace(hour=0, minute=0, second=0, microsecond=0)
    if value in _DAYS_AGO:
        day = today - timedelta(days=_DAYS_AGO[value])
        return day, day + timedelta(days=1)
    for unit, names in _UNITS.items():
        if match := re.fullmatch(rf"-?(\d+) ?(?:{names})", value):
            return now.astimezone(UTC) - int(match[1]) * unit, None
    for pattern in _CALENDAR:
        if match := pattern.fullmatch(value):
            return _calendar_period(match.groupdict(), today)
    instant = datetime.fromisoformat(value.upper())
    instant = instant if instant.tzinfo else instant.replace(tzinfo=now.tzinfo)
    return instant, instant + (timedelta(minutes=1) if ":" in value else timedelta(days=1))


def _calendar_period(parts: dict[str, str | None], today: datetime) -> tuple[datetime, datetime]:
    year, month, day = parts["year"], parts["month"], parts.get("day")
    number = today.year if year is None else int(year) + (2000 if len(year) == 2 else 0)
    start = today.replace(year=number, month=int(month or 1), day=int(day or 1))
    if year is None and start > today:  # "28/12", typed in January
        start = start.replace(year=number - 1)
    if day:
        return start, start + timedelta(days=1)
    if month:
        return start, (start + timedelta(days=31)).replace(day=1)
    return start, start.replace(year=number + 1)
