"""A search as a report to print or save as PDF."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from dashboards.desk import audit
from dashboards.desk.availability import reach_engine
from dashboards.desk.criteria import label_of
from dashboards.desk.links import Links
from dashboards.desk.name_notices import name_notices
from dashboards.desk.runtime import current
from dashboards.desk.views.asking import criteria_of, opened_search
from ir.article import Article
from ir.search.results import Hit, search
from ir.search.unknown_names import is_asked_for

MAX_ITEMS = 200
_GROUPINGS = {
    "topic": "Por tema",
    "municipality": "Por município",
    "portal": "Por portal",
    "none": "Sem grupos",
}
_OTHERS = "Outras notícias"


def clipping(request: HttpRequest) -> HttpResponse:
    saved, now = opened_search(request, request.GET), timezone.now()
    criteria = criteria_of(request.GET, saved)
    asked = replace(criteria.request(now), limit=MAX_ITEMS, highlight=False)
    results = search(reach_engine(), asked, current().search, now)
    grouping = next((key for key in _GROUPINGS if key == request.GET.get("group")), "topic")
    groups: dict[str, list[Hit]] = defaultdict(list)
    is_asked = cache(partial(is_asked_for, asked))
    for hit in results.hits:
        groups[_heading(hit.article, grouping, is_asked)].append(hit)
    audit.record(request, "export.clipping", f"Gerou um clipping de {criteria.describe()}")
    context = {
        "criteria": criteria,
        "links": Links("search", criteria, saved),
        "title": request.GET.get("title", "").strip()[:120]
        or (saved.name if saved else "Clipping de notícias"),
        "results": results,
        "name_notices": name_notices(request, asked),
        "groups": sorted(groups.items(), key=lambda group: (group[0] == _OTHERS, -len(group[1]))),
        "groupings": _GROUPINGS,
        "grouping": grouping,
        "has_full_text": "full" in request.GET,
        "now": now,
    }
    return render(request, "desk/search/clipping.html", context)


def _heading(article: Article, grouping: str, is_asked: Callable[[str, str], bool]) -> str:
    """Of an article's topics or towns, the first that the search asked for; failing that, the first."""
    if grouping not in ("topic", "municipality"):
        return article.portal if grouping == "portal" else ""
    scene = [article.incident.municipality] if article.incident and article.incident.municipality else []
    values = article.topics if grouping == "topic" else (*scene, *article.municipalities)
    if not values:
        return _OTHERS
    codes = dict(zip(article.municipalities, article.municipality_codes, strict=False))
    asked = (
        value for value in values if is_asked(grouping, value) or is_asked(grouping, codes.get(value, value))
    )
    value = next(asked, values[0])
    return label_of("topics", value) if grouping == "topic" else value
