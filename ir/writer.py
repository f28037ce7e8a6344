"""The one way into the articles index: versioning, enrichment, linking and a checked bulk write."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import chain, zip_longest
from typing import Literal

from elastic_transport import TransportError
from filelock import FileLock

from ir import bulk, revision, versions
from ir.article import Article
from ir.engine import Engine
from ir.enrich.linking import link
from ir.enrich.options import EnrichOptions
from ir.enrich.pipeline import Prepared, enrich
from ir.enrich.rules import Rules
from ir.enrich.tracing import with_traced_towns
from ir.facts import COUNTS
from ir.incidents.settling import settle
from ir.incidents.story import is_of_incident
from ir.indices import ensure_indices
from ir.lease import Lease
from ir.regions import Regions

logger = logging.getLogger(__name__)

Result = Literal["created", "versioned", "corrected", "unchanged", "forgotten", "rejected", "deferred"]


@dataclass(frozen=True, slots=True)
class Arrival:
    article: Article
    source_changed: bool = True  # false when only our reading of the page can have changed
    prepared: Prepared | None = None


@dataclass(frozen=True, slots=True)
class Outcome:
    """`rejected` will fail again as it is; `deferred` should be tried later; the rest are done."""

    id: str
    result: Result
    reason: str | None = None


@dataclass(frozen=True)
class ArticleWriter:
    engine: Engine
    lock: FileLock
    rules: Callable[[], Rules]
    options: EnrichOptions
    synonyms: Callable[[], Sequence[str]] = tuple  # needed only to make wiped indices again
    lease: Lease | None = None  # for one of several crawlers, which do not share `lock`
    regions: Callable[[], Regions] = Regions
    label: Callable[[Article], Article] = lambda article: article  # see atalaia.archive.relabelling

    def write(self, arrivals: Sequence[Arrival], refresh: bool = True) -> list[Outcome]:
        """One outcome per arrival, in order. Repeating a write is harmless.

        Without `refresh`, the next batch may not see this one's stories.
        """
        by_id: dict[str, list[int]] = {}
        for position, arrival in enumerate(arrivals):
            by_id.setdefault(arrival.article.id, []).append(position)
        outcomes: dict[int, Outcome] = {}
        deferred: dict[str, Outcome] = {}
        with self.lock:
            # An article that arrives twice is written in two rounds, so that the second sees the first.
            for row in zip_longest(*by_id.values()):
                positions = [position for position in row if position is not None]
                # Behind a deferred arrival the later ones wait too, or its retry would overwrite them.
                due = [arrivals[p] for p in positions if arrivals[p].article.id not in deferred]
                done = (self._write_distinct(due, refresh) if due else {}) | deferred
                deferred = {key: outcome for key, outcome in done.items() if outcome.result == "deferred"}
                outcomes |= {position: done[arrivals[position].article.id] for position in positions}
        return [outcomes[position] for position in range(len(arrivals))]

    def _write_distinct(self, arrivals: list[Arrival], refresh: bool) -> dict[str, Outcome]:
        stored, forgotten = self._look_up([arrival.article.id for arrival in arrivals])
        rules, now = self.rules(), datetime.now(UTC)
        outcomes: dict[str, Outcome] = {}
        changes: dict[str, Article] = {}
        for arrival in arrivals:
            key = arrival.article.id
            if key in forgotten:
                outcomes[key] = Outcome(key, "forgotten")
                continue
            result, article = self._decide(stored.get(key), arrival, now)
            outcomes[key] = Outcome(key, result)
            if result == "unchanged":
                continue
            try:
                changes[key] = enrich(article, rules, arrival.prepared)
                if result == "versioned" and _toll(changes[key]) != _toll(stored[key]):
                    changes[key] = replace(changes[key], date_toll=article.date_modify)
            except Exception as error:  # one strange article must not hold up the outbox
                logger.exception("enrichment failed", extra={"url": article.url})
                outcomes[key] = Outcome(key, "rejected", f"enrichment failed: {error!r}")

        # The earlier version goes first: the article is overwritten only once that is safe.
        earlier = [stored[key] for key in changes if outcomes[key].result == "versioned"]
        refusals = bulk.store(self.engine, "versions", earlier, refresh)
        versions.drop_surplus(self.engine, (old for old in earlier if old.id not in refusals))
        current = [article for key, article in changes.items() if key not in refusals]
        current = with_traced_towns(self.engine, current, rules)
        # What has a story and no incident goes first, since linking the others may change its `copy_of`.
        plain = {a.id for a in current if (a.id in stored or a.story_id == a.id) and not is_of_incident(a)}
        kept = [article for article in current if article.story_id and article.id in plain]
        refusals |= self._store(bulk.in_parts(kept), len(kept), refresh)
        to_link = [article for article in current if not (article.story_id and article.id in plain)]
        # A repeated write finishes what was cut short between an article and its incident.
        unchanged = (stored[key] for key, outcome in outcomes.items() if outcome.result == "unchanged")
        repeated = [article for article in unchanged if is_of_incident(article) or article.version > 1]
        if to_link or repeated:
            with self.lease.hold() if self.lease else nullcontext():
                refusals |= self._link_and_store(to_link, repeated, refresh)
        if refresh and not current:  # this may repeat a write that was cut short before its refresh
            bulk.make_searchable(self.engine, "articles")
        return outcomes | {
            key: Outcome(key, "rejected" if refusal.is_final else "deferred", refusal.reason)
            for key, refusal in refusals.items()
        }

    def _link_and_store(
        self, articles: list[Article], repeated: list[Article], refresh: bool
    ) -> dict[str, bulk.Refusal]:
        story_ids = {article.story_id or article.id for article in repeated}
        # An article that an edit took out of its story names that story among its doubts.
        story_ids.update(key for a in repeated if a.version > 1 for key in a.maybe_story_ids)

        def parts() -> Iterator[list[Article]]:
            for part in link(self.engine, articles, self.options):
                story_ids.update(
                    article.story_id or article.id for article in part if is_of_incident(article)
                )
                yield part

        # An edit may have taken a story's only facts away, and its incident must then go.
        story_ids.update(article.story_id for article in articles if article.story_id)
        refusals = self._store(parts(), len(articles), refresh=False) if articles else {}
        if refresh or story_ids:
            bulk.make_searchable(self.engine, "articles")
        if all(refusal.is_final for refusal in refusals.values()) or len(refusals) < len(articles):
            settle(self.engine, story_ids, self.regions())
        return refusals

    def _store(
        self, parts: Iterable[Sequence[Article]], count: int, refresh: bool
    ) -> dict[str, bulk.Refusal]:
        if count <= bulk.PART_ARTICLES:
            return bulk.store(self.engine, "articles", list(chain.from_iterable(parts)), refresh)
        return bulk.store_parts(self.engine, "articles", parts, refresh)

    def _decide(self, stored: Article | None, arrival: Arrival, now: datetime) -> tuple[Result, Article]:
        arrived = arrival.article
        if stored is None:
            modified = arrived.date_modify or arrived.date_download
            return "created", self.label(replace(arrived, date_indexed=now, date_modify=modified))
        if arrival.source_changed and revision.is_significant_change(stored, arrived):
            if versions.was_superseded(self.engine, stored, arrived):
                return "unchanged", stored
            return "versioned", self.label(revision.next_version(stored, arrived, now))
        article = self.label(revision.corrected(stored, arrived))
        return "unchanged" if article == stored else "corrected", article

    def _look_up(self, ids: list[str]) -> tuple[dict[str, Article], set[str]]:
        aliases = self.engine.alias("articles"), self.engine.alias("forgotten")
        body = {"docs": [{"_index": alias, "_id": key} for alias in aliases for key in ids]}
        docs = self.engine.client.mget(body=body)["docs"]
        if any("error" in doc for doc in docs):
            ensure_indices(self.engine, self.synonyms())
            docs = self.engine.client.mget(body=body)["docs"]
        if error := next((doc["error"] for doc in docs if "error" in doc), None):
            raise TransportError(f"its indices are not ready: {bulk.reason_of(error)}")
        articles, tombstones = docs[: len(ids)], docs[len(ids) :]
        return (
            {doc["_id"]: Article.from_document(doc["_source"]) for doc in articles if doc["found"]},
            {doc["_id"] for doc in tombstones if doc["found"]},
        )


def _toll(article: Article) -> list[float]:
    return [getattr(article.facts, name, 0) for name in COUNTS]
