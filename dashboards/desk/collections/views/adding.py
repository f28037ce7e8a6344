"""Adds an article, a selection or a search's results to a collection, from anywhere in the desk."""

from __future__ import annotations

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from dashboards.desk.access import user_of
from dashboards.desk.availability import reach_engine
from dashboards.desk.collections import contents, lifecycle
from dashboards.desk.collections.models import Collection, Item
from dashboards.desk.collections.scope import writable
from dashboards.desk.collections.views.frame import REFUSALS
from dashboards.desk.criteria import Criteria
from dashboards.desk.wording import counted
from ir.map.options import LARGEST_MAP

_LATEST = "latest_collection"
_PORTIONS = (20, 100, 1000, contents.MAX_ADDED_AT_ONCE)


@require_safe
def choose(request: HttpRequest) -> HttpResponse:
    """The form that opens in a menu: for `ids`, for the results of `search`, or for the map's selection."""
    ids, total = contents.PAGE_ID.findall(request.GET.get("ids", "")), _number(request.GET.get("total", ""))
    holding = Item.objects.filter(article_id=ids[0]) if len(ids) == 1 else Item.objects.none()
    context = {
        "collections": Collection.owned_by(user_of(request)),
        "holding": set(holding.values_list("collection", flat=True)),
        "latest": request.session.get(_LATEST),
        "ids": ",".join(ids),
        "search": request.GET.get("search"),
        "total": total,
        "fits": total <= contents.MAX_ADDED_AT_ONCE,
        "portions": [portion for portion in reversed(_PORTIONS) if portion < total],
    }
    return render(request, "collections/choose.html", context)


@require_POST
def add(request: HttpRequest) -> HttpResponse:
    try:
        engine, ids, now = reach_engine(), posted_ids(request), timezone.now()
        if "search" in request.POST:
            limit = _number(request.POST.get("limit", "")) or contents.MAX_ADDED_AT_ONCE
            ids = contents.first_results(
                engine, Criteria.parse(request.POST["search"]).request(now), now, limit
            )
        collection = chosen_collection(request)
        added = contents.add_pages(engine, collection, ids)
    except REFUSALS as error:
        return _tell(request, error.portuguese)
    if not added:
        return _tell(request, f"Nada de novo para “{collection}”.", collection)
    told = f"{counted(added, 'notícia adicionada', 'notícias adicionadas')} a “{collection}”."
    return _tell(request, told, collection)


def posted_ids(request: HttpRequest) -> list[str]:
    """From checkboxes, or from one field with commas."""
    return list(dict.fromkeys(contents.PAGE_ID.findall(",".join(request.POST.getlist("ids")))))[:LARGEST_MAP]


def chosen_collection(request: HttpRequest) -> Collection:
    """The one that was picked, unless a name was typed. A new name makes a new collection."""
    pk, name = _number(request.POST.get("collection", "")), request.POST.get("name", "").strip()
    if pk and not name:
        collection = writable(request, pk)
    else:
        collection = lifecycle.named(user_of(request), name) or lifecycle.create(request, name)
    request.session[_LATEST] = collection.pk
    return collection


def _number(text: str) -> int:
    return int(text) if re.fullmatch(r"[0-9]{1,12}", text) else 0


def _tell(request: HttpRequest, text: str, collection: Collection | None = None) -> HttpResponse:
    """Without a collection, it is a refusal."""
    return render(request, "collections/added.html", {"text": text, "collection": collection})
