"""Dates as feeds and sitemaps write them."""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import UTC, datetime, tzinfo
from email.utils import parsedate_to_datetime

_PORTUGUESE = {
    "fev": "Feb",
    "abr": "Apr",
    "mai": "May",
    "ago": "Aug",
    "set": "Sep",
    "out": "Oct",
    "dez": "Dec",
}
_WRITTEN = re.compile(r"(\d{1,2}) (?:de )?([^\W\d]{3})[^\W\d]*\.? (?:de )?(\d{2,4}),?(?: às)?(.*)")
_DAY_FIRST = re.compile(r"(\d{1,2})/(\d{1,2})/(\d{4})(?:\D{1,5}(\d{1,2})[:h](\d\d))?")
# Systems that lack a date write 1970 or year 1.
_YEARS = range(1995, 2200)


def parse_stamp(text: str | None, timezone: tzinfo) -> datetime | None:
    """A time without an offset is the portal's local time."""
    text = " ".join((text or "")[:100].split())
    with suppress(ValueError, OverflowError, IndexError):
        when = _parse(text)
        if when and when.year in _YEARS:
            return when if when.tzinfo else when.replace(tzinfo=timezone)
    return None


def _parse(text: str) -> datetime | None:
    if re.match(r"\d{4}-?\d\d-?\d\d", text):
        return datetime.fromisoformat(re.sub(r" ?(?:UTC|GMT|z)$", "Z", text))
    if match := _DAY_FIRST.match(text):
        day, month, year, hour, minute = (int(part or 0) for part in match.groups())
        return datetime(year, month, day, hour, minute)  # noqa: DTZ001
    if match := _WRITTEN.search(text):
        rest = re.sub(r"([+-]\d\d):(\d\d)$", r"\1\2", match[4].replace("BRT", "-0300")) or " 00:00"
        when = parsedate_to_datetime(
            f"{match[1]} {_PORTUGUESE.get(match[2].lower(), match[2])} {match[3]}{rest}"
        )
        return when.replace(tzinfo=UTC) if rest.endswith("-0000") else when
    return None
