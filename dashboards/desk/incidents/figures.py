"""Totals for a page, each with the address of the rows that it counted."""

from __future__ import annotations

from calendar import monthrange
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import NamedTuple

from django.utils.dateformat import format as format_date

from dashboards.desk import wording
from dashboards.desk.incidents.filters import Filters
from dashboards.geography import shading
from ir.engine import Engine
from ir.facts import KIND_LABELS, local_day
from ir.incidents.totals import Figure, Total

FIGURES = {
    "incidents": "Ocorrências",
    "dead": "Mortos",
    "injured": "Feridos",
    "arrested": "Presos",
    "drugs_kg": "Drogas (kg)",
}
NOUNS = {
    "incidents": ("ocorrência", "ocorrências"),
    "dead": ("morto", "mortos"),
    "injured": ("ferido", "feridos"),
    "arrested": ("preso", "presos"),
    "drugs_kg": ("kg de drogas", "kg de drogas"),
}
_NO_VALUE = {"region": "Sem região", "municipality": "Sem município", "month": "Sem data alguma"}


class Number(NamedTuple):
    value: float
    url: str

    @property
    def text(self) -> str:
        return shading.figure(self.value)


class Coverage(NamedTuple):
    """Of the incidents behind a figure."""

    incidents: int
    reviewed: Number
    without_town: Number
    without_day: Number


@dataclass(frozen=True)
class Cell:
    name: str
    now: Number
    before: Number | None = None
    coverage: Coverage | None = None

    @property
    def label(self) -> str:
        return FIGURES[self.name]

    @property
    def short(self) -> str:
        return {"incidents": "Ocorr.", "drugs_kg": "Kg"}.get(self.name, self.label)

    @property
    def noun(self) -> str:
        return NOUNS[self.name][self.now.value != 1]

    @property
    def change(self) -> str:
        if not (self.before and self.before.value):
            return ""
        percent = round(100 * (self.now.value / self.before.value - 1))
        return f"{'+' if percent > 0 else '−'}{wording.number(abs(percent))}%" if percent else ""


class Line(NamedTuple):
    label: str
    cells: list[Cell]
    coverage: Coverage


@dataclass(frozen=True)
class Rows:
    """The incidents that some filters select, as addresses."""

    filters: Filters

    def of_figure(self, name: str) -> Rows:
        having = self.filters.having
        return self if name in ("incidents", *having) else Rows(replace(self.filters, having=(*having, name)))

    def of_line(self, by: str, key: str | None, group: str, days: tuple[date | None, date | None]) -> Rows:
        filters = self.filters
        if by == "region":
            within, outside = ((key,), ()) if key else ((), (group,))
            return Rows(replace(filters, within=filters.within + within, outside=filters.outside + outside))
        if key is None:
            return self.lacking("counted_on" if by == "month" else by)
        if by == "month":
            first = date.fromisoformat(f"{key}-01")
            last = first.replace(day=monthrange(first.year, first.month)[1])
            return Rows(filters.between(max(first, days[0] or first), min(last, days[1] or last)))
        return Rows(
            replace(filters, kinds=(key,)) if by == "kind" else replace(filters, municipalities=(key,))
        )

    def lacking(self, name: str) -> Rows:
        return Rows(replace(self.filters, lacking=(*self.filters.lacking, name)))

    def number(self, value: float, name: str = "incidents") -> Number:
        return Number(value, self.of_figure(name).filters.url() if value else "")

    def coverage(self, counted: Total | Figure, reviewed: int) -> Coverage:
        return Coverage(
            counted.incidents,
            Rows(replace(self.filters, review="confirmed")).number(reviewed),
            self.lacking("municipality").number(counted.without_municipality),
            self.lacking("date").number(counted.without_date),
        )

    def cells(self, total: Total, before: tuple[Rows, Total] | None) -> Iterator[Cell]:
        for name in FIGURES:
            then = before[0].number(getattr(before[1], name), name) if before else None
            yield Cell(name, self.number(getattr(total, name), name), then)

    def headline(self, found: Mapping[str, Figure], before: tuple[Rows, Total] | None = None) -> list[Cell]:
        return [
            Cell(
                name,
                self.number(found[name].value, name),
                before[0].number(getattr(before[1], name), name) if before else None,
                self.of_figure(name).coverage(found[name], found[name].marked),
            )
            for name in FIGURES
        ]


def archive_start(engine: Engine) -> date | None:
    """The day of the first report of any incident."""
    body = {"size": 1, "sort": [{"first_reported": "asc"}], "_source": ["first_reported"]}
    for hit in engine.search("incidents", body)["hits"]["hits"]:
        return local_day(datetime.fromisoformat(hit["_source"]["first_reported"]))
    return None


def label_of(by: str, key: str | None) -> str:
    if key is None:
        return _NO_VALUE[by]
    if by == "month":
        return format_date(date.fromisoformat(f"{key}-01"), r"F \d\e Y").capitalize()
    return KIND_LABELS.get(key, key) if by == "kind" else key
