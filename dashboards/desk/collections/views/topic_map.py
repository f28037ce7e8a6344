"""The map of a search or a collection: its page, its data, and an article's card."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Sequence
from dataclasses import asdict

from django.core.cache import cache
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from dashboards.desk.availability import reach_engine
from dashboards.desk.collections.contents import PAGE_ID
from dashboards.desk.collections.maps import Job, MapStore
from dashboards.desk.collections.pages import look_up
from dashboards.desk.collections.scope import Scope
from dashboards.desk.collections.views.frame import REFUSALS, heading
from dashboards.desk.runtime import current
from ir.article import Document
from ir.engine import Engine
from ir.map.records import TopicMap
from ir.map.selection import select
from ir.search.lookup import get_article
from ir.search.query import build_query
from ir.urls import is_web_url

_FIELDS = ("title", "url", "portal", "topics", "@timestamp")
# News arrives by the minute. A large search keeps its map this long, and offers a newer one.
_SLOW_MAP_ARTICLES = 500
_REUSE_SECONDS = 15 * 60


@require_safe
def page(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    scope = Scope.of(request, pk)
    context = {
        "scope": scope,
        "tab": "map",
        "data_url": scope.url("map-data"),
        "card_url": scope.url("map-card"),
    }
    if scope.collection is None:
        return render(request, "collections/search_map.html", context)
    return render(request, "collections/collection_map.html", heading(request, scope.collection) | context)


@require_safe
@gzip_page
def data(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    """Starts the drawing if need be. Until it is done, answers with its progress and a `key` to ask with."""
    store, key = MapStore(current().folder / "maps"), request.GET.get("key", "")
    try:
        scope = Scope.of(request, pk)
        key = key if re.fullmatch(r"[0-9a-f]{64}", key) else ""
        if key and (job := store.job(key)):
            return _under_way(key, job)
        engine, now = reach_engine(), timezone.now()
        wanted = scope.request(now)
        query = build_query(wanted, now, zone=current().search.zone, ranked=False)
    except REFUSALS as error:
        return JsonResponse({"state": "failed", "problem": error.portuguese}, status=400)

    selection = select(engine, query, current().map, wanted.kinds)
    subject = "map:" + hashlib.sha256(f"{store.folder} {scope.query_string}".encode()).hexdigest()
    may_reuse = scope.collection is None and len(selection.urls) > _SLOW_MAP_ARTICLES
    earlier = cache.get(subject, "") if may_reuse and "fresh" not in request.GET else ""
    for candidate in filter(None, (selection.fingerprint, key, earlier)):
        if drawn := store.read(candidate):
            if may_reuse and candidate != earlier:
                cache.set(subject, candidate, _REUSE_SECONDS)
            facts = {"total": selection.total, "is_sample": selection.is_sample}
            facts["is_stale"] = candidate != selection.fingerprint
            return JsonResponse({"state": "done"} | facts | _filled(engine, drawn, query, wanted.kinds))
    return _under_way(selection.fingerprint, store.start(engine, selection, current().map.seed))


@require_safe
def card(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    scope, article_id = Scope.of(request, pk), request.GET.get("id", "")
    if not PAGE_ID.fullmatch(article_id):
        raise Http404
    is_saved = bool(scope.collection and scope.collection.items.filter(article_id=article_id, is_saved=True))
    article = get_article(reach_engine(), article_id, "saved" if is_saved else "articles")
    if article is None:
        raise Http404
    context = {"article": article, "collection": scope.collection, "is_saved": is_saved}
    return render(request, "collections/map_card.html", context)


def _under_way(key: str, job: Job) -> JsonResponse:
    if job.has_failed:
        return JsonResponse({"state": "failed", "problem": "Não foi possível desenhar o mapa."})
    return JsonResponse({"state": "working", "key": key, "progress": job.progress})


def _filled(engine: Engine, drawn: TopicMap, query: Document, kinds: Sequence[str]) -> Document:
    """Titles are read afresh and through the query, so a kept map shows nothing removed or out of reach."""
    pages: dict[str, Document] = {}
    for kind in reversed(kinds):
        pages |= look_up(engine, kind, (point.id for point in drawn.points), _FIELDS, within=query)
    labels = current().topic_labels()
    points = [
        {
            **asdict(point),
            "title": found["title"],
            "url": found["url"] if is_web_url(found["url"]) else None,
            "portal": found["portal"],
            "topic": next((labels.get(slug, slug) for slug in found["topics"]), None),
            "date": found["@timestamp"],
        }
        for point in drawn.points
        if (found := pages.get(point.id))
    ]
    return {"points": points, "areas": [asdict(area) for area in drawn.areas] if points else []}
