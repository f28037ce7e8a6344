"""Gives new articles their story, and marks republished copies."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from elasticsearch import helpers

from ir.article import Article
from ir.bulk import in_parts
from ir.engine import Engine
from ir.enrich.candidates import BatchIndex, count_stored, fetch, probe_for, search_stored
from ir.enrich.comparison import Comparer
from ir.enrich.copies import is_surely_earlier, latest_possible
from ir.enrich.options import EnrichOptions
from ir.enrich.profile import KeyCounts

logger = logging.getLogger(__name__)


def link(engine: Engine, articles: Sequence[Article], options: EnrichOptions) -> Iterator[list[Article]]:
    """The enriched `articles` with `story_id` and `copy_of`, oldest first and a part at a time.

    An article joins the story of the one most like it, or opens a story named by its own id. When it
    turns out to be the original of stored articles, their `copy_of` is corrected in the engine before
    its part is given. Hold the writer's lock.
    """
    linker = _Linker(engine, articles, options)
    for part in in_parts(sorted(articles, key=latest_possible)):
        redirected = set(linker.originals)
        linked = [linker.link(article) for article in part]
        if originals := {key: new for key, new in linker.originals.items() if key not in redirected}:
            _redirect_copies(engine, originals)
        yield linked


class _Linker:
    """Asks the engine for all that a batch needs at the start, so its parts can be stored meanwhile."""

    def __init__(self, engine: Engine, articles: Sequence[Article], options: EnrichOptions) -> None:
        key_counts = Counter(key for article in articles for key in article.link_keys)
        stored = count_stored(engine, key_counts)
        key_counts.update(stored.by_key)
        counts = KeyCounts(len(articles) + stored.articles, key_counts)
        self._comparer = Comparer(options, counts)
        self._probes = {a.id: probe_for(a, self._comparer.vector(a), counts) for a in articles}
        self._stored = search_stored(engine, self._probes.values(), stored, options.story_window)

        known = fetch(engine, {key for found in self._stored.values() for key in found} - self._probes.keys())
        firsts = {key for article in known.values() for key in (article.copy_of, article.story_id) if key}
        known |= fetch(engine, firsts - known.keys() - self._probes.keys())
        uncounted = {key for article in known.values() for key in article.link_keys} - key_counts.keys()
        key_counts.update(count_stored(engine, uncounted).by_key)

        self._known = known
        self._batch = BatchIndex(options.story_window)
        self.originals: dict[str, str] = {}  # a stored article taken for an original -> the new, true one

    def link(self, article: Article) -> Article:
        known = self._known
        found = self._stored.get(article.id, []) + self._batch.search(self._probes[article.id])
        candidates = [known[key] for key in dict.fromkeys(found) if key in known]
        twin, copy_of = self._comparer.same_text(article, candidates), None
        story_id = twin.story_id if twin else self._comparer.story(article, candidates, known)
        if twin and twin.copy_of != article.id:
            first = known.get(twin.copy_of or "", twin)
            first = known[self.originals.get(first.id, first.id)]
            if is_surely_earlier(article, first):
                self.originals[first.id] = article.id
            else:
                copy_of = first.id
        known[article.id] = replace(article, story_id=story_id or article.id, copy_of=copy_of)
        self._batch.add(article)
        return known[article.id]


def _redirect_copies(engine: Engine, originals: dict[str, str]) -> None:
    copies = engine.scan("articles", {"terms": {"copy_of": list(originals)}}, source=["copy_of"])
    changes = originals | {hit["_id"]: originals[hit["_source"]["copy_of"]] for hit in copies}
    alias = engine.alias("articles")
    actions = (
        {"_op_type": "update", "_index": alias, "_id": key, "doc": {"copy_of": original}}
        for key, original in changes.items()
    )
    replies: Iterable[tuple[bool, object]] = helpers.streaming_bulk(
        engine.client, actions, raise_on_error=False, require_alias=True, refresh=True
    )
    # Whatever refuses these defers the batch's own write too, and the retry comes here again.
    if refused := sum(not accepted for accepted, _ in replies):
        logger.warning("copies could not be pointed at their original", extra={"count": refused})
