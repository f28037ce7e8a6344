"""The panorama: a period's figures, its articles over time and by facet, and its biggest stories."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial

from ir.article import Article, Document
from ir.engine import Engine
from ir.search import counts
from ir.search.counts import Count, Histogram
from ir.search.execution import run_searches
from ir.search.filters import UNDATED_BACKFILL
from ir.search.histogram import Timeline
from ir.search.joining import ask_engine
from ir.search.options import SearchOptions
from ir.search.query import build_query
from ir.search.request import SearchRequest
from ir.search.sampling import Sample

# The engine holds a counter for every story that it ranks. Beyond this many articles a sample proposes the
# candidates, which are then counted in full.
_COUNTED_IN_FULL = 400_000
_SAMPLED_SHARE = 0.15  # of that many, or a sixteenth of all if that is more
_CANDIDATES = 500


@dataclass(frozen=True, kw_only=True)
class Story:
    story_id: str
    article: Article  # its first report among those that match
    articles: int
    portals: int
    latest: datetime


@dataclass(frozen=True, kw_only=True)
class Overview:
    articles: int
    stories: int  # an estimate beyond 3,000
    security: int
    previous_articles: int | None  # in the period of the same length just before, when there is a period
    portals: tuple[Count, ...]
    topics: tuple[Count, ...]
    municipalities: tuple[Count, ...]
    histogram: Histogram
    biggest_stories: tuple[Story, ...]  # of two articles or more
    undated: int = 0  # the matching backfill that has no date, and so counts in nothing above


def overview(
    engine: Engine,
    request: SearchRequest,
    options: SearchOptions,
    now: datetime | None = None,
    stories: int = 8,
) -> Overview:
    """Undated backfill counts in none of it."""
    now = now or datetime.now(UTC)
    query_of = partial(build_query, now=now, zone=options.zone, ranked=False, may_join=ask_engine(engine))
    undated = {"bool": {"filter": [UNDATED_BACKFILL, query_of(replace(request, trend_only=False))]}}
    request = replace(request, trend_only=True)
    query = query_of(request)
    timeline = Timeline(request, query, now, options.zone)
    figures = {"security": {"filter": {"term": {"security": True}}}}
    bodies: list[Document] = [
        {"size": 0, "track_total_hits": True, "query": query, "aggs": counts.facet_aggregations() | figures},
        timeline.body(),
        {"size": 0, "track_total_hits": True, "query": undated},
    ]
    if request.since:
        length = max(request.since, min(request.until or now, now)) - request.since
        earlier = replace(request, since=request.since - length, until=request.since)
        bodies.append({"size": 0, "track_total_hits": True, "query": query_of(earlier)})
    counted, bars, left_out, *previous = run_searches(engine, request.kinds, bodies)
    facets = counts.read_facets(counted["aggregations"])
    total = counted["hits"]["total"]["value"]
    keys = _biggest(engine, request.kinds, query, total, stories)
    return Overview(
        articles=total,
        stories=_count_stories(engine, request.kinds, query, total),
        security=counted["aggregations"]["security"]["doc_count"],
        previous_articles=previous[0]["hits"]["total"]["value"] if previous else None,
        portals=facets["portals"],
        topics=facets["topics"],
        municipalities=facets["municipalities"],
        histogram=timeline.read(engine, bars),
        biggest_stories=tuple(describe_stories(engine, request.kinds, query, keys).values()),
        undated=left_out["hits"]["total"]["value"],
    )


def _count_stories(engine: Engine, kinds: Sequence[str], query: Document, total: int) -> int:
    sample = Sample.among(total)
    sampled = {"bool": {"filter": [query, sample.filter]}}
    (reply,) = run_searches(engine, kinds, [counts.counting(sampled, {"stories": counts.STORY_COUNT})])
    return min(total, sample.step * int(reply["aggregations"]["stories"]["value"]))


def _biggest(engine: Engine, kinds: Sequence[str], query: Document, total: int, count: int) -> list[int]:
    def largest(size: int, *narrowing: Document) -> list[int]:
        terms = {"field": "story_key", "size": size, "shard_size": max(size, _CANDIDATES), "min_doc_count": 2}
        narrowed = {"bool": {"filter": [query, *narrowing]}}
        (reply,) = run_searches(engine, kinds, [counts.counting(narrowed, {"largest": {"terms": terms}})])
        return [bucket["key"] for bucket in reply["aggregations"]["largest"]["buckets"]]

    if total <= _COUNTED_IN_FULL:
        return largest(count)
    # Ids are hexadecimal hashes, so those with a given first digit are a fair sixteenth.
    digits = "0123456789abcdef"[: max(1, int(16 * _SAMPLED_SHARE * _COUNTED_IN_FULL / total))]
    sample = {"bool": {"should": [{"prefix": {"id": digit}} for digit in digits]}}
    return largest(count, {"terms": {"story_key": largest(_CANDIDATES, sample)}})


def describe_stories(
    engine: Engine, kinds: Sequence[str], query: Document, keys: list[int]
) -> dict[int, Story]:
    """The stories with these keys, in their order, counting the articles that match the query."""
    if not keys:
        return {}
    details = {
        "first": {"top_hits": {"size": 1, "sort": [{"@timestamp": "asc"}, {"date_download": "asc"}]}},
        "portals": {"cardinality": {"field": "portal"}},
        "latest": {"max": {"field": "@timestamp"}},
    }
    body = {
        "size": 0,
        "query": {"bool": {"filter": [query, {"terms": {"story_key": keys}}]}},
        "aggs": {"stories": {"terms": {"field": "story_key", "size": len(keys)}, "aggs": details}},
    }
    (reply,) = run_searches(engine, kinds, [body])
    found = {bucket["key"]: _story(bucket) for bucket in reply["aggregations"]["stories"]["buckets"]}
    return {key: found[key] for key in keys if key in found}


def _story(bucket: Document) -> Story:
    article = Article.from_document(bucket["first"]["hits"]["hits"][0]["_source"])
    return Story(
        story_id=article.story_id or article.id,
        article=article,
        articles=bucket["doc_count"],
        portals=bucket["portals"]["value"],
        latest=datetime.fromtimestamp(bucket["latest"]["value"] / 1000, UTC),
    )
