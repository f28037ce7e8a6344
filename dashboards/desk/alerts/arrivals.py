"""Which indexed articles have not been matched yet.

A cursor on `date_indexed` would skip an article that became searchable late, or whose crawler's clock is
behind. So the articles seen are remembered for a while, and every stretch of time that changed is read again.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime

from dashboards.desk.alerts.models import SeenArticle
from ir.article import Document
from ir.engine import Engine
from ir.search.execution import run_searches

_STRETCH_MILLIS = 10 * 60 * 1000
_BATCH = 500
_LIVE = {"term": {"backfill": False}}


@dataclass(frozen=True, slots=True)
class Arrived:
    id: str
    story_id: str
    version: int
    indexed_at: datetime

    @property
    def key(self) -> str:
        return f"{self.id}:{self.version}"


@dataclass
class Arrivals:
    engine: Engine
    _settled: dict[int, tuple[float, ...]] = field(default_factory=dict)

    def unseen(self, since: datetime) -> Iterator[list[Arrived]]:
        """Batches, oldest first. What the caller has not recorded as seen comes again at the next call."""
        fingerprints = self._fingerprints(since)
        self._settled = {start: mark for start, mark in self._settled.items() if start in fingerprints}
        for start, fingerprint in fingerprints.items():
            if self._settled.get(start) == fingerprint:
                continue
            is_settled = True
            for batch in self._read(start):
                if new := _not_seen(batch):
                    yield new
                    is_settled = is_settled and not _not_seen(new)
            if is_settled:
                self._settled[start] = fingerprint

    def _fingerprints(self, since: datetime) -> dict[int, tuple[float, ...]]:
        start = int(since.timestamp() * 1000) // _STRETCH_MILLIS * _STRETCH_MILLIS
        stretches = {"field": "date_indexed", "fixed_interval": f"{_STRETCH_MILLIS}ms", "min_doc_count": 1}
        sums = {name: {"sum": {"field": name}} for name in ("version", "story_key")}
        body = {
            "size": 0,
            "query": _indexed({"gte": start}),
            "aggs": {"stretches": {"date_histogram": stretches, "aggs": sums}},
        }
        (reply,) = run_searches(self.engine, ["articles"], [body])
        return {
            bucket["key"]: (bucket["doc_count"], *(bucket[name]["value"] for name in sums))
            for bucket in reply["aggregations"]["stretches"]["buckets"]
        }

    def _read(self, start: int) -> Iterator[list[Arrived]]:
        body: Document = {
            "size": _BATCH,
            "query": _indexed({"gte": start, "lt": start + _STRETCH_MILLIS}),
            "sort": [{"date_indexed": "asc"}, {"id": "asc"}],
            "track_total_hits": False,
            "stored_fields": "_none_",
            "docvalue_fields": ["story_id", "version"],
        }
        while True:
            hits = run_searches(self.engine, ["articles"], [body])[0]["hits"]["hits"]
            yield list(map(_arrived, hits))
            if len(hits) < _BATCH:
                return
            body["search_after"] = hits[-1]["sort"]


def _not_seen(batch: list[Arrived]) -> list[Arrived]:
    seen = SeenArticle.objects.filter(key__in=[arrived.key for arrived in batch])
    known = set(seen.values_list("key", flat=True))
    return [arrived for arrived in batch if arrived.key not in known]


def _indexed(bounds: dict[str, int]) -> Document:
    return {"bool": {"filter": [_LIVE, {"range": {"date_indexed": {**bounds, "format": "epoch_millis"}}}]}}


def _arrived(hit: Document) -> Arrived:
    millis, key = hit["sort"]
    fields = hit["fields"]
    indexed_at = datetime.fromtimestamp(millis / 1000, UTC)
    return Arrived(key, fields.get("story_id", [key])[0], fields["version"][0], indexed_at)
