"""Facets and the histogram: what to ask the engine, and how to read its answer."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal
from zoneinfo import ZoneInfo

from ir.article import Document
from ir.engine import Engine
from ir.search.execution import run_searches
from ir.search.filters import IN_TRENDS, between
from ir.search.request import SearchRequest

Interval = Literal["hour", "day", "week", "month", "year"]

# The request's field for each facet, and the document's.
FACET_FIELDS = {"portals": "portal", "topics": "topics", "municipalities": "municipalities"}
# Exact up to the threshold, and within about 1% beyond it.
STORY_COUNT: Document = {"cardinality": {"field": "story_key", "precision_threshold": 3000}}

_FACET_VALUES = 1000
_LONGEST_SPANS: dict[Interval, timedelta] = {
    "hour": timedelta(days=3, hours=1),
    "day": timedelta(days=120),
    "week": timedelta(days=730),
    "month": timedelta(days=3650),
}


@dataclass(frozen=True, slots=True)
class Count:
    value: str
    count: int


@dataclass(frozen=True, slots=True)
class Bar:
    start: datetime
    end: datetime  # exclusive
    count: int


@dataclass(frozen=True, slots=True)
class Histogram:
    interval: Interval = "day"
    bars: tuple[Bar, ...] = ()


def facet_aggregations() -> Document:
    return {name: {"terms": {"field": field, "size": _FACET_VALUES}} for name, field in FACET_FIELDS.items()}


def read_facets(aggregations: Document) -> dict[str, tuple[Count, ...]]:
    return {
        name: tuple(Count(bucket["key"], bucket["doc_count"]) for bucket in aggregations[name]["buckets"])
        for name in FACET_FIELDS
    }


@dataclass(frozen=True)
class HistogramPlan:
    start: datetime
    end: datetime
    zone: ZoneInfo
    is_bounded: bool  # whether the analyst chose the period, and so expects its empty stretches too

    @property
    def interval(self) -> Interval:
        return next((name for name, span in _LONGEST_SPANS.items() if self.end - self.start <= span), "year")

    def body(self, query: Document) -> Document:
        bars: Document = {
            "field": "@timestamp",
            "calendar_interval": self.interval,
            "time_zone": self.zone.key,
        }
        if self.is_bounded:
            first, last = (round(instant.timestamp() * 1000) for instant in (self.start, self.end))
            bars["extended_bounds"] = {"min": first, "max": max(first, last - 1)}
        period = between(self.start, self.end)
        return {
            "size": 0,
            "track_total_hits": False,
            "query": {"bool": {"filter": [query, period, IN_TRENDS]}},
            "aggs": {"bars": {"date_histogram": bars}},
        }

    def read(self, reply: Document) -> Histogram:
        bars = []
        for bucket in reply["aggregations"]["bars"]["buckets"]:
            start = datetime.fromtimestamp(bucket["key"] / 1000, self.zone)
            bars.append(Bar(start, _next_start(start, self.interval), bucket["doc_count"]))
        return Histogram(self.interval, tuple(bars))


def plan_histogram(
    engine: Engine, request: SearchRequest, query: Document, now: datetime, zone: ZoneInfo
) -> HistogramPlan:
    """Over the request's period, or else from the oldest match to the newest."""
    if request.since:
        return HistogramPlan(request.since, max(request.since, request.until or now), zone, is_bounded=True)
    dated = {"bool": {"filter": [query, IN_TRENDS]}}
    common = {"size": 1, "_source": False, "track_total_hits": False, "query": dated}
    replies = run_searches(
        engine, request.kinds, [common | {"sort": {"@timestamp": o}} for o in ("asc", "desc")]
    )
    ends = [hit["sort"][0] for reply in replies for hit in reply["hits"]["hits"]]
    instants = [datetime.fromtimestamp(millis / 1000, zone) for millis in ends] or [now]
    return HistogramPlan(instants[0], instants[-1] + timedelta(seconds=1), zone, is_bounded=False)


def _next_start(start: datetime, interval: Interval) -> datetime:
    if interval == "year":
        return start.replace(year=start.year + 1)
    if interval == "month":
        return (start + timedelta(days=32)).replace(day=1)
    return (
        start + {"hour": timedelta(hours=1), "day": timedelta(days=1), "week": timedelta(weeks=1)}[interval]
    )
