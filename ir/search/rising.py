"""What is rising: topic and municipality pairs, headline words, and fast-growing stories."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Generic, TypeVar

from ir.article import Document
from ir.engine import Engine
from ir.search.counts import STORY_COUNT, counting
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
from ir.search.tallies import BY_PAIR, Pair, any_pair, any_word, by_word, read_pairs, read_words

T = TypeVar("T")

# Every day has its big stories. The one at this rank the day before sets the usual size.
_USUAL_STORY_RANK = 3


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
class _Contest(Generic[T]):
    """The stories of each pair, or of each word, in the window and in the baseline."""

    recent: Mapping[T, int]
    before: Counter[T]
    exposure: Exposure
    examined: int
    options: SearchOptions

    def possible(self, sample: Sample) -> _Contest[T]:
        """Without those that are plainly steady, when `before` was counted in this sample."""
        kept = [key for key in self.recent if self._score(key, sample.at_least(self.before[key]))]
        return replace(self, recent={key: self.recent[key] for key in kept})

    def most_surprising(self, limit: int) -> list[tuple[T, int, float]]:
        """With their stories and their usual levels."""
        scores = {key: score for key in self.recent if (score := self._score(key, self.before[key]))}
        best = sorted(scores, key=lambda key: -scores[key])[:limit]
        counted = ((key, self.recent[key], self.before[key]) for key in best)
        return [(key, now, past * self.exposure.ratio(now, past)) for key, now, past in counted]

    def _score(self, key: T, before: int) -> float:
        return surprise(self.recent[key], before, self.exposure, self.examined, self.options)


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
            counting(self._recent(), {"stories": STORY_COUNT} | BY_PAIR | sizes),
            {"size": 0, "track_total_hits": True, "query": self._baseline()},
            counting(self._previous(), sizes),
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
        words, examined = candidate_words(
            self.engine, headlines["hits"]["hits"], self.options.rising_min_stories
        )
        sample = Sample.among(before["hits"]["total"]["value"])
        worded, past = self._ask(
            counting(self._recent(any_word(words)), by_word(words)),
            counting(self._baseline(sample.filter), {"stories": STORY_COUNT} | BY_PAIR | by_word(words)),
        )
        past_stories = sample.step * past["aggregations"]["stories"]["value"]
        exposure = Exposure(window_seconds / history_seconds, now["stories"]["value"], past_stories)
        pair_counts = read_pairs(recent)
        pairs = _Contest(pair_counts, read_pairs(past), exposure, len(pair_counts), self.options)
        terms = _Contest(read_words(worded), read_words(past), exposure, examined, self.options)
        if not sample.is_whole:
            pairs, terms = self._in_full(pairs.possible(sample), terms.possible(sample))
        return replace(
            result,
            has_history=True,
            pairs=tuple(
                RisingPair(topic=topic, municipality=town, stories=count, usual=usual)
                for (topic, town), count, usual in pairs.most_surprising(self.limit)
            ),
            terms=tuple(
                RisingTerm(word=words[stem], stories=count, usual=usual)
                for stem, count, usual in terms.most_surprising(self.limit)
            ),
        )

    def _in_full(self, pairs: _Contest[Pair], terms: _Contest[str]) -> tuple[_Contest[Pair], _Contest[str]]:
        paired, worded = self._ask(
            counting(self._baseline(any_pair(pairs.recent)), BY_PAIR),
            counting(self._baseline(any_word(terms.recent)), by_word(terms.recent)),
        )
        return replace(pairs, before=read_pairs(paired)), replace(terms, before=read_words(worded))

    def _stories(self, recent: list[Document], previous: list[Document]) -> tuple[RisingStory, ...]:
        ratio = self.options.rising_min_ratio
        usual = previous[_USUAL_STORY_RANK - 1]["doc_count"] if len(previous) >= _USUAL_STORY_RANK else 1
        needed = max(self.options.rising_min_stories, ratio * usual)
        reports = {bucket["key"]: bucket["doc_count"] for bucket in recent if bucket["doc_count"] >= needed}
        if not reports:
            return ()
        sizes = {"sizes": {"terms": {"field": "story_key", "size": len(reports)}}}
        (reply,) = self._ask(counting(self._previous({"terms": {"story_key": list(reports)}}), sizes))
        earlier = {bucket["key"]: bucket["doc_count"] for bucket in reply["aggregations"]["sizes"]["buckets"]}
        growing = [key for key, count in reports.items() if count >= ratio * earlier.get(key, 0)][
            : self.limit
        ]
        return tuple(
            RisingStory(story=story, reports=reports[key], previous_reports=earlier.get(key, 0))
            for key, story in describe_stories(self.engine, ["articles"], self.scope, growing).items()
        )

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
