"""A date in an imported record: any spelling that can mean only one instant."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any

from dateutil import parser

from ir.analysis.words import fold

_MONTHS = "janeiro fevereiro marco abril maio junho julho agosto setembro outubro novembro dezembro"
_WEEKDAYS = "segunda terca quarta quinta sexta sabado domingo"
_DAY_AND_MONTH = re.compile(r"(?<![\d:/.-])(\d\d?)[/. -](\d\d?)[/. -](\d{4}|\d\d)(?![\d:])")
_YEAR_FIRST = re.compile(r"\d{4}[/.-]\d\d?[/.-]\d\d?")
_TIME = re.compile(r"\d[:h]\d|\dh\b|\dt\d|\d ?[ap]m\b", re.IGNORECASE)
_ZONES = {"BRT": -3 * 3600, "BRST": -2 * 3600, "UT": 0, "UTC": 0, "GMT": 0, "Z": 0}
_UNREADABLE = "is not an ISO 8601 date, nor another that can be read for sure"


def _with_portuguese(english: Sequence[Sequence[str]], names: str) -> list[Any]:
    return [(*en, pt, pt[:3]) for en, pt in zip(english, names.split(), strict=True)]


class _Bilingual(parser.parserinfo):
    JUMP = [*parser.parserinfo.JUMP, "de", "as", "feira"]
    MONTHS = _with_portuguese(parser.parserinfo.MONTHS, _MONTHS)
    WEEKDAYS = _with_portuguese(parser.parserinfo.WEEKDAYS, _WEEKDAYS)


def read_date(text: str) -> datetime:
    """Without a zone when it states none. Raises ValueError, with what follows the field's name."""
    if text.isdigit() and len(text) != len("20261205"):
        raise ValueError(_UNREADABLE)  # a Unix time is often that of a local clock taken for UTC
    with suppress(ValueError):
        return datetime.fromisoformat(text.upper())
    if not _YEAR_FIRST.match(text) and (found := _DAY_AND_MONTH.search(text)):
        first, second, year = map(int, found.groups())
        if year < 100 or (first != second and max(first, second) <= 12):
            raise ValueError("is ambiguous, since its day and month can be told apart only in ISO 8601")
    # Left as it is, "GMT-3" would be read as POSIX does, three hours ahead.
    plain = re.sub(r"(?:GMT|UTC) ?(?=[+-]\d)| \(.*\)$| - ", " ", fold(text[:100]).upper())
    year_first = _YEAR_FIRST.match(text)
    try:
        # What the text leaves out is taken from the default, so two defaults show whether it is whole.
        one, other = (
            parser.parse(plain, _Bilingual(), default=default, tzinfos=_offset)
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))  # noqa: DTZ001
        )
    except (ValueError, ArithmeticError, LookupError, TypeError) as error:
        raise ValueError(_UNREADABLE) from error
    is_swapped = year_first and int(re.split("[/.-]", year_first[0])[1]) != one.month
    if one != other or is_swapped or str(one.year).zfill(4) not in text:
        raise ValueError(_UNREADABLE)
    one.utcoffset()  # raises ValueError for one of a day or more
    return one


def is_day_only(text: str) -> bool:
    return not _TIME.search(text) and not re.search(r"-\d\d \d\d\s*$", text)


def _offset(name: str | None, seconds: int | None) -> int | None:
    return seconds if seconds is not None or name is None else _ZONES[name]
