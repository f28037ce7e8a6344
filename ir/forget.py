"""Removing articles for good: with their versions, and leaving a mark that keeps them from coming back."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from elasticsearch import helpers
from filelock import BaseFileLock

from ir.article import Document
from ir.batching import batched
from ir.engine import Engine
from ir.enrich.candidates import fetch
from ir.errors import AtalaiaError
from ir.incidents.settling import settle
from ir.incidents.story import REPORT_FIELDS
from ir.regions import NO_REGIONS, Regions
from ir.urls import article_id, clean_url

_BATCH = 2_000
_MAX_TERMS = 50_000  # the engine takes 65,536 in one clause
_SHOWN = ("id", "url", "title", "@timestamp", "date_publish")


@dataclass(frozen=True, kw_only=True)
class Selection:
    """An article must meet every part that is given. An empty selection matches nothing."""

    urls: tuple[str, ...] = ()
    portals: tuple[str, ...] = ()  # names or hosts
    before: datetime | None = None  # on the time axis
    spared_ids: frozenset[str] = frozenset()

    @property
    def is_by_age_alone(self) -> bool:
        return self.before is not None and not (self.urls or self.portals)

    @property
    def kinds(self) -> tuple[str, ...]:
        """Age alone never removes a page that an analyst saved."""
        return ("articles",) if self.is_by_age_alone else ("articles", "saved")

    def query(self) -> Document:
        parts: list[Document] = []
        if self.urls:
            ids, urls = list(map(article_id, self.urls)), list(map(clean_url, self.urls))
            parts.append(_any({"terms": {"id": ids}}, {"terms": {"aliases": ids}}, {"terms": {"url": urls}}))
        if self.portals:
            bare = [name.lower().removeprefix("www.") for name in self.portals]
            hosts = {"terms": {"source_domain": [*bare, *(f"www.{host}" for host in bare)]}}
            names = ({"term": {"portal": {"value": name, "case_insensitive": True}}} for name in self.portals)
            parts.append(_any(hosts, *names))
        if self.before:
            parts.append({"range": {"@timestamp": {"lt": self.before.isoformat()}}})
        spared = sorted(self.spared_ids)
        others = [{"terms": {"id": spared[at : at + _MAX_TERMS]}} for at in range(0, len(spared), _MAX_TERMS)]
        return {"bool": {"filter": parts, "must_not": others}} if parts else {"match_none": {}}


@dataclass
class Removed:
    articles: int = 0  # saved pages among them
    versions: int = 0


def count_selected(engine: Engine, selection: Selection) -> int:
    index = [engine.alias(kind) for kind in selection.kinds]
    return int(engine.client.count(index=index, body={"query": selection.query()})["count"])


def selected(engine: Engine, selection: Selection) -> Iterator[Document]:
    """The id, url, title and dates of what `forget` would remove."""
    for kind in selection.kinds:
        yield from (hit["_source"] for hit in engine.scan(kind, selection.query(), _SHOWN))


def forget(
    engine: Engine, lock: BaseFileLock, selection: Selection, regions: Regions = NO_REGIONS
) -> Removed:
    """Also bars addresses that are not stored yet. If interrupted, running it again finishes the job."""
    removed = Removed()
    if selection.urls and not (selection.portals or selection.before):
        with lock:
            _mark(engine, {article_id(url): clean_url(url) for url in selection.urls})
    for kind in selection.kinds:
        for batch in _batches(engine, kind, selection):
            with lock:
                _mark(engine, _marks(batch))
                remove(engine, kind, [document["id"] for document in batch], removed, regions)
    return removed


def apply_retention(
    engine: Engine,
    lock: BaseFileLock,
    crawl_window: timedelta,
    spared_ids: Callable[[], frozenset[str]],
    now: datetime | None = None,
    regions: Regions = NO_REGIONS,
) -> Removed:
    """Removes the articles older than `index.retention`, if that is set. Saved pages and `spared_ids` stay.

    Only those that a crawl could take again are marked: the undated, and those within `crawl_window`.
    """
    removed, now = Removed(), now or datetime.now(UTC)
    if engine.index.retention is None:
        return removed

    def could_return(document: Document) -> bool:
        published = document.get("date_publish")
        return not published or now - datetime.fromisoformat(published) < crawl_window + timedelta(days=2)

    expired = Selection(before=now - engine.index.retention, spared_ids=spared_ids())
    for found in _batches(engine, "articles", expired):
        spared = spared_ids()  # a first pass can take hours, and analysts go on working
        batch = [document for document in found if document["id"] not in spared]
        with lock:
            _mark(engine, _marks(filter(could_return, batch)))
            remove(engine, "articles", [document["id"] for document in batch], removed, regions)
    return removed


def allow_again(engine: Engine, urls: Sequence[str]) -> int:
    """Lifts the marks of these addresses, and returns how many there were."""
    query = _any(
        {"terms": {"id": list(map(article_id, urls))}}, {"terms": {"url": list(map(clean_url, urls))}}
    )
    return delete_matching(engine, "forgotten", query)


def _batches(engine: Engine, kind: str, selection: Selection) -> Iterator[list[Document]]:
    engine.client.indices.refresh(index=engine.alias(kind))
    documents = (hit["_source"] for hit in engine.scan(kind, selection.query(), _SHOWN))
    yield from batched(documents, _BATCH)


def _marks(documents: Iterable[Document]) -> dict[str, str]:
    # An article keeps its id when its address changes, so the two may differ.
    return {key: page["url"] for page in documents for key in (page["id"], article_id(page["url"]))}


def _mark(engine: Engine, urls_by_id: dict[str, str]) -> None:
    alias, now = engine.alias("forgotten"), datetime.now(UTC).isoformat()
    actions = (
        {"_index": alias, "_id": key, "_source": {"id": key, "url": url, "date_forgotten": now}}
        for key, url in urls_by_id.items()
    )
    helpers.bulk(engine.client, actions, chunk_size=2 * _BATCH, refresh=True, require_alias=True)


def remove(engine: Engine, kind: str, ids: list[str], removed: Removed, regions: Regions) -> None:
    # The article goes last: while it is there, a second run finds it and what hangs on it.
    removed.versions += delete_matching(engine, "versions", {"terms": {"id": ids}})
    if kind == "articles":
        _promote_copies(engine, ids)
        story_ids = {a.story_id or a.id for a in fetch(engine, ids, REPORT_FIELDS).values()}
        settle(engine, story_ids, regions, without=set(ids))
    removed.articles += delete_matching(engine, kind, {"terms": {"id": ids}})


def _promote_copies(engine: Engine, ids: list[str]) -> None:
    """The first remaining copy stands in for a removed original, or views that hide copies would lose all."""
    query = {"bool": {"filter": {"terms": {"copy_of": ids}}, "must_not": {"terms": {"id": ids}}}}
    copies = [hit["_source"] for hit in engine.scan("articles", query, ("id", "copy_of", "@timestamp"))]
    heirs: dict[str, str] = {}
    changes = []
    for copy in sorted(copies, key=lambda copy: datetime.fromisoformat(copy["@timestamp"])):
        heir = heirs.setdefault(copy["copy_of"], copy["id"])
        change = {"copy_of": None if heir == copy["id"] else heir}
        changes.append({"_op_type": "update", "_id": copy["id"], "doc": change})
    helpers.bulk(engine.client, changes, index=engine.alias("articles"), refresh=True)


def delete_matching(engine: Engine, kind: str, query: Document) -> int:
    client, alias = engine.client.options(request_timeout=300), engine.alias(kind)
    client.indices.refresh(index=alias)
    reply = client.delete_by_query(index=alias, body={"query": query}, refresh=True)
    if reply["failures"] or reply["timed_out"]:
        raise AtalaiaError(f"the engine did not remove everything; run it again ({reply['failures'][:1]})")
    return int(reply["deleted"])


def _any(*clauses: Document) -> Document:
    return {"bool": {"should": list(clauses), "minimum_should_match": 1}}
