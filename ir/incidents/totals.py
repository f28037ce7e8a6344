"""Exact sums over incidents, whole and by kind, town, region or period."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from ir.article import Document
from ir.engine import Engine
from ir.enrich.gazetteer import name_key
from ir.errors import InputError
from ir.facts import COUNTS
from ir.incidents.selection import Selection
from ir.regions import Regions

By = Literal["kind", "municipality", "region", "road", "day", "week", "month", "year"]

_PERIODS = {"day": "yyyy-MM-dd", "week": "yyyy-MM-dd", "month": "yyyy-MM", "year": "yyyy"}
_MAX_VALUES = 5000  # more than a state has towns or roads, so no count is approximate


@dataclass(frozen=True, slots=True)
class Total:
    incidents: int = 0
    dead: int = 0
    injured: int = 0
    arrested: int = 0
    drugs_kg: float = 0.0
    without_municipality: int = 0
    without_date: int = 0  # counted on the day of their first report

    def __add__(self, other: Total) -> Total:
        return Total(*(round(getattr(self, name) + getattr(other, name), 3) for name in self.__slots__))


@dataclass(frozen=True, slots=True)
class Totals:
    total: Total
    rows: dict[str | None, Total]  # None holds those that lack the value


@dataclass(frozen=True, slots=True)
class Figure:
    """One sum, and the incidents that add to it."""

    value: float
    incidents: int
    marked: int
    without_municipality: int
    without_date: int


def totals(
    engine: Engine, selection: Selection, by: By, regions: Regions, group: str | None = None
) -> Totals:
    """Periods in order, anything else largest first. A week is named by its Monday.

    By region, the rows are those of one `group`, the first by default. They can overlap.
    """
    rows: dict[str | None, Total] = defaultdict(Total)
    for key, total in _sums(engine, selection.query(engine), "municipality" if by == "region" else by):
        rows[key] += total
    whole = sum(rows.values(), Total())
    if by in _PERIODS:
        return Totals(whole, dict(sorted(rows.items(), key=lambda row: (row[0] is None, row[0]))))
    found = Totals(whole, _largest_first(rows))
    return by_region(found, regions, group) if by == "region" else found


def by_region(by_town: Totals, regions: Regions, group: str | None = None) -> Totals:
    return Totals(by_town.total, _largest_first(_by_region(by_town.rows, regions, group)))


def figures(engine: Engine, selection: Selection, marked: Document) -> dict[str, Figure]:
    """For "incidents" and each count. `marked` is a query, such as for those that were reviewed."""
    behind: Document = {name: {"range": {name: {"gt": 0}}} for name in COUNTS}
    parts = {"filters": {"filters": {"incidents": {"match_all": {}}, **behind}}}
    known = {name: {"value_count": {"field": name}} for name in ("municipality", "date")}
    aggregations = {
        **{name: {"sum": {"field": name}} for name in COUNTS},
        "behind": parts | {"aggs": known},
        "marked": {"filter": marked, "aggs": {"behind": parts}},
    }
    body = {"query": selection.query(engine), "size": 0, "aggs": aggregations}
    found = engine.search("incidents", body)["aggregations"]
    return {
        name: Figure(
            value=round(found[name]["value"], 3) if name in COUNTS else count,
            incidents=count,
            marked=found["marked"]["behind"]["buckets"][name]["doc_count"],
            without_municipality=count - bucket["municipality"]["value"],
            without_date=count - bucket["date"]["value"],
        )
        for name, bucket in found["behind"]["buckets"].items()
        for count in [bucket["doc_count"]]
    }


def counts(engine: Engine, selection: Selection, parts: Mapping[str, Document]) -> dict[str, int]:
    """How many of the selection match each of these queries."""
    body = {"query": selection.query(engine), "size": 0, "aggs": {"parts": {"filters": {"filters": parts}}}}
    found = engine.search("incidents", body)["aggregations"]["parts"]["buckets"]
    return {name: found[name]["doc_count"] for name in parts}


def _largest_first(rows: dict[str | None, Total]) -> dict[str | None, Total]:
    return dict(sorted(rows.items(), key=lambda row: (row[0] is None, -row[1].incidents, row[0])))


def _sums(engine: Engine, query: Document, by: str) -> Iterator[tuple[str | None, Total]]:
    field = "counted_on" if by in _PERIODS else by
    sums: Document = {name: {"sum": {"field": name}} for name in COUNTS}
    sums |= {name: {"value_count": {"field": name}} for name in ("municipality", "date")}
    if by in _PERIODS:
        periods = {"field": field, "calendar_interval": by, "format": _PERIODS[by], "min_doc_count": 1}
        rows: Document = {"date_histogram": periods}
    else:
        rows = {"terms": {"field": field, "size": _MAX_VALUES}}
    parts = {"rows": rows | {"aggs": sums}, "lacking": {"missing": {"field": field}, "aggs": sums}}
    found = engine.search("incidents", {"query": query, "size": 0, "aggs": parts})["aggregations"]
    for bucket in (*found["rows"]["buckets"], found["lacking"]):
        if count := bucket["doc_count"]:
            dead, injured, arrested, kilos, placed, dated = (bucket[name]["value"] for name in sums)
            total = Total(count, int(dead), int(injured), int(arrested), kilos, count - placed, count - dated)
            yield bucket.get("key_as_string", bucket.get("key")), total


def _by_region(
    by_town: dict[str | None, Total], regions: Regions, group: str | None
) -> dict[str | None, Total]:
    groups = {name_key(region.group): region.group for region in regions.regions}
    if group and name_key(group) not in groups:
        raise InputError(f"{group!r} is not one of the groups of regions: {', '.join(groups.values())}")
    key = name_key(group) if group else next(iter(groups), None)
    chosen = [region for region in regions.regions if name_key(region.group) == key]
    rows: dict[str | None, Total] = {
        region.name: sum((by_town[town] for town in region.towns if town in by_town), Total())
        for region in chosen
    }
    inside = {town for region in chosen for town in region.towns}
    if outside := [total for town, total in by_town.items() if town not in inside]:
        rows[None] = sum(outside, Total())
    return rows
