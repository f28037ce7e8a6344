"""Dates as analysts type them: day first or ISO, a month, a year, a word, or a time ago."""

from __future__ import annotations

import re
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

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
_DAY_AND_MONTH = re.compile(r"(\d\d?)[-/.](\d\d?)")
# 20/12..05/01 runs over a new year. 20/12..05/12 would take nearly a year to, and is taken for a slip.
_LONGEST_OVER_NEW_YEAR = timedelta(days=183)
# How far ahead a last day without its year may lie, as the month's end does, before it means last year's.
_SOON = timedelta(days=31)
_IN_A_LEAP_YEAR = datetime(2024, 12, 31, tzinfo=UTC)


class DateRange(NamedTuple):
    start: datetime
    end: datetime  # exclusive
    was_reversed: bool = False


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


def is_date(text: str) -> bool:
    try:
        read_period(text.rstrip(",;"), _IN_A_LEAP_YEAR)
    except ValueError:
        return False
    return True


def read_end(text: str, now: datetime) -> datetime:
    """The exclusive end of "until `text`"."""
    start, end = read_period(
        text, min(now + _SOON, now.replace(month=12, day=31)) if _lacks_year(text) else now
    )
    return end or start


def read_range(first: str, last: str, now: datetime) -> DateRange:
    """From the start of one to the end of the other, whichever comes first. Both are read as one period."""
    start, end = _as_typed(first, last, now)
    # "01/03..hoje" is sound in January too.
    is_past_date = end <= now and last.strip()[-1].isdecimal()
    wraps = (_lacks_year(last) or (_lacks_year(first) and is_past_date)) and start.year != (
        end - timedelta(seconds=1)
    ).year
    if start < end and not (wraps and end - start > _LONGEST_OVER_NEW_YEAR):
        return DateRange(start, end)
    return DateRange(*_as_typed(last, first, now), was_reversed=True)


def _as_typed(first: str, last: str, now: datetime) -> tuple[datetime, datetime]:
    """A date without a year takes the one that puts it nearest the other, on its own side."""
    if _lacks_year(last):
        start = read_period(first, now)[0].astimezone(now.tzinfo)
        year = start.year + (_month_and_day(last) < (start.month, start.day))
        return start, read_end(f"{last.strip()}/{year}", now)
    end = read_end(last, now)
    last_day = min(now, end - timedelta(seconds=1)).astimezone(now.tzinfo)
    return read_period(first, last_day if _lacks_year(first) else now)[0], end


def _lacks_year(text: str) -> bool:
    return _DAY_AND_MONTH.fullmatch(text.strip()) is not None


def _month_and_day(text: str) -> tuple[int, int]:
    day, month = map(int, re.findall(r"\d+", text))
    return month, day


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
