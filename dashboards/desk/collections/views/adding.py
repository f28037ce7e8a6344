"""Adds an article, a selection or a search's results to a collection, from anywhere in the desk."""

from __future__ import annotations

import re
from dataclasses import replace

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from dashboards.desk.access import user_of
from dashboards.desk.availability import reach_engine
from dashboards.desk.collections import cases, contents, lifecycle
from dashboards.desk.collections.models import Case, Collection, Item
from dashboards.desk.collections.scope import writable
from dashboards.desk.collections.views.frame import REFUSALS
from dashboards.desk.criteria import Criteria
from dashboards.desk.views.asking import first_page_time
from dashboards.desk.wording import counted
from ir.engine import Engine
from ir.map.options import LARGEST_MAP

_LATEST = "latest_collection"
_PORTIONS = (20, 100, 1000, contents.MAX_ADDED_AT_ONCE)


@require_safe
def choose(request: HttpRequest) -> HttpResponse:
    """The form that opens in a menu: for `ids`, a `case`, the results of `search` or the map's selection."""
    ids, total = contents.PAGE_ID.findall(request.GET.get("ids", "")), _number(request.GET.get("total", ""))
    holding: QuerySet[Item] | QuerySet[Case] = Item.objects.filter(
        article_id__in=ids if len(ids) == 1 else ()
    )
    if case := request.GET.get("case", "").replace("\0", ""):
        holding = Case.objects.filter(story_id__in=cases.ids_of_case(reach_engine(), case))
    stories = _number(request.GET.get("stories", ""))
    context = {
        "collections": Collection.editable_by(user_of(request)),
        "holding": set(holding.values_list("collection", flat=True)),
        "latest": request.session.get(_LATEST),
        "ids": ",".join(ids),
        "case": case,
        "search": request.GET.get("search"),
        "at": request.GET.get("at", ""),
        "total": total,
        "is_folded": 0 < stories < total,
        "fits": total <= contents.MAX_ADDED_AT_ONCE,
        "portions": [portion for portion in reversed(_PORTIONS) if portion < (stories or total)],
    }
    return render(request, "collections/choose.html", context)


@require_POST
def add(request: HttpRequest) -> HttpResponse:
    try:
        engine = reach_engine()
        if "case" in request.POST:
            return _add_case(request, engine, request.POST.get("case", "").replace("\0", ""))
        ids = _results(engine, request.POST) if "search" in request.POST else posted_ids(request)
        collection = chosen_collection(request)
        added = contents.add_pages(engine, collection, ids, user_of(request))
    except REFUSALS as error:
        return _tell(request, error.portuguese)
    if not added:
        return _tell(request, f"Nada de novo para “{collection}”.", collection)
    told = f"{counted(added, 'notícia adicionada', 'notícias adicionadas')} a “{collection}”."
    return _tell(request, told, collection)


def _add_case(request: HttpRequest, engine: Engine, story_id: str) -> HttpResponse:
    if not cases.incidents_by_id(engine, [story_id]):
        return _tell(request, "Este caso foi descartado ou saiu do acervo.")
    collection = chosen_collection(request)
    told = "Caso adicionado a" if cases.add_cases(engine, collection, [story_id]) else "Este caso já está em"
    return _tell(request, f"{told} “{collection}”.", collection)


def posted_ids(request: HttpRequest) -> list[str]:
    """From checkboxes, or from one field with commas."""
    return list(dict.fromkeys(contents.PAGE_ID.findall(",".join(request.POST.getlist("ids")))))[:LARGEST_MAP]


def chosen_collection(request: HttpRequest) -> Collection:
    """The one that was picked, or else the one whose name was typed. A new name makes a new collection."""
    pk, name = _number(request.POST.get("collection", "")), request.POST.get("name", "").strip()
    if pk:
        collection = writable(request, pk)
    else:
        collection = lifecycle.named(user_of(request), name) or lifecycle.create(request, name)
    request.session[_LATEST] = collection.pk
    return collection


def _results(engine: Engine, form: QueryDict) -> list[str]:
    """Of the search as it stood when its page was drawn."""
    as_of = first_page_time(form.get("at", ""))
    now = as_of or timezone.now()
    asked = replace(Criteria.parse(form.get("search", "")).request(now), as_of=as_of)
    if limit := _number(form.get("limit", "")):
        return contents.first_results(engine, asked, now, limit)
    return contents.first_results(engine, replace(asked, collapse=False), now, contents.MAX_ADDED_AT_ONCE)


def _number(text: str) -> int:
    return int(text) if re.fullmatch(r"[0-9]{1,12}", text) else 0


def _tell(request: HttpRequest, text: str, collection: Collection | None = None) -> HttpResponse:
    """Without a collection, it is a refusal."""
    return render(request, "collections/added.html", {"text": text, "collection": collection})
