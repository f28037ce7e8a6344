"""Every day that a report names, as a date."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from dateutil.easter import easter

from ir.enrich.facts.hours import hour_near, last_day_at
from ir.enrich.facts.numerals import number_ending
from ir.enrich.facts.report import Report
from ir.enrich.facts.scan import Hit, scan

_WEEKDAYS = ("seg", "ter", "qua", "qui", "sex", "sab", "dom")
_NTH = ("primeir", "segund", "terceir")
_MONTHS = ("jan", "fev", "mar", "abr", "mai", "jun", "jul", "ago", "set", "out", "nov", "dez")
_THIS = re.compile(r"\b[nd]?es[ts][ae] (?:\w+ de )?$")
_LAST = re.compile(r"\bultim[oa] $")
_NEXT = re.compile(r"\bproxim[oa] (?:dia )?$|\b(?:sera|serao|marcad[oa] para|previst[oa] para)\b[^,.;]*$")
_BEFORE_CHARS = 45
_DAWN_ENDS = 6
_DAY = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Day:
    date: date | None  # None for "no mês passado", which tells only that it was no day named elsewhere
    start: int
    end: int
    is_loose: bool  # "há três dias" and "neste momento" give way to a day that is named


def find_days(report: Report) -> list[Day]:
    """In the order of the text, without those yet to come."""
    return _Calendar(report, report.published).days() if report.published else []


class _Calendar:
    """Reads the cues of day.yaml from where the report stands in time."""

    def __init__(self, report: Report, published: datetime) -> None:
        self._report, self._published, self._today = report, published, published.date()
        self._days: list[Day] = []

    def days(self) -> list[Day]:
        for hit in self._hits():
            reads = hit.extra("reads")
            read: Callable[[Hit], date | None] = getattr(self, f"_{reads}")
            found = read(hit)
            is_past = found is not None and found <= self._today and not _NEXT.search(self._before(hit))
            if is_past or reads == "vague":
                self._days.append(Day(found, hit.start, hit.end, reads in ("ago", "just_now", "vague")))
        return self._days

    def _hits(self) -> Iterator[Hit]:
        hits = sorted(scan(self._report.plain, "day"), key=lambda hit: (hit.start, -hit.end))
        free_from = 0
        for hit, following in zip(hits, [*hits[1:], None], strict=False):
            is_dated = following and following.extra("reads") == "calendar" and following.start - hit.end <= 2
            if hit.start >= free_from and not (is_dated and hit.name == "weekday"):  # "sábado (7/11)"
                free_from = hit.end
                yield hit

    def _weekday(self, hit: Hit) -> date | None:
        written, past, before = hit.match["day"], hit.match.groupdict().get("past") or "", self._before(hit)
        weekday = int(written) - 2 if written.isdigit() else _WEEKDAYS.index(written[:3])
        latest = self._today - _DAY * ((self._today.weekday() - weekday) % 7)
        if hit.match["number"]:
            return self._numbered(int(hit.match["number"]), latest)
        if "retrasad" in past:
            return latest - _DAY * 7
        if "semana" in past:
            return self._today - _DAY * (self._today.weekday() + 7 - weekday)
        if latest == self._today and not _THIS.search(before):
            is_over = past or _LAST.search(before) or before.endswith("desde ")
            if is_over or self._last_day_at_its_hour(hit) < self._today:
                return latest - _DAY * 7
        return latest

    def _numbered(self, number: int, by_name: date) -> date:
        """Of "sábado (7)". Where the two disagree, the number is believed if it is of the last few days."""
        weeks = (by_name + _DAY * 7 * shift for shift in (0, -1, 1, -2, -3, -4, -5, -6, -7, -8))
        recent = (self._today - _DAY * back for back in range(7))
        return next((day for day in (*weeks, *recent) if day.day == number), by_name)

    def _overnight(self, hit: Hit) -> date | None:
        second = self._today if hit.match["day"] == "hoje" else self._weekday(hit)
        clock = hour_near(self._report, hit.start, hit.end, clock_only=True)
        return second and second - _DAY * (clock is not None and clock > _DAWN_ENDS)

    def _calendar(self, hit: Hit) -> date | None:
        """The latest such day, when the year or the month is left out."""
        parts = hit.match.groupdict()
        if fixed := hit.extra("date"):
            parts["number"], parts["month"] = fixed.split("/")
        number, month, year = _number(parts["number"]), parts.get("month"), parts.get("year")
        today = self._today
        if not month:
            firsts = range(bool(parts.get("last_month")), 3)
            months = [divmod(today.year * 12 + today.month - 1 - back, 12) for back in firsts]
            dates = [_date(year, month + 1, number) for year, month in months]
            return next((day for day in dates if day and day <= today), None)
        month_number = int(month) if month.isdigit() else _MONTHS.index(month[:3]) + 1
        if year or parts.get("last_year"):
            full_year = today.year - 1 if not year else int(year) + 2000 * (len(year) == 2)
            return _date(full_year, month_number, number)
        found = _date(today.year, month_number, number)
        if found and found - today > _DAY * 31:  # nearer than that, it is a day to come
            return _date(today.year - 1, month_number, number)
        return found

    def _nth_weekday(self, hit: Hit) -> date | None:
        nth, day, month = hit.extra("date").split() or (hit.match["nth"], hit.match["day"], self._today.month)
        first = date(self._today.year, int(month), 1 + 7 * _NTH.index(nth))
        return first + _DAY * ((_WEEKDAYS.index(day[:3]) - first.weekday()) % 7)

    def _from_easter(self, hit: Hit) -> date | None:
        return easter(self._today.year) + _DAY * int(hit.extra("days"))

    def _days_back(self, hit: Hit) -> date | None:
        return self._as_numbered(hit, self._today - _DAY * int(hit.extra("days")))

    def _this_day(self, hit: Hit) -> date | None:
        return self._as_numbered(hit, self._last_day_at_its_hour(hit))

    def _just_now(self, hit: Hit) -> date | None:
        return self._last_day_at_its_hour(hit, clock_only=True)

    def _ago(self, hit: Hit) -> date | None:
        count, unit = (hit.match[name] or hit.match[f"{name}_"] for name in ("count", "unit"))
        # "Morreu no sábado, após oito dias internado" counts from that Saturday.
        since = self._today
        if not hit.match[0].startswith(("ha ", "faz ")) and (told := self._previous(hit, same_sentence=True)):
            since = told
        return since - _DAY * _number(count) * (7 if unit.startswith("semana") else 1)

    def _earlier(self, hit: Hit) -> date | None:
        return (self._previous(hit) or self._today) - _DAY * _number(hit.match["count"] or "1")

    def _vague(self, _: Hit) -> date | None:
        return None

    def _as_numbered(self, hit: Hit, day: date) -> date:
        """A note written before midnight may be published after it: "hoje (19)" is then the 19th."""
        number = int(hit.match.groupdict().get("number") or day.day)
        return next((near for near in (day, day - _DAY, day + _DAY) if near.day == number), day)

    def _previous(self, hit: Hit, same_sentence: bool = False) -> date | None:
        first = self._report.sentences[self._report.sentence_at(hit.start)][0] if same_sentence else 0
        return next((day.date for day in reversed(self._days) if day.date and day.start >= first), None)

    def _before(self, hit: Hit) -> str:
        return self._report.plain[max(0, hit.start - _BEFORE_CHARS) : hit.start]

    def _last_day_at_its_hour(self, hit: Hit, clock_only: bool = False) -> date:
        return last_day_at(hour_near(self._report, hit.start, hit.end, clock_only), self._published)


def _number(written: str) -> int:
    return int((number_ending(written.split()) or [1])[0])  # "primeiro" is no number


def _date(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None
