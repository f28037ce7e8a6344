"""One page of results, with its highlights, facets and histogram.

Ranking and counting are separate searches: the ranking can then skip what cannot reach the page, and the
counting computes no scores.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from itertools import chain, islice

from ir.article import Article, Document
from ir.engine import Engine
from ir.search import counts
from ir.search.counts import Count, Histogram
from ir.search.errors import QueryError
from ir.search.execution import SearchFailedError, run_searches
from ir.search.highlights import Passage, highlight_request, marked_title, snippets
from ir.search.histogram import Timeline
from ir.search.joining import ask_engine
from ir.search.options import SearchOptions
from ir.search.query import build_query
from ir.search.ranking import Ranking
from ir.search.request import SearchRequest
from ir.search.syntax import parse, wanted_words

MAX_RESULTS = 10_000
# Folding reads this many hits for each story wanted, and more when they fall short.
_FOLDING_FACTOR = 4


@dataclass(frozen=True, kw_only=True)
class Hit:
    article: Article
    score: float | None
    title: Passage
    snippets: tuple[Passage, ...]
    kind: str = "articles"
    story_size: int = 1  # the story's articles, matching or not; counted only when collapsing


@dataclass(frozen=True, kw_only=True)
class Results:
    total: int  # matching articles
    stories: int | None  # their stories, when collapsing; an estimate beyond 3,000
    hits: tuple[Hit, ...]
    has_more: bool
    facets: Mapping[str, tuple[Count, ...]] = field(default_factory=dict)  # by `counts.FACET_FIELDS`
    histogram: Histogram | None = None


def search(
    engine: Engine, request: SearchRequest, options: SearchOptions, now: datetime | None = None
) -> Results:
    now = now or datetime.now(UTC)
    end = request.offset + request.limit
    if end > MAX_RESULTS:
        raise QueryError("too_far", detail=MAX_RESULTS)
    query_of = partial(build_query, now=now, zone=options.zone, may_join=ask_engine(engine))
    ranking = _ranking(request, query_of, now)
    matching = ranking.matching
    size = (end + 1) * (_FOLDING_FACTOR if request.collapse else 1)
    aggregations = counts.facet_aggregations() if request.facets else {}
    if request.collapse:
        aggregations["stories"] = counts.STORY_COUNT
    bodies = [{"query": matching, "size": 0, "track_total_hits": True, "aggs": aggregations}]
    timeline = Timeline(request, matching, now, options.zone)
    if request.histogram:
        bodies.append(timeline.body())
    ask = partial(run_searches, engine, request.kinds)
    replies = ask([*(ranked := ranking.bodies(size)), *bodies])
    counted, *bars = replies[len(ranked) :]

    found = _first(request, ranking.batches(ask, size, replies[: len(ranked)]), end + 1)
    highlighted = None
    if request.highlight and _has_words(request):
        words = SearchRequest(
            text=request.text, any_word=request.any_word, expansion=request.expansion, regions=request.regions
        )
        highlighted = query_of(words, ranked=False)
    return Results(
        total=counted["hits"]["total"]["value"],
        stories=counted["aggregations"]["stories"]["value"] if request.collapse else None,
        hits=_hits(engine, request, found[request.offset : end], highlighted),
        has_more=len(found) > end,
        facets=counts.read_facets(counted["aggregations"]) if request.facets else {},
        histogram=timeline.read(engine, bars[0]) if bars else None,
    )


def ranked_ids(engine: Engine, request: SearchRequest, options: SearchOptions, now: datetime) -> list[str]:
    """The ids of the hits that `search` gives, without fetching their articles."""
    end, ask = min(request.offset + request.limit, MAX_RESULTS), partial(run_searches, engine, request.kinds)
    ranking = _ranking(
        request, partial(build_query, now=now, zone=options.zone, may_join=ask_engine(engine)), now
    )
    size = (end + 1) * (_FOLDING_FACTOR if request.collapse else 1)
    found = _first(request, ranking.batches(ask, size, ask(ranking.bodies(size))), end + 1)
    return [hit["fields"]["id"][0] for hit in found[request.offset : end]]


def _ranking(request: SearchRequest, query_of: Callable[..., Document], now: datetime) -> Ranking:
    matching = query_of(request, ranked=False)
    scoring = query_of(request) if request.sort == "relevance" and _has_words(request) else None
    return Ranking(request, matching, scoring, now)


def _has_words(request: SearchRequest) -> bool:
    return bool(request.expansion or wanted_words(parse(request.text, request.regions)))


def _first(request: SearchRequest, batches: Iterable[list[Document]], wanted: int) -> list[Document]:
    return (
        _folded(batches, wanted) if request.collapse else list(islice(chain.from_iterable(batches), wanted))
    )


def _folded(batches: Iterable[list[Document]], wanted: int) -> list[Document]:
    """Each story's first hit, or the article that it copies. The engine's collapsing scores every match."""
    first: dict[int, Document] = {}
    for batch in batches:
        for hit in batch:
            shown = first.setdefault(_story(hit), hit)
            if shown["fields"].get("copy_of") == hit["fields"]["id"]:
                first[_story(hit)] = hit
        if len(first) >= wanted:
            break
    return list(first.values())


def _story(hit: Document) -> int:
    return int(hit["fields"]["story_key"][0])


def _hits(
    engine: Engine, request: SearchRequest, page: list[Document], query: Document | None
) -> tuple[Hit, ...]:
    if not page:
        return ()
    plain: Document = {
        "query": {"terms": {"id": [hit["fields"]["id"][0] for hit in page]}},
        "size": min(MAX_RESULTS, len(page) * len(request.kinds)),
    }
    sizes = []
    if request.collapse:
        stories = {"terms": {"story_key": list(map(_story, page))}}
        sizes = [
            {"size": 0, "query": stories, "aggs": {"n": {"terms": {"field": "story_key", "size": len(page)}}}}
        ]
    try:
        fetch = plain | {"highlight": highlight_request(query)} if query else plain
        fetched, *sized = run_searches(engine, request.kinds, [fetch, *sizes])
    except SearchFailedError:  # the engine refuses to highlight a text of over a million characters
        fetched, *sized = run_searches(engine, request.kinds, [plain, *sizes])
    documents = {(hit["_index"], hit["_source"]["id"]): hit for hit in fetched["hits"]["hits"]}
    story_sizes = {b["key"]: b["doc_count"] for reply in sized for b in reply["aggregations"]["n"]["buckets"]}
    by_id = {key: document for (_, key), document in documents.items()}  # should a reindex swap indices now
    hits = []
    for hit in page:
        key = hit["fields"]["id"][0]
        if document := documents.get((hit["_index"], key)) or by_id.get(key):
            article, marks = Article.from_document(document["_source"]), document.get("highlight", {})
            hits.append(
                Hit(
                    article=article,
                    score=hit.get("_score"),
                    title=marked_title(article, marks),
                    snippets=snippets(article, marks),
                    kind=next(k for k in request.kinds if document["_index"].startswith(engine.alias(k))),
                    story_size=story_sizes.get(_story(hit), 1),
                )
            )
    return tuple(hits)
