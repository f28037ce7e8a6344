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
from ir.enrich.grouping import Choice, Grouper, heard
from ir.enrich.kindred import KindredIndex, search_kindred
from ir.enrich.options import EnrichOptions
from ir.enrich.profile import KeyCounts
from ir.facts import FIELDS
from ir.incidents.story import Story, is_of_incident, load_stories

logger = logging.getLogger(__name__)


def link(engine: Engine, articles: Sequence[Article], options: EnrichOptions) -> Iterator[list[Article]]:
    """The enriched `articles` with their story and `copy_of`, oldest first and a part at a time.

    A report of an incident joins a story by its facts, and any other article by its words; or it opens a
    story named by its own id. One that has a story keeps it, unless an edit has changed its facts.
    When an article turns out to be the original of stored ones, their `copy_of` is corrected in the engine
    before its part is given. Hold the writer's lock, and settle the stories once the parts are stored.
    """
    linker = _Linker(engine, articles, options)
    for part in in_parts(sorted(articles, key=latest_possible)):
        redirected = set(linker.originals)
        linked = [linker.link(article) for article in part]
        if originals := {key: new for key, new in linker.originals.items() if key not in redirected}:
            _redirect_copies(engine, originals)
        yield [linker.story_of(article).stamp([article])[0] for article in linked]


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
        self._kindred = search_kindred(engine, articles, stored, options.follow_up_window)

        known = fetch(engine, {key for found in self._stored.values() for key in found} - self._probes.keys())
        of_incidents = {a.story_id for a in known.values() if a.story_id and is_of_incident(a)}
        of_incidents |= {article.story_id for article in articles if article.story_id}
        self._stories = load_stories(engine, of_incidents.union(*self._kindred.values()))
        firsts = {key for article in known.values() for key in (article.copy_of, article.story_id) if key}
        firsts |= {report.id for story in set(self._stories.values()) for report in heard(story)}
        known |= fetch(engine, firsts - known.keys() - self._probes.keys())
        uncounted = {key for article in known.values() for key in article.link_keys} - key_counts.keys()
        key_counts.update(count_stored(engine, uncounted).by_key)

        self._known = known | {article.id: article for article in articles if article.story_id}
        self._grouper = Grouper(self._known, self._comparer.vector)
        self._batch = BatchIndex(options.story_window)
        self._batch_kindred = KindredIndex(options.follow_up_window)
        self.originals: dict[str, str] = {}  # a stored article taken for an original -> the new, true one

    def story_of(self, article: Article) -> Story:
        """Only stories of incidents are loaded; of another, just the id is known."""
        key = article.story_id or article.id
        if key not in self._stories:
            story = Story(key, former_ids=set(article.former_story_ids))
            self._stories |= dict.fromkeys(story.ids - self._stories.keys(), story)
        return self._stories[key]

    def link(self, article: Article) -> Article:
        found = self._stored.get(article.id, []) + self._batch.search(self._probes[article.id])
        candidates = [self._known[key] for key in dict.fromkeys(found) if key in self._known]
        candidates = [other for other in candidates if other.id != article.id]
        if article.story_id:
            article = self._relinked(article, candidates)
        elif twin := self._comparer.same_text(article, candidates):
            article = replace(article, story_id=twin.story_id, copy_of=self._original(article, twin))
        else:
            article = self._joined(article, self._choose(article, candidates))
        self._known[article.id] = self.story_of(article).reports[article.id] = article
        self._batch.add(article)
        self._batch_kindred.add(article)
        return article

    def _relinked(self, article: Article, candidates: Sequence[Article]) -> Article:
        """A first note of two lines may show its event only when filled in, and a page may be used again."""
        own = self.story_of(article)
        before = own.reports.get(article.id)
        # Since it was read, this batch or another crawler may have found its original.
        first = before.copy_of if before else article.copy_of
        article = replace(article, copy_of=self.originals.get(first or article.id, first))
        if not (before and article.facts and article.version > before.version):
            return article
        if before.facts and all(getattr(before.facts, n) == getattr(article.facts, n) for n in FIELDS):
            return article
        article = replace(article, copy_of=None)  # it now says what its original did not
        if own.corrections:
            return article
        del own.reports[article.id]
        if not own.reports:
            choice = self._choose(article, candidates)
            return self._joined(
                article, replace(choice, tied=(*choice.tied, own)) if choice.story else choice
            )
        if not self._grouper.is_foreign(article, own):
            return article
        leaving = replace(article, story_id=f"{article.id}-{article.version}", former_story_ids=())
        choice = self._choose(leaving, [other for other in candidates if self.story_of(other) is not own])
        return self._joined(leaving, replace(choice, doubts=(*choice.doubts, own)))

    def _choose(self, article: Article, candidates: Sequence[Article]) -> Choice:
        if article.facts:
            kindred = [self._known[key] for key in self._batch_kindred.search(article)]
            stories = {self.story_of(other) for other in (*candidates, *kindred)}
            stories |= {
                self._stories[key] for key in self._kindred.get(article.id, ()) if key in self._stories
            }
            choice = self._grouper.choose(article, article.facts, stories)
            if choice.story:
                return choice
            # Words alone never put it with another incident.
            candidates = [other for other in candidates if not heard(self.story_of(other))]
        else:
            choice = Choice(None, (), ())
        current = [
            replace(o, story_id=self.story_of(o).id) for o in candidates if not _are_unlike(article, o)
        ]
        story_id = self._comparer.story(article, current, self._known)
        return replace(choice, story=self._stories[story_id] if story_id else None)

    def _joined(self, article: Article, choice: Choice) -> Article:
        story_id = article.story_id or article.id
        if choice.story:
            stays, *others = sorted((choice.story, *choice.tied), key=lambda story: story.seniority)
            for other in others:
                stays.absorb(other)
            self._stories |= dict.fromkeys(stays.ids, stays)
            story_id = stays.id
        return replace(article, story_id=story_id, maybe_story_ids=tuple(s.id for s in choice.doubts))

    def _original(self, article: Article, twin: Article) -> str | None:
        if twin.copy_of == article.id:
            return None
        first = self._known.get(twin.copy_of or "", twin)
        first = self._known[self.originals.get(first.id, first.id)]
        if not is_surely_earlier(article, first):
            return first.id
        self.originals[first.id] = article.id
        return None


def _are_unlike(one: Article, other: Article) -> bool:
    """A seizure and a protest on one road share words, and no topic."""
    both_have_topics = one.topics and other.topics
    return bool((one.facts or other.facts) and both_have_topics and set(one.topics).isdisjoint(other.topics))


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
