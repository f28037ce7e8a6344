"""Cron expressions: which ones are accepted, and when one falls due."""

from __future__ import annotations

import re
from collections.abc import Callable
from datetime import datetime

from cronsim import CronSim, CronSimError

_NICKNAMES = {
    "@hourly": "0 * * * *",
    "@daily": "0 0 * * *",
    "@midnight": "0 0 * * *",
    "@weekly": "0 0 * * 0",
    "@monthly": "0 0 1 * *",
}
# cronsim also reads L, W, # and 5/10, which cron daemons refuse or read otherwise.
_VALUE = r"([0-9]{1,2}|[a-z]{3})"
_TERM = re.compile(rf"{_VALUE}|(\*|{_VALUE}-{_VALUE})(/[0-9]{{1,4}})?")
_FIELDS = {"minute": 60, "hour": 24, "day": 31, "month": 12, "weekday": 7}  # and the longest step of each


def parse_cron(text: str) -> str:
    """The five fields, in a form that `up` and a cron daemon read alike."""
    fields = _NICKNAMES.get(text.strip().lower(), text.lower()).split()
    if len(fields) != len(_FIELDS):
        raise ValueError(f"cron needs five fields ({', '.join(_FIELDS)}), like '0 */2 * * *', not {text!r}")
    for (name, longest), field in zip(_FIELDS.items(), fields, strict=True):
        for term in field.split(","):
            if not _TERM.fullmatch(term):
                raise ValueError(f"cron cannot read the {name} {field!r}; write *, 5, 1-5, */2 or a list")
            if int(term.partition("/")[2] or 1) > longest:
                raise ValueError(f"cron starts {term!r} over after {longest} {name}s; use a shorter step")
    expression = " ".join(fields)
    try:
        next_run(expression, datetime.min)  # noqa: DTZ901
    except CronSimError as error:
        raise ValueError(f"cron cannot read {text!r}: {str(error).lower()}") from error
    return expression


def next_run(expression: str, after: datetime) -> datetime:
    return next(CronSim(expression, after))


class Timetable:
    """Follows the host's local time, as a cron daemon does, even when the clock is set."""

    def __init__(self, expression: str, clock: Callable[[], datetime] = datetime.now) -> None:
        self._expression, self._clock = expression, clock
        self._asked_at = clock()
        self._due_at = next_run(expression, self._asked_at)

    def is_due(self) -> bool:
        """True once for the runs that fell due since it was last asked."""
        now = self._clock()
        is_due = now >= self._due_at
        if is_due or now < self._asked_at:
            self._due_at = next_run(self._expression, now)
        self._asked_at = now
        return is_due
