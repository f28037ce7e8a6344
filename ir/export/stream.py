"""A search as a file."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import UTC, datetime

from ir.article import Document
from ir.engine import Engine
from ir.export.formats import FORMATS
from ir.export.selection import matching_documents
from ir.search.options import SearchOptions
from ir.search.query import build_query
from ir.search.request import SearchRequest


def export_chunks(
    engine: Engine, request: SearchRequest, format_name: str, options: SearchOptions
) -> Iterator[bytes]:
    return FORMATS[format_name].chunks(export_documents(engine, request, options))


def export_documents(engine: Engine, request: SearchRequest, options: SearchOptions) -> Iterator[Document]:
    """Every match, newest first, whatever the request's paging, order and folding.

    A bad query or an absent engine raises here, before the first one is asked for.
    """
    query = build_query(request, datetime.now(UTC), zone=options.zone, ranked=False)
    return matching_documents(engine, query, request.kinds)
