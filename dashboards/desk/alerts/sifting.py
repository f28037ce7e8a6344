"""Many queries against a few articles, in one request."""

from __future__ import annotations

from collections.abc import Sequence

from dashboards.desk.alerts.stories import slices
from ir.article import Document
from ir.engine import Engine
from ir.search.errors import QueryError
from ir.search.execution import run_searches

_QUERIES_PER_SEARCH = 100
# Both engines refuse an answer of more than 65,535 buckets.
_MAX_BUCKETS = 60_000


def sift(engine: Engine, queries: Sequence[Document], ids: Sequence[str]) -> list[set[str] | QueryError]:
    """For each query, the ids that match it, or why the engine will not run it."""
    groups = slices(queries, max(1, min(_QUERIES_PER_SEARCH, _MAX_BUCKETS // (len(ids) + 1))))
    try:
        replies = run_searches(engine, ["articles"], [_body(group, ids) for group in groups])
    except QueryError as error:
        if len(queries) == 1:
            return [error]
        half = len(queries) // 2
        return sift(engine, queries[:half], ids) + sift(engine, queries[half:], ids)
    return [
        {article["key"] for article in query["articles"]["buckets"]}
        for reply in replies
        for query in reply["aggregations"]["queries"]["buckets"]
    ]


def _body(queries: Sequence[Document], ids: Sequence[str]) -> Document:
    # Without the hint, the engine would number every id in the archive after each write.
    articles = {"terms": {"field": "id", "size": len(ids), "execution_hint": "map"}}
    return {
        "size": 0,
        "query": {"terms": {"id": list(ids)}},
        "aggs": {"queries": {"filters": {"filters": list(queries)}, "aggs": {"articles": articles}}},
    }
