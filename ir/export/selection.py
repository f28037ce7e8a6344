"""Every article that matches a query, a page at a time."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ir.article import Document
from ir.engine import Engine

_PAGE_SIZE = 500
# A long export should outlast a busy spell of the engine, as it cannot be resumed.
_PAGE_TIMEOUT_SECONDS = 180


def matching_documents(
    engine: Engine, query: Document, kinds: Sequence[str] = ("articles",)
) -> Iterator[Document]:
    """Newest first. The first page is fetched at once, so that a failure comes before any output.

    The engine keeps nothing between pages, so the reader may be as slow as it likes, or leave.
    """
    client = engine.client.options(request_timeout=_PAGE_TIMEOUT_SECONDS)
    index = [engine.alias(kind) for kind in kinds]
    body = {
        "query": {"bool": {"filter": query}},
        "sort": [{"@timestamp": "desc"}, {"id": "asc"}],
        "size": _PAGE_SIZE,
        "track_total_hits": False,
    }

    def page(after: Document) -> list[Document]:
        reply = client.search(index=index, body=body | after, allow_partial_search_results=False)
        return list(reply["hits"]["hits"])

    def documents(hits: list[Document]) -> Iterator[Document]:
        while hits:
            yield from (hit["_source"] for hit in hits)
            hits = page({"search_after": hits[-1]["sort"]}) if len(hits) == _PAGE_SIZE else []

    return documents(page({}))
