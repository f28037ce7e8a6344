"""Which incidents are asked for, and each of them in order."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import chain, islice
from typing import Any
from zoneinfo import ZoneInfo

from ir.article import Document
from ir.batching import batched
from ir.engine import Engine
from ir.enrich.municipalities import load_municipalities
from ir.errors import InputError
from ir.facts import FIELDS, RULES_WITHOUT_FACTS
from ir.regions import Region, Regions
from ir.search.query import build_query
from ir.search.request import SearchRequest

_IDS_AT_ONCE = 50_000  # the engine takes 65,536 in one clause
_FIRST_YEAR = 1900
_BOOKKEEPING = ("@timestamp", "regions_version", "story_key", "facts_key", "version", "date_changed")
_NEWEST_FIRST = [{"counted_on": {"order": "desc", "missing": "_last"}}]
# Bare numbers, in one request. Buckets of ids come 65,536 at a time, and each id has to be looked up.
_STORY_KEYS = {
    "scripted_metric": {
        "init_script": "state.keys = new ArrayList()",
        "map_script": "state.keys.add(doc['story_key'].value)",
        "combine_script": "return state.keys",
        "reduce_script": "return states",
    }
}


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
    # These narrow to the rows behind one figure, and each of their values must hold.
    within: tuple[Region, ...] = ()
    outside: tuple[Region, ...] = ()  # an incident without a town is outside every region
    having: tuple[str, ...] = ()  # counts that are above 0
    lacking: tuple[str, ...] = ()  # fields that are unknown
    clauses: tuple[Document, ...] = ()  # queries of the incidents index

    def __post_init__(self) -> None:
        if self.since and self.until and self.since > self.until:
            raise InputError(f"the period ends on {self.until}, before it starts on {self.since}")

    def previous(self) -> Selection | None:
        """The same for the period just before: as many whole months, or else as many days."""
        if not (self.since and self.until) or self.since.year <= _FIRST_YEAR or self.until == date.max:
            return None
        after, until = self.until + timedelta(days=1), self.since - timedelta(days=1)
        if self.since.day == after.day == 1:
            first, end = (12 * day.year + day.month - 1 for day in (self.since, after))
            year, month = divmod(max(2 * first - end, 12), 12)
            return replace(self, since=date(year, month + 1, 1), until=until)
        since = date.fromordinal(max(2 * self.since.toordinal() - after.toordinal(), 1))
        return replace(self, since=since, until=until)

    def resolved(self, engine: Engine) -> Selection:
        """With its reports sought once, for several questions."""
        if self.reports is None:
            return self
        return self.where(among("story_key", self._reported(engine, self.reports)), reports=None)

    def where(self, clause: Document, **changes: Any) -> Selection:
        return replace(self, clauses=(*self.clauses, clause), **changes)

    def query(self, engine: Engine) -> Document:
        """Of the incidents index."""
        clauses = [*self._of_facts(""), *self.clauses]
        if self.ids:
            clauses.append({"terms": {"id": list(self.ids)}})
        if self._days:
            clauses.append({"range": {"counted_on": self._days}})
        clauses += (_lacks(name) for name in self.lacking)
        if self.reports is not None:
            clauses.append(among("story_key", self._reported(engine, self.reports)))
        return {"bool": {"filter": clauses}}

    @property
    def _days(self) -> dict[str, str]:
        return {name: day.isoformat() for name, day in (("gte", self.since), ("lte", self.until)) if day}

    def _of_facts(self, prefix: str) -> list[Document]:
        chosen = {"kind": self.kinds, "municipality": self.municipalities, "road": self.roads}
        clauses: list[Document] = [
            {"terms": {prefix + name: list(values)}} for name, values in chosen.items() if values
        ]

        def in_any(regions: Iterable[Region]) -> Document:
            return {"terms": {f"{prefix}municipality": [town for r in regions for town in r.towns]}}

        clauses += (in_any(regions) for regions in (self.regions, *zip(self.within)) if regions)
        if self.outside:
            clauses.append({"bool": {"must_not": in_any(self.outside)}})
        return clauses + [{"range": {prefix + name: {"gt": 0}}} for name in self.having]

    def _reported(self, engine: Engine, reports: Document) -> list[int]:
        """Reports carry their incident's corrected facts, so the other filters cut this list short."""
        clauses = [reports, {"exists": {"field": "incident.kind"}}, *self._of_facts("incident.")]
        clauses += (_lacks(f"incident.{name}") for name in self.lacking if name in FIELDS)
        if self._days:
            clauses.append({"bool": {"should": [{"range": {"incident.date": self._days}}, self._undated()]}})
        body = {"query": {"bool": {"filter": clauses}}, "size": 0, "aggs": {"keys": _STORY_KEYS}}
        by_shard = engine.search("articles", body)["aggregations"]["keys"]["value"]
        return list(set(chain.from_iterable(filter(None, by_shard))))

    def _undated(self) -> Document:
        """Such an incident counts on the day of its first dated report, so no dated one is older."""
        clauses = [_lacks("incident.date")]
        if self.since:
            # The day before, as UTC, is early enough in any zone.
            recent = {"range": {"@timestamp": {"gte": f"{self.since.isoformat()}||-1d"}}}
            clauses.append({"bool": {"should": [recent, _lacks("date_publish")]}})
        return {"bool": {"filter": clauses}}


def among(field: str, values: Sequence[object]) -> Document:
    """A `terms` query of any length."""
    parts = [values[start : start + _IDS_AT_ONCE] for start in range(0, len(values) or 1, _IDS_AT_ONCE)]
    return {"bool": {"should": [{"terms": {field: list(part)}} for part in parts]}}


def _lacks(field: str) -> Document:
    return {"bool": {"must_not": {"exists": {"field": field}}}}


def reports_matching(request: SearchRequest, zone: ZoneInfo, state: str) -> Document | None:
    """For `Selection.reports`. Here `cidade:` is the scene, and not any town that a report names."""
    by_code = {town.code: town.name for town in load_municipalities(state)}
    clause = build_query(replace(request, scenes=by_code), zone=zone, ranked=False)
    return clause if request.text.strip() else None


def select(engine: Engine, selection: Selection, regions: Regions) -> tuple[int, Iterator[Document]]:
    """How many there are, and each, newest first. A failure comes at once, before any output."""
    query = selection.query(engine)
    total = engine.client.count(index=engine.alias("incidents"), body={"query": query})["count"]
    found = (shown(incident, regions) for incident in engine.every("incidents", query, order=_NEWEST_FIRST))
    return total, chain(list(islice(found, 1)), found)


def shown(incident: Document, regions: Regions) -> Document:
    """With today's regions, whether or not their last edit has reached the index."""
    current = incident | {"regions": list(regions.of(incident["municipality"]))}
    return {name: value for name, value in current.items() if name not in _BOOKKEEPING}


def doubtful_pairs(engine: Engine, regions: Regions) -> Iterator[tuple[Document, Document]]:
    """Incidents that may be one event, newest first; each pair once."""
    offered: set[frozenset[str]] = set()
    doubtful = engine.every("incidents", {"exists": {"field": "possible_duplicates"}}, order=_NEWEST_FIRST)
    for batch in batched(doubtful, 500):
        ids = [key for incident in batch for key in incident["possible_duplicates"]]
        others = {key: other for other in with_ids(engine, ids) for key in ids_of(other)}
        for incident in batch:
            for other in (others[key] for key in incident["possible_duplicates"] if key in others):
                if (pair := frozenset((incident["id"], other["id"]))) not in offered:
                    offered.add(pair)
                    yield shown(other, regions), shown(incident, regions)


def likely_duplicates(engine: Engine, incident: Document) -> list[Document]:
    """Those that it doubts, and those that doubt it."""
    doubting = {"terms": {"possible_duplicates": ids_of(incident)}}
    found = chain(with_ids(engine, incident["possible_duplicates"]), engine.every("incidents", doubting))
    return list({other["id"]: other for other in found}.values())


def doubted(engine: Engine, incidents: Sequence[Document]) -> set[str]:
    """The ids of those among them that have a likely duplicate."""
    own = [key for incident in incidents for key in ids_of(incident)]
    doubts = [key for incident in incidents for key in incident["possible_duplicates"]]
    either = [among("possible_duplicates", own), among("id", doubts), among("former_ids", doubts)]
    fields = ("id", "former_ids", "possible_duplicates")
    others = list(engine.every("incidents", {"bool": {"should": either}}, fields))
    alive = {key for other in others for key in ids_of(other)}
    named = {key for other in others for key in other["possible_duplicates"]}
    return {
        i["id"]
        for i in incidents
        if named.intersection(ids_of(i)) or alive.intersection(i["possible_duplicates"])
    }


def ids_of(incident: Document) -> list[str]:
    return [incident["id"], *incident["former_ids"]]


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


def with_ids(engine: Engine, ids: Sequence[str]) -> Iterator[Document]:
    """The incidents that have these ids, or once had."""
    either = [among(name, ids) for name in ("id", "former_ids")]
    return engine.every("incidents", {"bool": {"should": either}})
