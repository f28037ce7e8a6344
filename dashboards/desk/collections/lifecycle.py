"""Creates, renames, shares and deletes collections, for the pages and the API alike."""

from __future__ import annotations

import unicodedata

from django.http import HttpRequest

from dashboards.desk import audit
from dashboards.desk.access import user_of
from dashboards.desk.collections.errors import CollectionError
from dashboards.desk.collections.models import MAX_NAME_CHARS, Collection
from dashboards.desk.collections.upkeep import discard_unused
from dashboards.desk.models import User
from ir.engine import Engine
from ir.save_queue import SaveQueue


def create(request: HttpRequest, name: str) -> Collection:
    owner = user_of(request)
    collection, _ = Collection.objects.get_or_create(owner=owner, name=_free_name(owner, name))
    audit.record(request, "collection.created", f"Criou a coleção “{collection}”")
    return collection


def rename(request: HttpRequest, collection: Collection, name: str) -> None:
    before, collection.name = collection.name, _free_name(collection.owner, name, collection)
    if collection.name != before:
        collection.save(update_fields=["name"])
        audit.record(request, "collection.renamed", f"Renomeou a coleção “{before}” para “{collection}”")


def share(request: HttpRequest, collection: Collection, is_shared: bool) -> None:
    if collection.is_shared != is_shared:
        collection.is_shared = is_shared
        collection.save(update_fields=["is_shared"])
        action, verb = ("shared", "Compartilhou") if is_shared else ("unshared", "Deixou de compartilhar")
        audit.record(request, f"collection.{action}", f"{verb} a coleção “{collection}” com toda a equipe")


def delete(request: HttpRequest, engine: Engine, collection: Collection) -> None:
    """Also ends its requests, and deletes the saved pages that no other collection holds."""
    queue = SaveQueue(engine)
    requests = queue.of_collections([collection.key])
    saved = set(collection.items.filter(is_saved=True).values_list("article_id", flat=True))
    queue.withdraw([each.id for each in requests])
    collection.delete()
    audit.record(request, "collection.deleted", f"Excluiu a coleção “{collection}”")
    discard_unused(engine, saved.union(*(each.page_ids for each in requests)))


def named(owner: User, typed: str) -> Collection | None:
    wanted = _tidy(typed).casefold()
    return next((each for each in Collection.owned_by(owner) if each.name.casefold() == wanted), None)


def _tidy(typed: str) -> str:
    kept = (c for c in " ".join(typed.split()) if unicodedata.category(c) not in ("Cc", "Cs"))
    return unicodedata.normalize("NFC", "".join(kept)).strip()


def _free_name(owner: User, typed: str, keeper: Collection | None = None) -> str:
    name = _tidy(typed)
    if not name:
        raise CollectionError("a collection needs a name", "Dê um nome à coleção.")
    if len(name) > MAX_NAME_CHARS:
        raise CollectionError(
            f"the name is longer than {MAX_NAME_CHARS} characters",
            f"O nome pode ter até {MAX_NAME_CHARS} caracteres.",
        )
    if named(owner, name) not in (None, keeper):
        raise CollectionError(
            f"you already have a collection named {name!r}", f"Você já tem uma coleção chamada “{name}”."
        )
    return name
