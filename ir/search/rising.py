"""What is rising: topic and municipality pairs, headline words, and fast-growing stories."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import TypeVar

from ir.article import Document
from ir.engine import Engine
from ir.search.counts import STORY_COUNT
from ir.search.execution import run_searches
from ir.search.filters import IN_TRENDS, NOT_A_COPY, between
from ir.search.headlines import candidate_words, headlines_request
from ir.search.options import SearchOptions
from ir.search.overview import Story, describe_stories
from ir.search.query import build_query
from ir.search.request import SearchRequest
from ir.search.surprise import Exposure, surprise

T = TypeVar("T")


# Every day has its big stories. The one at this rank the day before sets the usual size.
_USUAL_STORY_RANK = 3
_STORIES: Document = {"stories": {"cardinality": {"field": "story_key", "precision_threshold": 500}}}


@dataclass(frozen=True, kw_only=True)
class RisingPair:
    topic: str
    municipality: str
    stories: int
    usual: float  # stories in a window of the same length


@dataclass(frozen=True, kw_only=True)
class RisingTerm:
    word: str
    stories: int
    usual: float


@dataclass(frozen=True, kw_only=True)
class RisingStory:
    story: Story
    reports: int  # in the window, copies apart
    previous_reports: int  # in the window before it


@dataclass(frozen=True, kw_only=True)
class Rising:
    since: datetime
    until: datetime
    has_history: bool  # pairs and terms need a baseline at least one window long
    pairs: tuple[RisingPair, ...] = ()
    terms: tuple[RisingTerm, ...] = ()
    stories: tuple[RisingStory, ...] = ()


def rising(
    engine: Engine,
    request: SearchRequest,
    options: SearchOptions,
    now: datetime | None = None,
    limit: int = 8,
) -> Rising:
    """In the window that ends with the request's period, among the articles that it otherwise matches."""
    now = now or datetime.now(UTC)
    until = min(request.until or now, now)
    since = until - options.rising_window
    scope = build_query(
        replace(request, since=None, until=None, trend_only=True), now, zone=options.zone, ranked=False
    )
    return _Survey(engine, options, scope, since, until, limit).run()


@dataclass(frozen=True)
class _Survey:
    engine: Engine
    options: SearchOptions
    scope: Document
    since: datetime
    until: datetime
    limit: int

    def run(self) -> Rising:
        towns = {"towns": {"terms": {"field": "municipalities", "size": 1000}, "aggs": _STORIES}}
        pairs = {"topics": {"terms": {"field": "topics", "size": 200}, "aggs": towns}}
        sizes = {"sizes": {"terms": {"field": "story_key", "size": 3 * self.limit + _USUAL_STORY_RANK}}}
        # The baseline starts with the archive, not with the first article that happens to match.
        archive = [IN_TRENDS, between(self.since - self.options.rising_baseline, self.since)]
        oldest = {"query": {"bool": {"filter": archive}}, "size": 1, "sort": {"@timestamp": "asc"}}
        recent, before, previous, sample, history = self._ask(
            _counting(self._recent(), {"stories": STORY_COUNT} | pairs | sizes),
            _counting(self._baseline(), {"stories": STORY_COUNT}),
            _counting(self._previous(), sizes),
            headlines_request(self._recent()),
            oldest | {"_source": False, "track_total_hits": False},
        )
        now, past = recent["aggregations"], before["aggregations"]
        stories = self._stories(now["sizes"]["buckets"], previous["aggregations"]["sizes"]["buckets"])
        result = Rising(since=self.since, until=self.until, has_history=False, stories=stories)
        first = next((hit["sort"][0] for hit in history["hits"]["hits"]), None)
        history_seconds = self.since.timestamp() - first / 1000 if first is not None else 0
        window_seconds = self.options.rising_window.total_seconds()
        if history_seconds < 0.9 * window_seconds:
            return result
        exposure = Exposure(
            window_seconds / history_seconds, now["stories"]["value"], past["stories"]["value"]
        )
        return replace(
            result,
            has_history=True,
            pairs=self._pairs(_pair_counts(now), exposure),
            terms=self._terms(sample["hits"]["hits"], exposure),
        )

    def _pairs(self, recent: dict[tuple[str, str], int], exposure: Exposure) -> tuple[RisingPair, ...]:
        candidates = [pair for pair, count in recent.items() if count >= self.options.rising_min_stories]
        if not candidates:
            return ()
        topics, towns = (sorted(set(names)) for names in zip(*candidates, strict=True))
        inner = {"terms": {"field": "municipalities", "size": len(towns), "include": towns}, "aggs": _STORIES}
        outer = {
            "terms": {"field": "topics", "size": len(topics), "include": topics},
            "aggs": {"towns": inner},
        }
        query = self._baseline({"terms": {"topics": topics}}, {"terms": {"municipalities": towns}})
        baseline = _pair_counts(self._ask(_counting(query, {"topics": outer}))[0]["aggregations"])
        counted = [(pair, recent[pair], baseline.get(pair, 0)) for pair in candidates]
        return tuple(
            RisingPair(topic=topic, municipality=town, stories=count, usual=usual)
            for (topic, town), count, usual in self._most_surprising(counted, exposure, len(recent))
        )

    def _terms(self, headlines: list[Document], exposure: Exposure) -> tuple[RisingTerm, ...]:
        words, examined = candidate_words(self.engine, headlines, self.options.rising_min_stories)
        if not words:
            return ()
        filters = {stem: {"term": {"title": stem}} for stem in words}
        aggregation = {"words": {"filters": {"filters": filters}, "aggs": _STORIES}}
        any_word = {"terms": {"title": list(words)}}
        replies = self._ask(
            *(_counting(q, aggregation) for q in (self._recent(any_word), self._baseline(any_word)))
        )
        recent, baseline = (reply["aggregations"]["words"]["buckets"] for reply in replies)
        counted = [
            (word, recent[s]["stories"]["value"], baseline[s]["stories"]["value"])
            for s, word in words.items()
        ]
        return tuple(
            RisingTerm(word=word, stories=count, usual=usual)
            for word, count, usual in self._most_surprising(counted, exposure, examined)
        )

    def _stories(self, recent: list[Document], previous: list[Document]) -> tuple[RisingStory, ...]:
        ratio = self.options.rising_min_ratio
        usual = previous[_USUAL_STORY_RANK - 1]["doc_count"] if len(previous) >= _USUAL_STORY_RANK else 1
        needed = max(self.options.rising_min_stories, ratio * usual)
        reports = {bucket["key"]: bucket["doc_count"] for bucket in recent if bucket["doc_count"] >= needed}
        if not reports:
            return ()
        sizes = {"sizes": {"terms": {"field": "story_key", "size": len(reports)}}}
        (reply,) = self._ask(_counting(self._previous({"terms": {"story_key": list(reports)}}), sizes))
        earlier = {bucket["key"]: bucket["doc_count"] for bucket in reply["aggregations"]["sizes"]["buckets"]}
        growing = [key for key, count in reports.items() if count >= ratio * earlier.get(key, 0)][
            : self.limit
        ]
        return tuple(
            RisingStory(story=story, reports=reports[key], previous_reports=earlier.get(key, 0))
            for key, story in describe_stories(self.engine, ["articles"], self.scope, growing).items()
        )

    def _most_surprising(
        self, counted: list[tuple[T, int, int]], exposure: Exposure, examined: int
    ) -> list[tuple[T, int, float]]:
        scored = [
            (surprise(now, past, exposure, examined, self.options), key, now, past)
            for key, now, past in counted
        ]
        scored.sort(key=lambda row: -row[0])
        return [
            (key, now, past * exposure.ratio(now, past))
            for score, key, now, past in scored[: self.limit]
            if score
        ]

    def _recent(self, *more: Document) -> Document:
        return self._within(self.since, self.until, more)

    def _previous(self, *more: Document) -> Document:
        return self._within(self.since - self.options.rising_window, self.since, more)

    def _baseline(self, *more: Document) -> Document:
        return self._within(self.since - self.options.rising_baseline, self.since, more)

    def _within(self, since: datetime, until: datetime, more: tuple[Document, ...]) -> Document:
        return {"bool": {"filter": [self.scope, NOT_A_COPY, between(since, until), *more]}}

    def _ask(self, *bodies: Document) -> list[Document]:
        return run_searches(self.engine, ["articles"], bodies)


def _counting(query: Document, aggregations: Document) -> Document:
    return {"size": 0, "track_total_hits": False, "query": query, "aggs": aggregations}


def _pair_counts(aggregations: Document) -> dict[tuple[str, str], int]:
    return {
        (topic["key"], town["key"]): town["stories"]["value"]
        for topic in aggregations["topics"]["buckets"]
        for town in topic["towns"]["buckets"]
    }
