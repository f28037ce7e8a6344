"""Every article that matches a query, a page at a time."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from ir.article import Document
from ir.engine import Engine

# A long export should outlast a busy spell of the engine, as it cannot be resumed.
_PAGE_TIMEOUT_SECONDS = 180


def matching_documents(
    engine: Engine, query: Document, kinds: Sequence[str] = ("articles",)
) -> Iterator[Document]:
    """Newest first. The first page is fetched at once, so that a failure comes before any output.

    The engine keeps nothing between pages, so the reader may be as slow as it likes, or leave.
    """
    patient = replace(engine, client=engine.client.options(request_timeout=_PAGE_TIMEOUT_SECONDS))
    documents = patient.every(kinds, query, order=[{"@timestamp": "desc"}])
    return chain(list(islice(documents, 1)), documents)
