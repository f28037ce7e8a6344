"""A search as a report to print or save as PDF."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from dashboards.desk import audit
from dashboards.desk.availability import reach_engine
from dashboards.desk.criteria import Criteria, label_of
from dashboards.desk.links import Links
from dashboards.desk.runtime import current
from dashboards.desk.views.asking import opened_search
from ir.article import Article
from ir.search.results import Hit, search

MAX_ITEMS = 200
_GROUPINGS = {
    "topic": "Por tema",
    "municipality": "Por município",
    "portal": "Por portal",
    "none": "Sem grupos",
}
_OTHERS = "Outras notícias"


def clipping(request: HttpRequest) -> HttpResponse:
    criteria, now = Criteria.parse(request.GET), timezone.now()
    saved = opened_search(request, request.GET)
    asked = replace(criteria.request(now), limit=MAX_ITEMS, highlight=False)
    results = search(reach_engine(), asked, current().search, now)
    grouping = next((key for key in _GROUPINGS if key == request.GET.get("group")), "topic")
    groups: dict[str, list[Hit]] = defaultdict(list)
    for hit in results.hits:
        groups[_heading(hit.article, grouping)].append(hit)
    audit.record(request, "export.clipping", f"Gerou um clipping de {criteria.describe()}")
    context = {
        "criteria": criteria,
        "links": Links("search", criteria, saved),
        "title": request.GET.get("title", "").strip()[:120]
        or (saved.name if saved else "Clipping de notícias"),
        "results": results,
        "groups": sorted(groups.items(), key=lambda group: (group[0] == _OTHERS, -len(group[1]))),
        "groupings": _GROUPINGS,
        "grouping": grouping,
        "has_full_text": "full" in request.GET,
        "now": now,
    }
    return render(request, "desk/search/clipping.html", context)


def _heading(article: Article, grouping: str) -> str:
    if grouping == "topic":
        return label_of("topics", article.topics[0]) if article.topics else _OTHERS
    if grouping == "municipality":
        return article.municipalities[0] if article.municipalities else _OTHERS
    return article.portal if grouping == "portal" else ""
