"""Keeps collections in step with what the crawler has saved for them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from django.db import transaction

from dashboards.desk.collections.cases import reports_of_held_cases
from dashboards.desk.collections.models import Collection, Intake, Item
from dashboards.desk.collections.pages import batches, drop_saved_copies, look_up, new_items
from ir.engine import Engine
from ir.save_queue import SaveQueue, delete_documents
from ir.saved import SaveRequest

# A search within a collection names every id, and the engine takes 65,536 terms at most.
MAX_ITEMS = 50_000


def catch_up(engine: Engine, collections: Sequence[Collection]) -> list[SaveRequest]:
    """Takes in the pages that arrived since the last look. Returns the collections' requests."""
    requests = SaveQueue(engine).of_collections([collection.key for collection in collections])
    _take_in(engine, requests, collections)
    return requests


def prefer_articles(engine: Engine, collection: Collection) -> None:
    saved = collection.items.filter(is_saved=True).values_list("article_id", flat=True)
    drop_saved_copies(engine, look_up(engine, "articles", saved))


def discard_unused(engine: Engine, page_ids: Iterable[str]) -> None:
    """Deletes those of the saved pages that no collection holds or is about to."""
    for batch in batches(page_ids):
        requests = SaveQueue(engine).listing(batch)
        waiting = Collection.objects.filter(key__in={request.collection for request in requests})
        _take_in(engine, requests, list(waiting))
        held = Item.objects.filter(article_id__in=batch).values_list("article_id", flat=True)
        delete_documents(engine, "saved", set(batch).difference(held))


def held_ids(engine: Engine) -> frozenset[str]:
    """The pages that a collection holds or has yet to take in from a request, and its cases' reports."""
    # In this order, a page that is taken in meanwhile is seen on one side or the other.
    taken = dict(Intake.objects.values_list("request_id", "taken"))
    arriving = [request.page_ids[taken.get(request.id, 0) :] for request in SaveQueue(engine).every()]
    held = frozenset(Item.objects.values_list("article_id", flat=True).distinct())
    return held.union(*arriving, reports_of_held_cases(engine))


def _take_in(engine: Engine, requests: Sequence[SaveRequest], collections: Sequence[Collection]) -> None:
    by_key = {collection.key: collection for collection in collections}
    taken = dict(Intake.objects.filter(collection__in=collections).values_list("request_id", "taken"))
    for request in requests:
        collection, start = by_key.get(request.collection), taken.get(request.id, 0)
        if collection is None or len(request.page_ids) <= start:
            continue
        ids = request.page_ids[start : start + max(0, MAX_ITEMS - collection.items.count())]
        if not ids:
            continue
        items = new_items(engine, collection, ids, saved=ids)
        with transaction.atomic():
            Intake.objects.get_or_create(request_id=request.id, defaults={"collection": collection})
            # Of two pages loading at once, only one moves the mark.
            if Intake.objects.filter(request_id=request.id, taken=start).update(taken=start + len(ids)):
                Item.objects.bulk_create(items, ignore_conflicts=True)
