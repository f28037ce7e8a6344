"""Adds, moves and removes a collection's items."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet

from dashboards.desk.collections.errors import CollectionError
from dashboards.desk.collections.models import Collection, Item
from dashboards.desk.collections.pages import batches, new_items
from dashboards.desk.collections.upkeep import MAX_ITEMS, catch_up, discard_unused
from dashboards.desk.models import User
from dashboards.desk.runtime import current
from ir.engine import Engine
from ir.save_queue import SaveQueue
from ir.saved import site_name
from ir.search.request import SearchRequest
from ir.search.results import ranked_ids

MAX_ADDED_AT_ONCE = 10_000
PAGE_ID = re.compile(r"[\w-]{1,64}", re.ASCII)


def add_pages(engine: Engine, collection: Collection, ids: Sequence[str], by: User | None = None) -> int:
    """How many were new. A saved page must be in a collection that `by`, or else the owner, may read."""
    ids = list(filter(PAGE_ID.fullmatch, ids))
    visible = Collection.visible_to(by or collection.owner)
    readable = Item.objects.filter(is_saved=True, collection__in=visible)
    saved = [
        key
        for batch in batches(ids)
        for key in readable.filter(article_id__in=batch).values_list("article_id", flat=True)
    ]
    return _insert(collection, new_items(engine, collection, ids, saved))


def first_results(engine: Engine, request: SearchRequest, now: datetime, limit: int) -> list[str]:
    """The ids of the results that the search page lists first."""
    first = replace(request, offset=0, limit=max(0, min(limit, MAX_ADDED_AT_ONCE)))
    return ranked_ids(engine, first, current().search, now)


def move_items(origin: Collection, target: Collection, ids: Sequence[str]) -> int:
    if origin == target:
        return 0
    items = origin.items.filter(article_id__in=ids)
    with transaction.atomic():
        _insert(
            target,
            (Item(collection=target, **row) for row in items.values("article_id", "source", "is_saved")),
        )
        return items.delete()[0]


def remove_items(engine: Engine, items: QuerySet[Item]) -> int:
    saved = list(items.filter(is_saved=True).values_list("article_id", flat=True))
    removed, _ = items.delete()
    discard_unused(engine, saved)
    return removed


def remove_source(engine: Engine, collection: Collection, source: str) -> int:
    """Its requests go too: one that is running or watched would bring the source back."""
    requests = catch_up(engine, [collection])
    items = collection.items.filter(source=source)
    ids = set(items.values_list("article_id", flat=True))
    ended = [r.id for r in requests if site_name(r.url) == source or not ids.isdisjoint(r.page_ids)]
    SaveQueue(engine).withdraw(ended)
    collection.intakes.filter(request_id__in=ended).delete()
    return remove_items(engine, items)


def _insert(collection: Collection, items: Iterable[Item]) -> int:
    held = set(collection.items.values_list("article_id", flat=True))
    fresh = [item for item in items if item.article_id not in held]
    if len(held) + len(fresh) > MAX_ITEMS:
        raise CollectionError(
            f"a collection holds at most {MAX_ITEMS} pages; nothing was added",
            f"Uma coleção comporta até {MAX_ITEMS // 1000} mil páginas. Nada foi adicionado.",
        )
    Item.objects.bulk_create(fresh, ignore_conflicts=True)
    return len(fresh)
