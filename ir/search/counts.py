"""Counts of articles: by facet, by story and over time."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from ir.article import Document

Interval = Literal["hour", "day", "week", "month", "year"]

# The request's field for each facet, and the document's.
FACET_FIELDS = {
    "portals": "portal",
    "topics": "topics",
    "municipalities": "municipalities",
    "source_kinds": "source_kind",
}
# Exact up to the threshold, and within about 1% beyond it.
STORY_COUNT: Document = {"cardinality": {"field": "story_key", "precision_threshold": 3000}}

_FACET_VALUES = 1000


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


def counting(query: Document, aggregations: Document) -> Document:
    """A search for its aggregations alone."""
    return {"size": 0, "track_total_hits": False, "query": query, "aggs": aggregations}


def facet_aggregations() -> Document:
    terms: Document = {name: {"field": field, "size": _FACET_VALUES} for name, field in FACET_FIELDS.items()}
    terms["source_kinds"]["missing"] = "portal"
    return {name: {"terms": each} for name, each in terms.items()}


def read_facets(aggregations: Document) -> dict[str, tuple[Count, ...]]:
    return {
        name: tuple(Count(bucket["key"], bucket["doc_count"]) for bucket in aggregations[name]["buckets"])
        for name in FACET_FIELDS
    }
