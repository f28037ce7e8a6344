"""Who besides its owner may read or edit a collection, and who takes over when the owner leaves."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import count

from django.db import transaction
from django.db.models import Q, QuerySet
from django.db.models.functions import Lower
from django.http import Http404, HttpRequest

from dashboards.desk import audit
from dashboards.desk.access import user_of
from dashboards.desk.collections import lifecycle
from dashboards.desk.collections.errors import CollectionError
from dashboards.desk.collections.models import MAX_NAME_CHARS, Collection, Right
from dashboards.desk.models import User


def colleagues(collection: Collection) -> QuerySet[User]:
    """Those who can be chosen. A deactivated one is there only while it has a right."""
    chosen = Q(is_active=True) | Q(pk__in=collection.shares.values("user"))
    return User.objects.filter(chosen).exclude(pk=collection.owner.pk)


def colleague_named(collection: Collection, username: str) -> User:
    name = User.normalize_username(username)
    if found := next((each for each in colleagues(collection) if each.username == name), None):
        return found
    raise CollectionError(
        f"{username!r} is not the username of an active colleague", f"Não há colega com a conta “{username}”."
    )


@transaction.atomic
def grant(request: HttpRequest, collection: Collection, rights: Mapping[User, str | None]) -> None:
    """No right withdraws it. Colleagues that are not named keep theirs."""
    for user, right in rights.items():
        share = collection.shares.filter(user=user)
        if not right and share.delete()[0]:
            told = f"Deixou de compartilhar a coleção “{collection}” com {user.username}"
            audit.record(request, "collection.unshared", told)
        elif right and not share.filter(right=right).exists():
            collection.shares.update_or_create(user=user, defaults={"right": right})
            told = f"Compartilhou a coleção “{collection}” com {user.username} ({Right(right).label.lower()})"
            audit.record(request, "collection.shared", told)


def share_with_all_or_none(request: HttpRequest, collection: Collection, is_shared: bool) -> None:
    """The switch that programs know. Off has always meant that only the owner opens it."""
    lifecycle.share(request, collection, is_shared)
    if not is_shared:
        grant(request, collection, dict.fromkeys(share.user for share in collection.shares.all()))


def left_behind(user: User) -> QuerySet[Collection]:
    """What this user may take over. A private collection stays private when its owner leaves."""
    if not user.is_admin:
        return Collection.objects.none()
    shared = Collection.objects.filter(Q(is_shared=True) | Q(shares__isnull=False), owner__is_active=False)
    return shared.select_related("owner").distinct().order_by(Lower("name"))


@transaction.atomic
def take_over(request: HttpRequest, pk: int) -> Collection:
    """Colleagues keep their rights, and the former owner may edit it if the account is ever reactivated."""
    heir = user_of(request)
    if (collection := left_behind(heir).filter(pk=pk).first()) is None:
        raise Http404
    former, name = collection.owner, _free_name(heir, collection.name)
    if not Collection.objects.filter(pk=pk, owner=former).update(owner=heir, name=name):
        raise Http404  # another admin was quicker
    collection.shares.filter(user=heir).delete()
    collection.shares.create(user=former, right=Right.EDIT)
    audit.record(request, "collection.taken_over", f"Assumiu a coleção “{collection}”, de {former.username}")
    return Collection.objects.get(pk=pk)


def _free_name(owner: User, name: str) -> str:
    free, numbers = name, count(2)
    while lifecycle.named(owner, free):
        suffix = f" ({next(numbers)})"
        free = name[: MAX_NAME_CHARS - len(suffix)].rstrip() + suffix
    return free
