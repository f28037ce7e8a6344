"""Looks pages up by id in the two indices that a collection draws on."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from elasticsearch import helpers

from dashboards.desk.collections.models import MAX_SOURCE_CHARS, Collection, Item
from ir.article import Document
from ir.batching import batched
from ir.engine import Engine
from ir.save_queue import delete_documents
from ir.saved import keeper_mark

T = TypeVar("T")

KINDS = ("articles", "saved")
# Within both the engine's window of hits and SQLite's limit of parameters.
_BATCH = 5000


def batches(values: Iterable[T]) -> Iterator[list[T]]:
    return batched(values, _BATCH)


def look_up(
    engine: Engine, kind: str, ids: Iterable[str], fields: Sequence[str] = (), within: Document | None = None
) -> dict[str, Document]:
    """The named fields of those pages that exist, and that match `within` if it is given."""
    found: dict[str, Document] = {}
    for batch in batches(ids):
        query = {"bool": {"filter": [{"ids": {"values": batch}}, *([within] if within else [])]}}
        body = {"query": query, "size": len(batch), "_source": list(fields) or False}
        hits = engine.client.search(index=engine.alias(kind), body=body)["hits"]["hits"]
        found |= {hit["_id"]: hit.get("_source", {}) for hit in hits}
    return found


def absent(engine: Engine, ids: Iterable[str]) -> set[str]:
    """Those that are in neither index. Nearly always there are none, which counting shows at less cost."""
    missing: set[str] = set()
    for batch in batches(ids):
        body = {"query": {"ids": {"values": batch}}}
        if sum(engine.client.count(index=engine.alias(kind), body=body)["count"] for kind in KINDS) != len(
            batch
        ):
            missing |= set(batch).difference(*(look_up(engine, kind, batch) for kind in KINDS))
    return missing


def drop_saved_copies(engine: Engine, article_ids: Iterable[str]) -> None:
    """A saved page that the sweep has since collected would be listed twice; the article replaces it."""
    for batch in batches(article_ids):
        delete_documents(engine, "saved", batch)
        Item.objects.filter(article_id__in=batch).update(is_saved=False)


def mark_as_own(engine: Engine, collection: Collection) -> None:
    """Lets the crawler know the saved pages that came by a move or from another collection."""
    mark = keeper_mark(collection.key)
    held = collection.items.filter(is_saved=True).values_list("article_id", flat=True)
    unmarked = look_up(
        engine, "saved", held, ["aliases"], {"bool": {"must_not": {"term": {"aliases": mark}}}}
    )
    changes = (
        {"_op_type": "update", "_id": key, "doc": {"aliases": [*page.get("aliases", ()), mark]}}
        for key, page in unmarked.items()
    )
    helpers.bulk(engine.client, changes, index=engine.alias("saved"), refresh=True, ignore_status=(404, 409))


def new_items(engine: Engine, collection: Collection, ids: Iterable[str], saved: Iterable[str]) -> list[Item]:
    """Unsaved items for the articles among `ids`, and for the saved pages among `saved`."""
    articles = look_up(engine, "articles", ids, ["portal"])
    drop_saved_copies(engine, look_up(engine, "saved", articles))
    pages = look_up(engine, "saved", set(saved) - articles.keys(), ["portal"])
    return [
        Item(
            collection=collection,
            article_id=key,
            source=page["portal"].replace("\0", "")[:MAX_SOURCE_CHARS],
            is_saved=key in pages,
        )
        for key, page in (articles | pages).items()
    ]
