"""Durations as people write them: 30s, 5m, 2h, 7d."""

from __future__ import annotations

import re
from datetime import timedelta

_LONGEST = timedelta(days=365_000)  # so that it can be taken from today's date
_UNIT_SECONDS = {
    **dict.fromkeys(("ms",), 0.001),
    **dict.fromkeys(("s", "sec", "seg", "second", "seconds", "segundo", "segundos"), 1),
    **dict.fromkeys(("m", "min", "minute", "minutes", "minuto", "minutos"), 60),
    **dict.fromkeys(("h", "hour", "hours", "hora", "horas"), 3600),
    **dict.fromkeys(("d", "day", "days", "dia", "dias"), 86400),
}


def parse_duration(text: str, bare_unit: str | None = None) -> timedelta:
    """A number without a unit is refused unless it is zero or `bare_unit` says what it means."""
    found = re.fullmatch(r"(\d{1,7}(?:[.,]\d+)?) *([a-z]*)", text.strip().lower())
    if found:
        number = float(found[1].replace(",", "."))
        unit = found[2] or bare_unit or ("s" if number == 0 else "")
        if unit in _UNIT_SECONDS:
            duration = timedelta(seconds=number * _UNIT_SECONDS[unit])
            if duration > _LONGEST:
                raise ValueError(f"{text!r} is longer than the limit of {_LONGEST.days}d")
            return duration
    raise ValueError(f"{text!r} is not a duration; write it like 30s, 5m, 2h or 7d")
