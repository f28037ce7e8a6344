"""A collection's pages and sources: listing, searching, reading, moving and removing them."""

from __future__ import annotations

from dataclasses import replace

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from dashboards.desk.access import user_of
from dashboards.desk.availability import reach_engine
from dashboards.desk.collections import contents
from dashboards.desk.collections.errors import CollectionError
from dashboards.desk.collections.models import Collection
from dashboards.desk.collections.scope import Scope, readable, writable
from dashboards.desk.collections.views.adding import chosen_collection, posted_ids
from dashboards.desk.collections.views.frame import back, heading, telling_refusals
from dashboards.desk.name_notices import name_notices
from dashboards.desk.runtime import current
from dashboards.desk.wording import counted
from ir.search.errors import QueryError
from ir.search.lookup import get_article
from ir.search.results import MAX_RESULTS, search

_PAGE_SIZE = 25


@require_safe
def pages(request: HttpRequest, pk: int) -> HttpResponse:
    scope = Scope.of(request, pk)
    context = heading(request, readable(request, pk))
    context |= {"scope": scope, "tab": "pages"}
    engine, now, options = reach_engine(), timezone.now(), current().search
    try:
        wanted = scope.request(now)
        total = search(engine, replace(wanted, limit=0), options, now).total
        page = Paginator(range(min(total, MAX_RESULTS)), _PAGE_SIZE).get_page(request.GET.get("page"))
        offset = (page.number - 1) * _PAGE_SIZE
        hits = search(engine, replace(wanted, offset=offset, limit=_PAGE_SIZE), options, now).hits
    except QueryError as error:
        return render(request, "collections/pages.html", context | {"problem": error.portuguese}, status=400)
    context |= {
        "hits": hits,
        "page": page,
        "total": total,
        "name_notices": name_notices(request, wanted),
        "others": Collection.editable_by(user_of(request)).exclude(pk=pk),
    }
    return render(request, "collections/pages.html", context)


@require_safe
def read_page(request: HttpRequest, pk: int, article_id: str) -> HttpResponse:
    collection = readable(request, pk)
    item = get_object_or_404(collection.items, article_id=article_id)
    if not item.is_saved:
        return redirect("article", article_id)
    article = get_article(reach_engine(), article_id, "saved")
    if article is None:
        raise Http404
    context = {"collection": collection, "article": article, "paragraphs": article.maintext.splitlines()}
    return render(request, "collections/saved_page.html", context)


@require_POST
@telling_refusals
def change_items(request: HttpRequest, pk: int) -> HttpResponse:
    collection, ids = writable(request, pk), posted_ids(request)
    if not ids:
        raise CollectionError("no page was chosen", "Marque pelo menos uma página.")
    if "remove" in request.POST:
        removed = contents.remove_items(reach_engine(), collection.items.filter(article_id__in=ids))
        messages.success(request, f"{counted(removed, 'página removida', 'páginas removidas')} da coleção.")
    else:
        target = chosen_collection(request)
        moved = contents.move_items(collection, target, ids)
        messages.success(request, f"{counted(moved, 'página movida', 'páginas movidas')} para “{target}”.")
    return back(request)


@require_safe
def sources(request: HttpRequest, pk: int) -> HttpResponse:
    context = heading(request, readable(request, pk)) | {"tab": "sources"}
    return render(request, "collections/sources.html", context)


@require_POST
def remove_source(request: HttpRequest, pk: int) -> HttpResponse:
    source = request.POST.get("source", "").replace("\0", "")
    removed = contents.remove_source(reach_engine(), writable(request, pk), source)
    messages.success(request, f"{counted(removed, 'página removida', 'páginas removidas')} de {source}.")
    return redirect("collections:sources", pk)
