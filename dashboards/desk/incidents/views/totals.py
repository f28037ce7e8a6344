"""The totals: beside the previous period, on the map, and by region, town, kind or month."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from functools import cached_property, partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from dashboards.desk.charts.maps import shaded_map
from dashboards.desk.incidents import reviews
from dashboards.desk.incidents.figures import FIGURES, NOUNS, Line, Number, Rows, archive_start, label_of
from dashboards.desk.incidents.filters import Filters
from dashboards.desk.incidents.views.frame import filtered_page
from dashboards.desk.links import Link
from dashboards.desk.periods import ALL_TIME
from dashboards.desk.runtime import current
from dashboards.geography.drawing import of_group
from ir.article import Document
from ir.engine import Engine
from ir.incidents.totals import By, Total, Totals, by_region, counts, figures, totals

_BY: dict[By, str] = {"region": "Região", "municipality": "Município", "kind": "Tipo", "month": "Mês"}
_FIRST_LINES = 40


@dataclass
class _Period:
    """One period's sums, each asked of the engine once."""

    engine: Engine
    filters: Filters
    now: datetime
    group: str
    _found: dict[tuple[By, bool], Totals] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.days = self.filters.days(self.now)
        self.selection = self.filters.selection(self.now).resolved(self.engine)

    @cached_property
    def confirmed(self) -> Document:
        known = reviews.confirmed_within(self.filters.review)
        return known or reviews.confirmed(*self.days, self.filters.assignee)

    def sums(self, by: By, are_confirmed: bool = False) -> Totals:
        regions = current().regions()
        if by == "region":
            return by_region(self.sums("municipality", are_confirmed), regions, self.group)
        if (by, are_confirmed) not in self._found:
            selection = self.selection.where(self.confirmed) if are_confirmed else self.selection
            self._found[by, are_confirmed] = totals(self.engine, selection, by, regions)
        return self._found[by, are_confirmed]

    def rows(self, by: By, key: str | None) -> Rows:
        return Rows(self.filters).of_line(by, key, self.group, self.days)

    def lines(self, by: By, keys: Iterable[str | None], before: _Period | None = None) -> Iterator[Line]:
        found, reviewed = self.sums(by).rows, self.sums(by, are_confirmed=True).rows
        earlier = before.sums(by).rows if before else {}
        for key in keys:
            rows, total = self.rows(by, key), found.get(key, Total())
            then = (before.rows(by, key), earlier.get(key, Total())) if before else None
            coverage = rows.coverage(total, reviewed.get(key, Total()).incidents)
            yield Line(label_of(by, key), list(rows.cells(total, then)), coverage)


@require_safe
def totals_page(request: HttpRequest) -> HttpResponse:
    return filtered_page(request, "incident-totals", "incidents/totals.html", partial(_content, request))


def _content(request: HttpRequest, engine: Engine, filters: Filters, now: datetime) -> dict[str, Any]:
    groups = list(dict.fromkeys(region.group for region in current().regions().regions))
    ways: list[By] = [way for way in _BY if groups or way != "region"]
    by = next((way for way in ways if way == request.GET.get("by")), ways[0])
    group = next((name for name in groups if name == request.GET.get("group")), groups[0] if groups else "")
    figure = next((name for name in FIGURES if name == request.GET.get("figure")), "incidents")
    view = {"by": by, "group": group, "figure": figure}

    def choices(name: str, labels: Mapping[Any, str], anchor: str) -> list[Link]:
        def url(key: str) -> str:
            return filters.url("incident-totals", [*(view | {name: key}).items()]) + anchor

        return [Link(label, url(key), key == view[name]) for key, label in labels.items()]

    this = _Period(engine, filters, now, group)
    before = _Period(engine, earlier, now, group) if (earlier := filters.before(now)) else None
    found = this.sums(by).rows
    if by == "month":  # a month has no counterpart, so the previous period's months are lines of their own
        keys = sorted(found, key=lambda key: key or "", reverse=True)
    else:
        both = dict.fromkeys([*found, *(before.sums(by).rows if before else ())])
        keys = sorted(both, key=lambda key: (key is None, -getattr(found.get(key, Total()), figure)))
    shown = keys if "all" in request.GET else [k for n, k in enumerate(keys) if n < _FIRST_LINES or k is None]
    has_months = before and by == "month"
    towns = {town: getattr(total, figure) for town, total in this.sums("municipality").rows.items() if town}
    return {
        "cells": Rows(filters).headline(
            figures(engine, this.selection, this.confirmed),
            (Rows(before.filters), before.sums(by).total) if before else None,
        ),
        "map": shaded_map(
            towns,
            link=lambda town: this.rows("municipality", town).of_figure(figure).filters.url(),
            nouns=NOUNS[figure],
            regions=of_group(current().regions(), group),
            only=[town for region in this.selection.regions for town in region.towns],
        ),
        "overlap": sum(total.incidents for total in found.values()) > this.sums(by).total.incidents,
        "before_label": before and before.filters.period_label(now),
        "archive_start": before and _late_start(engine, before.days[0]),
        "lines": list(this.lines(by, shown, None if has_months else before)),
        "earlier_lines": list(before.lines(by, reversed(before.sums(by).rows)))
        if before and has_months
        else [],
        "unshown": len(keys) - len(shown),
        "by": by,
        "by_label": _BY[by],
        "figure_labels": FIGURES.values(),
        "figure_label": FIGURES[figure],
        "ways": choices("by", {way: _BY[way] for way in ways}, "#tabela"),
        "groups": choices("group", {name: name for name in groups}, "#tabela") if by == "region" else [],
        "figures": choices("figure", FIGURES | {"drugs_kg": "Drogas"}, "#mapa"),
        "undated": _undated(engine, filters, now),
    }


def _late_start(engine: Engine, since: date | None) -> date | None:
    """Days before the archive must not pass for quiet ones."""
    first = archive_start(engine)
    return first if first and since and since < first else None


def _undated(engine: Engine, filters: Filters, now: datetime) -> Number | None:
    """Those that no period can hold. Words and reviews are left out: over all time they are slow to find."""
    if filters.period == ALL_TIME:
        return None
    rows = Rows(replace(filters.between(None, None), text="", review="")).lacking("counted_on")
    return rows.number(counts(engine, rows.filters.selection(now), {"all": {"match_all": {}}})["all"])
