"""Articles into an index, with the reason for each that the engine did not take."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from elasticsearch import helpers

from ir.article import Article, Document
from ir.engine import Engine

# The engine gives a request one thread for each shard, so a large batch goes in parts, side by side.
PART_ARTICLES = 50
_PARTS_AT_ONCE = 2
_MAX_REQUEST_BYTES = 10 * 1024 * 1024
_BAD_DOCUMENT_STATUS = 400


@dataclass(frozen=True, slots=True)
class Refusal:
    reason: str
    is_final: bool  # the article is at fault, and would be refused again


def store(engine: Engine, kind: str, articles: Sequence[Article], refresh: bool) -> dict[str, Refusal]:
    """In one request, size permitting. The refusals are by article id."""
    alias = engine.alias(kind)
    actions = ({"_index": alias, "_id": _key(kind, a), "_source": a.to_document()} for a in articles)
    replies: Iterable[tuple[bool, Document]] = helpers.streaming_bulk(
        engine.client,
        actions,
        max_chunk_bytes=_MAX_REQUEST_BYTES,
        raise_on_error=False,
        refresh=refresh,
        # A plain write to a wiped engine would create an index with guessed mappings.
        require_alias=True,
    )
    return {
        article.id: _refusal(reply["index"])
        for article, (accepted, reply) in zip(articles, replies, strict=True)
        if not accepted
    }


def store_parts(
    engine: Engine, kind: str, parts: Iterable[Sequence[Article]], refresh: bool
) -> dict[str, Refusal]:
    """Each part is sent while the next is being made."""
    pool = ThreadPoolExecutor(_PARTS_AT_ONCE)
    try:
        sent = [pool.submit(store, engine, kind, part, refresh=False) for part in parts]
        refusals = {key: refusal for future in sent for key, refusal in future.result().items()}
    finally:
        pool.shutdown(cancel_futures=True)
    if refresh:
        make_searchable(engine, kind)
    return refusals


def make_searchable(engine: Engine, kind: str) -> None:
    # An index that is closed or gone has already refused its articles.
    engine.client.indices.refresh(index=engine.alias(kind), ignore_unavailable=True)


def in_parts(articles: Sequence[Article]) -> list[Sequence[Article]]:
    return [articles[start : start + PART_ARTICLES] for start in range(0, len(articles), PART_ARTICLES)]


def reason_of(error: Document | str) -> str:
    return error if isinstance(error, str) else f"{error.get('type')}: {error.get('reason')}"[:500]


def _key(kind: str, article: Article) -> str:
    return f"{article.id}-{article.version}" if kind == "versions" else article.id


def _refusal(item: Document) -> Refusal:
    reason = reason_of(item.get("error", {}))
    return Refusal(reason, item.get("status") == _BAD_DOCUMENT_STATUS and "index_closed" not in reason)
