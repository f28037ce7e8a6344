"""Links the whole archive again, oldest first, as if it arrived today.

The linking is done in a scratch index, so crawling and searching go on, and an interruption there changes
nothing. Only the differences are then written to the articles. Their `date_indexed` stays, so no alert fires.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from itertools import groupby

from ir import bulk
from ir.article import Article, Document
from ir.batching import batched
from ir.engine import Engine
from ir.enrich.candidates import fetch
from ir.enrich.linking import link
from ir.enrich.options import EnrichOptions
from ir.errors import AtalaiaError
from ir.incidents.settling import move_reports, write
from ir.incidents.story import REPORT_FIELDS, is_of_incident, load_stories
from ir.indices import create_first, index_body, index_name
from ir.lease import Lease
from ir.snapshots import delete_indices

_SCRATCH = "regroup"
_BATCH = 300
_CLOCK_SLACK_SECONDS = 300
_LINKS = ("story_id", "story_key", "former_story_ids", "maybe_story_ids", "copy_of", "incident")


@dataclass(frozen=True)
class _Scratch(Engine):
    """The same engine, with the scratch index in place of the articles."""

    def alias(self, kind: str) -> str:
        return super().alias(_SCRATCH if kind == "articles" else kind)


def regroup(
    engine: Engine,
    options: EnrichOptions,
    lock: AbstractContextManager[object],
    advance: Callable[[int], None] = lambda count: None,
) -> int:
    """The number of articles that changed story. A story that a person has corrected keeps its reports.

    Rebuild the incidents afterwards.
    """
    with _scratch(engine) as scratch:
        since = round((time.time() - _CLOCK_SLACK_SECONDS) * 1000)
        corrected = _corrected_ids(engine)
        for story_ids in batched(sorted(corrected), _BATCH):
            for batch in batched(_articles(engine, {"terms": {"story_id": story_ids}}), _BATCH):
                _put(scratch, batch)
        for batch in batched(_articles(engine, {"match_all": {}}), _BATCH):
            _link_new(scratch, batch, options)
            advance(len(batch))
        with lock:
            meanwhile = {"range": {"date_indexed": {"gte": since, "format": "epoch_millis"}}}
            for batch in batched(_articles(engine, meanwhile), _BATCH):
                _link_new(scratch, batch, options)
            return _apply(engine, scratch)


@contextmanager
def _scratch(engine: Engine) -> Iterator[Engine]:
    name = index_name(engine, _SCRATCH, 1)
    delete_indices(engine, [name])
    create_first(engine, _SCRATCH, index_body(engine, _SCRATCH, (), _SCRATCH))
    try:
        yield _Scratch(engine.client, engine.index, engine.address)
    finally:
        delete_indices(engine, [name])


def _corrected_ids(engine: Engine) -> set[str]:
    in_force = {"bool": {"must_not": {"exists": {"field": "undone_at"}}}}
    named = engine.distinct("corrections", "story_ids", in_force, _BATCH)
    return {story.id for story_ids in named for story in load_stories(engine, story_ids).values()}


def _articles(engine: Engine, query: Document) -> Iterator[Article]:
    return map(Article.from_document, engine.every("articles", query, order=[{"@timestamp": "asc"}]))


def _link_new(scratch: Engine, articles: list[Article], options: EnrichOptions) -> None:
    done = fetch(scratch, [article.id for article in articles], REPORT_FIELDS)
    unlinked = [
        replace(a, story_id=None, copy_of=None, incident=None, former_story_ids=(), maybe_story_ids=())
        for a in articles
        if a.id not in done
    ]
    linked = [article for part in link(scratch, unlinked, options) for article in part] if unlinked else []
    _put(scratch, linked)
    stories = load_stories(scratch, {a.story_id or a.id for a in linked if is_of_incident(a)})
    move_reports(scratch, set(stories.values()))


def _put(scratch: Engine, articles: list[Article]) -> None:
    for key, refusal in bulk.store(scratch, "articles", articles, refresh=True).items():
        raise AtalaiaError(f"the engine refused the copy of {key}: {refusal.reason}. No story was changed.")


def _apply(engine: Engine, scratch: Engine) -> int:
    documents = scratch.every("articles", {"match_all": {}}, REPORT_FIELDS, order=[{"story_id": "asc"}])
    stories = groupby(map(Article.from_document, documents), lambda article: article.story_id)
    heirs, moved = _Heirs(engine, _corrected_ids(engine)), 0
    for batch in batched((list(reports) for _, reports in stories), _BATCH):
        with Lease(engine).hold():
            live = fetch(engine, [report.id for reports in batch for report in reports], REPORT_FIELDS)
            heirs.prepare(live.values())
            changes: dict[str, Document] = {
                key: {"awaits_regroup": False} if old.awaits_regroup else {} for key, old in live.items()
            }
            for article in (article for reports in batch for article in heirs.named(reports, live)):
                new, old = article.to_document(), live[article.id].to_document()
                moved += new["story_id"] != old["story_id"]
                changes[article.id] |= {name: new[name] for name in _LINKS if new[name] != old[name]}
            updates = [{"_op_type": "update", "_id": key, "doc": doc} for key, doc in changes.items() if doc]
            write(engine, "articles", updates)
    return moved


class _Heirs:
    """Hands every old story id to one of the new stories, so that each still leads somewhere.

    An id goes where the article that it was named after goes, or else with the first report met.
    """

    def __init__(self, engine: Engine, corrected: set[str]) -> None:
        self._engine, self._corrected = engine, corrected
        self._handed: set[str] = set()  # only those without their article, which are few
        self._borne: set[str] = set()

    def prepare(self, live: Iterable[Article]) -> None:
        old_ids = {key for article in live for key in _story_ids(article)}
        self._borne = set(fetch(self._engine, old_ids, REPORT_FIELDS))

    def named(self, reports: list[Article], live: dict[str, Article]) -> list[Article]:
        """Those of one new story that are to be written, under its final ids."""
        free = [r for r in reports if r.id in live and live[r.id].story_id not in self._corrected]
        story_id, inherited = reports[0].story_id, []
        for old in sorted((live[report.id] for report in free), key=lambda article: article.timestamp):
            orphans = _story_ids(old) - self._borne - self._handed
            self._handed |= orphans
            inherited += sorted(_story_ids(old) & {old.id, *orphans}, key=lambda key: key != old.story_id)
        if story_id not in self._corrected:
            in_use = {live[report.id].story_id for report in free}
            story_id = next((key for key in inherited if key in in_use), story_id)
        former = {*inherited, reports[0].story_id or "", *reports[0].former_story_ids} - {story_id}
        return [replace(r, story_id=story_id, former_story_ids=tuple(sorted(former))) for r in free]


def _story_ids(article: Article) -> set[str]:
    return {article.story_id or article.id, *article.former_story_ids}
