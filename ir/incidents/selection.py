"""Which incidents are asked for, and each of them in order."""

from __future__ import annotations

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from itertools import chain, islice
from zoneinfo import ZoneInfo

from ir.article import Document
from ir.engine import Engine
from ir.enrich.municipalities import load_municipalities
from ir.errors import InputError
from ir.facts import RULES_WITHOUT_FACTS
from ir.regions import Region, Regions
from ir.search.query import build_query
from ir.search.request import SearchRequest

_IDS_AT_ONCE = 50_000  # the engine takes 65,536 in one clause
_NEWEST_FIRST = [{"counted_on": {"order": "desc", "missing": "_last"}}]


@dataclass(frozen=True, kw_only=True)
class Selection:
    """Several values of one filter are alternatives; filters add up."""

    reports: Document | None = None  # a query of articles, which one report must match
    kinds: tuple[str, ...] = ()
    municipalities: tuple[str, ...] = ()
    regions: tuple[Region, ...] = ()
    roads: tuple[str, ...] = ()
    since: date | None = None
    until: date | None = None  # included
    ids: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.since and self.until and self.since > self.until:
            raise InputError(f"the period ends on {self.until}, before it starts on {self.since}")

    def queries(self, engine: Engine) -> list[Document]:
        """Of the incidents index. No incident matches two of them."""
        chosen = {"kind": self.kinds, "municipality": self.municipalities, "road": self.roads, "id": self.ids}
        clauses: list[Document] = [
            {"terms": {name: list(values)}} for name, values in chosen.items() if values
        ]
        if self.regions:
            clauses.append({"terms": {"municipality": [t for region in self.regions for t in region.towns]}})
        if days := {name: day.isoformat() for name, day in (("gte", self.since), ("lte", self.until)) if day}:
            clauses.append({"range": {"counted_on": days}})
        if self.reports is None:
            return [{"bool": {"filter": clauses}}]
        matching = {"bool": {"filter": [self.reports, {"exists": {"field": "incident.kind"}}]}}
        return [
            {"bool": {"filter": [*clauses, {"terms": {"id": ids}}]}}
            for ids in engine.distinct("articles", "story_id", matching, _IDS_AT_ONCE)
        ]


def reports_matching(request: SearchRequest, zone: ZoneInfo, state: str) -> Document | None:
    """For `Selection.reports`. Here `cidade:` is the scene, and not any town that a report names."""
    by_code = {town.code: town.name for town in load_municipalities(state)}
    clause = build_query(replace(request, scenes=by_code), zone=zone, ranked=False)
    return clause if request.text.strip() else None


def select(engine: Engine, selection: Selection, regions: Regions) -> tuple[int, Iterator[Document]]:
    """How many there are, and each, newest first. A failure comes at once, before any output."""
    queries, alias = selection.queries(engine), engine.alias("incidents")
    total = sum(engine.client.count(index=alias, body={"query": query})["count"] for query in queries)
    parts = [engine.every("incidents", query, order=_NEWEST_FIRST) for query in queries]
    merged = (shown(incident, regions) for incident in heapq.merge(*parts, key=_order))
    return total, chain(list(islice(merged, 1)), merged)


def shown(incident: Document, regions: Regions) -> Document:
    """With today's regions, whether or not their last edit has reached the index."""
    current = incident | {"regions": list(regions.of(incident["municipality"]))}
    return {name: value for name, value in current.items() if name != "regions_version"}


def doubtful_pairs(engine: Engine, regions: Regions) -> Iterator[tuple[Document, Document]]:
    """Incidents that may be one event, newest first; each pair once."""
    offered: set[frozenset[str]] = set()
    doubtful = engine.every("incidents", {"exists": {"field": "possible_duplicates"}}, order=_NEWEST_FIRST)
    while batch := list(islice(doubtful, 500)):
        ids = [key for incident in batch for key in incident["possible_duplicates"]]
        others = {
            key: other for other in _with_ids(engine, ids) for key in (other["id"], *other["former_ids"])
        }
        for incident in batch:
            for other in (others[key] for key in incident["possible_duplicates"] if key in others):
                if (pair := frozenset((incident["id"], other["id"]))) not in offered:
                    offered.add(pair)
                    yield shown(other, regions), shown(incident, regions)


def likely_duplicates(engine: Engine, incident: Document) -> list[Document]:
    """Those that it doubts, and those that doubt it."""
    doubting = {"terms": {"possible_duplicates": [incident["id"], *incident["former_ids"]]}}
    found = chain(_with_ids(engine, incident["possible_duplicates"]), engine.every("incidents", doubting))
    return list({other["id"]: other for other in found}.values())


def gaps(engine: Engine) -> list[str]:
    """Why the figures may be wrong, with what to do about it."""
    old = {"bool": {"should": [{"prefix": {"rules_version": method}} for method in RULES_WITHOUT_FACTS]}}
    told = {"exists": {"field": "incident.kind"}}

    def count(kind: str, query: Document) -> int:
        return int(engine.client.count(index=engine.alias(kind), body={"query": query})["count"])

    if unread := count("articles", old):
        return [f"{unread:,} articles were stored before facts were read; run: atalaia reindex --regroup"]
    if split := count("articles", {"bool": {"filter": [told, {"term": {"awaits_regroup": True}}]}}):
        return [f"{split:,} reports were linked by their words alone; run: atalaia reindex --regroup"]
    if not count("incidents", {"match_all": {}}) and count("articles", told):
        return ["the incidents index is empty, though articles report incidents; run: atalaia reindex"]
    return []


def _with_ids(engine: Engine, ids: list[str]) -> Iterator[Document]:
    either = [{"terms": {name: ids}} for name in ("id", "former_ids")]
    return engine.every("incidents", {"bool": {"should": either}})


def _order(incident: Document) -> tuple[int, str]:
    day = incident["counted_on"]
    return -date.fromisoformat(day).toordinal() if day else 0, incident["id"]
