"""What is rising: topic and municipality pairs, headline words, and fast-growing stories."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import TypeVar

from ir.article import Document
from ir.engine import Engine
from ir.search.counts import STORY_COUNT
from ir.search.execution import run_searches
from ir.search.filters import IN_TRENDS, NOT_A_COPY, between
from ir.search.headlines import candidate_words, headlines_request
from ir.search.joining import ask_engine
from ir.search.options import SearchOptions
from ir.search.overview import Story, describe_stories
from ir.search.query import build_query
from ir.search.request import SearchRequest
from ir.search.sampling import Sample
from ir.search.surprise import Exposure, surprise

T = TypeVar("T")
_Pair = tuple[str, str]  # a topic and a municipality

# Every day has its big stories. The one at this rank the day before sets the usual size.
_USUAL_STORY_RANK = 3
_STORIES: Document = {"stories": {"cardinality": {"field": "story_key", "precision_threshold": 500}}}
_TOWNS: Document = {"towns": {"terms": {"field": "municipalities", "size": 1000}, "aggs": _STORIES}}
_PAIRS: Document = {"topics": {"terms": {"field": "topics", "size": 200}, "aggs": _TOWNS}}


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
    timeless = replace(request, since=None, until=None, trend_only=True)
    scope = build_query(timeless, now, zone=options.zone, ranked=False, may_join=ask_engine(engine))
    return _Survey(engine, options, scope, since, until, limit).run()


@dataclass(frozen=True)
class _Past:
    exposure: Exposure
    sample: Sample  # of the baseline


@dataclass(frozen=True)
class _Survey:
    engine: Engine
    options: SearchOptions
    scope: Document
    since: datetime
    until: datetime
    limit: int

    def run(self) -> Rising:
        sizes = {"sizes": {"terms": {"field": "story_key", "size": 3 * self.limit + _USUAL_STORY_RANK}}}
        # The baseline starts with the archive, not with the first article that happens to match.
        archive = [IN_TRENDS, between(self.since - self.options.rising_baseline, self.since)]
        oldest = {"query": {"bool": {"filter": archive}}, "size": 1, "sort": {"@timestamp": "asc"}}
        recent, before, previous, headlines, history = self._ask(
            _counting(self._recent(), {"stories": STORY_COUNT} | _PAIRS | sizes),
            {"size": 0, "track_total_hits": True, "query": self._baseline()},
            _counting(self._previous(), sizes),
            headlines_request(self._recent()),
            oldest | {"_source": False, "track_total_hits": False},
        )
        now = recent["aggregations"]
        stories = self._stories(now["sizes"]["buckets"], previous["aggregations"]["sizes"]["buckets"])
        result = Rising(since=self.since, until=self.until, has_history=False, stories=stories)
        first = next((hit["sort"][0] for hit in history["hits"]["hits"]), None)
        history_seconds = self.since.timestamp() - first / 1000 if first is not None else 0
        window_seconds = self.options.rising_window.total_seconds()
        if history_seconds < 0.9 * window_seconds:
            return result
        sample = Sample.among(before["hits"]["total"]["value"])
        (sampled,) = self._ask(_counting(self._baseline(sample.filter), {"stories": STORY_COUNT}))
        past_stories = sample.step * sampled["aggregations"]["stories"]["value"]
        past = _Past(
            Exposure(window_seconds / history_seconds, now["stories"]["value"], past_stories), sample
        )
        return replace(
            result,
            has_history=True,
            pairs=self._pairs(_pair_counts(now), past),
            terms=self._terms(headlines["hits"]["hits"], past),
        )

    def _pairs(self, recent: dict[_Pair, int], past: _Past) -> tuple[RisingPair, ...]:
        def count(pairs: list[_Pair], within: Document) -> dict[_Pair, int]:
            towns: dict[str, list[str]] = defaultdict(list)
            for topic, town in pairs:
                towns[topic].append(town)
            wanted = [
                {"bool": {"filter": [{"term": {"topics": topic}}, {"terms": {"municipalities": names}}]}}
                for topic, names in towns.items()
            ]
            query = {"bool": {"filter": [within, {"bool": {"should": wanted}}]}}
            return _pair_counts(self._ask(_counting(query, _PAIRS))[0]["aggregations"])

        return tuple(
            RisingPair(topic=topic, municipality=town, stories=stories, usual=usual)
            for (topic, town), stories, usual in self._most_surprising(recent, count, past, len(recent))
        )

    def _terms(self, headlines: list[Document], past: _Past) -> tuple[RisingTerm, ...]:
        def count(stems: list[str], within: Document) -> dict[str, int]:
            filters = {stem: {"term": {"title": stem}} for stem in stems}
            query = {"bool": {"filter": [within, {"terms": {"title": stems}}]}}
            (reply,) = self._ask(
                _counting(query, {"words": {"filters": {"filters": filters}, "aggs": _STORIES}})
            )
            return {
                stem: reply["aggregations"]["words"]["buckets"][stem]["stories"]["value"] for stem in stems
            }

        words, examined = candidate_words(self.engine, headlines, self.options.rising_min_stories)
        recent = count(list(words), self._recent()) if words else {}
        return tuple(
            RisingTerm(word=words[stem], stories=stories, usual=usual)
            for stem, stories, usual in self._most_surprising(recent, count, past, examined)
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
        self,
        recent: dict[T, int],
        count: Callable[[list[T], Document], dict[T, int]],
        past: _Past,
        examined: int,
    ) -> list[tuple[T, int, float]]:
        """With their stories and usual levels. A sample only rules out; the rest are counted in full."""

        def score(key: T, before: int) -> float:
            return surprise(recent[key], before, past.exposure, examined, self.options)

        keys = [key for key in recent if score(key, 0)]
        if keys and not past.sample.is_whole:
            sampled = count(keys, self._baseline(past.sample.filter))
            keys = [key for key in keys if score(key, past.sample.at_least(sampled.get(key, 0)))]
        before = Counter(count(keys, self._baseline()) if keys else {})
        scores = {key: score(key, before[key]) for key in keys}
        return [
            (key, recent[key], before[key] * past.exposure.ratio(recent[key], before[key]))
            for key in sorted(keys, key=lambda key: -scores[key])[: self.limit]
            if scores[key]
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


def _pair_counts(aggregations: Document) -> dict[_Pair, int]:
    return {
        (topic["key"], town["key"]): town["stories"]["value"]
        for topic in aggregations["topics"]["buckets"]
        for town in topic["towns"]["buckets"]
    }
