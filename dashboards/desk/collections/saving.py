"""Queues, repeats and withdraws a collection's requests for outside pages and sites."""

from __future__ import annotations

import logging
from dataclasses import replace

from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import Http404, HttpRequest
from django.utils import timezone

from dashboards.desk import audit
from dashboards.desk.availability import reach_engine
from dashboards.desk.collections.addresses import read_address
from dashboards.desk.collections.errors import CollectionError
from dashboards.desk.collections.models import Collection
from dashboards.desk.collections.pages import mark_as_own
from dashboards.desk.collections.upkeep import catch_up
from dashboards.desk.models import User
from ir.engine import ENGINE_ERRORS, Engine, explain
from ir.save_queue import SaveQueue
from ir.saved import SaveRequest, Scope
from ir.urls import url_key

logger = logging.getLogger(__name__)

# Everyone shares the one queue, so no collection may fill it.
MAX_ACTIVE_REQUESTS = 200


def ask_to_save(
    request: HttpRequest, engine: Engine, collection: Collection, address: str, scope: Scope, watched: bool
) -> SaveRequest:
    """Asking again for what is still in the queue changes nothing; for what was served, it starts anew."""
    if watched and scope != "site":
        raise CollectionError("only a site can be watched", "Só um site pode ser acompanhado.")
    url, queue = read_address(address), SaveQueue(engine)
    earlier = catch_up(engine, [collection])
    same = [each for each in earlier if (url_key(each.url), each.scope) == (url_key(url), scope)]
    watched = watched or any(each.watched for each in same)
    if pending := next((each for each in same if each.is_pending), None):
        queue.update(pending.id, watched=watched)
        return replace(pending, watched=watched)
    if sum(each.is_pending or each.watched for each in earlier if each not in same) >= MAX_ACTIVE_REQUESTS:
        raise CollectionError(
            f"the collection already has {MAX_ACTIVE_REQUESTS} requests waiting or watched",
            f"A coleção já tem {MAX_ACTIVE_REQUESTS} pedidos na fila ou acompanhados.",
        )
    asked = SaveRequest(url=url, scope=scope, collection=collection.key, watched=watched)
    mark_as_own(engine, collection)
    queue.add(asked)
    _drop(engine, collection, [each.id for each in same])
    # Without the address: admins read the log, and may not read the collection.
    what = "um site" if scope == "site" else "uma página"
    audit.record(request, "collection.requested", f"Pediu {what} para a coleção “{collection}”")
    return asked


def find_request(engine: Engine, collection: Collection, request_id: str) -> SaveRequest:
    found = SaveQueue(engine).get(request_id)
    if found is None or found.collection != collection.key:
        raise Http404
    return found


def repeat(engine: Engine, asked: SaveRequest) -> None:
    """Sends it to the back of the queue. A site's visit then goes on from what it has."""
    if not asked.is_pending:
        SaveQueue(engine).update(
            asked.id,
            status="queued",
            date_due=timezone.now(),
            date_finished=None,
            attempts=0,
            cause=None,
            detail=None,
        )


def withdraw(engine: Engine, collection: Collection, asked: SaveRequest) -> None:
    """The pages that it has brought stay in the collection."""
    catch_up(engine, [collection])
    _drop(engine, collection, [asked.id])


@receiver(post_save, sender=User)
def _stop_watching_for_the_inactive(instance: User, **_: object) -> None:
    """There may be nobody left to stop these watches. An editor or an heir can start them again."""
    if instance.is_active or not (keys := [each.key for each in Collection.owned_by(instance)]):
        return
    try:
        queue = SaveQueue(reach_engine())
        for asked in queue.of_collections(keys):
            if asked.watched:
                queue.update(asked.id, watched=False)
    except ENGINE_ERRORS as error:
        logger.warning("%s's sites are still watched; save the account again: %s", instance, explain(error))


def _drop(engine: Engine, collection: Collection, request_ids: list[str]) -> None:
    SaveQueue(engine).withdraw(request_ids)
    collection.intakes.filter(request_id__in=request_ids).delete()
