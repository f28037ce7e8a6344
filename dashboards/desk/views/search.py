"""The search page."""

from __future__ import annotations

import math
from dataclasses import replace
from datetime import datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from dashboards.desk.availability import reach_engine
from dashboards.desk.charts.columns import column_chart
from dashboards.desk.charts.rankings import Ranking, ranking
from dashboards.desk.criteria import FACETS, FILTERS, Criteria
from dashboards.desk.links import Links
from dashboards.desk.marks import with_stored_marks
from dashboards.desk.name_notices import name_notices
from dashboards.desk.periods import CriteriaError
from dashboards.desk.runtime import current
from dashboards.desk.views.asking import (
    Mistake,
    first_page_time,
    opened_search,
    period_link,
    restated,
    whole_number,
)
from ir.search.counts import Count
from ir.search.errors import QueryError
from ir.search.feedback import added_words
from ir.search.lookup import get_articles
from ir.search.request import SearchRequest
from ir.search.results import MAX_RESULTS, Results, search

PAGE_SIZE = 20
_FACET_ROWS = 6


def search_page(request: HttpRequest) -> HttpResponse:
    saved = opened_search(request, request.GET)
    criteria = Criteria.salvage(request.GET)
    try:
        if saved:
            criteria = with_stored_marks(criteria, saved.criteria, request.GET.getlist("unsaved"))
        Criteria.parse(request.GET)  # raises for whatever could not be salvaged
        if address := restated(request, criteria, saved):
            return redirect(address)
        page = whole_number(request.GET.get("page")) or 1
        found = _find(Links("search", criteria, saved), page, first_page_time(request.GET.get("at", "")))
        found["name_notices"] = name_notices(request, SearchRequest(text=criteria.text))
    except (QueryError, CriteriaError) as error:
        found = {"mistake": Mistake.of(error, criteria.text)}
    context = {
        "criteria": criteria,
        "links": Links("search", criteria, saved),
        "saved": saved,
        "is_changed": saved is not None and saved.criteria != criteria,
    }
    return render(
        request, "desk/search/page.html", context | found, status=400 if "mistake" in found else 200
    )


def _find(links: Links, page: int, as_of: datetime | None) -> dict[str, Any]:
    engine, options, now, criteria = reach_engine(), current().search, as_of or timezone.now(), links.criteria
    asked = replace(criteria.request(now), as_of=as_of)
    paged = replace(asked, offset=(page - 1) * PAGE_SIZE, limit=PAGE_SIZE, facets=True, histogram=True)
    results = search(engine, paged, options, now)
    listed = min(results.total if results.stories is None else results.stories, MAX_RESULTS)
    judged = get_articles(engine, criteria.relevant + criteria.irrelevant)
    # A crawler's clock may be ahead of ours.
    written = [] if as_of else [hit.article.date_indexed or now for hit in results.hits]
    bars = results.histogram.bars if results.histogram else ()
    has_undated = sum(bar.count for bar in bars) < results.total
    charted = replace(links, criteria=replace(criteria, dated=criteria.dated or has_undated))
    return {
        "at": f"{max([now, *written]).timestamp():.3f}",
        "results": results,
        "total": results.total,
        "page": page,
        "pages": max(page, math.ceil(listed / PAGE_SIZE)),
        "has_next": results.has_more and page * PAGE_SIZE < MAX_RESULTS,
        "facets": [_facet(name, links, asked, results) for name in _offered(criteria, results)],
        "chart": results.histogram and column_chart(results.histogram, period_link(charted, now)),
        "added_words": added_words(asked),
        "demoted_words": [term.word for term in asked.expansion if term.weight < 0],
        "judged": judged,
        "is_archive_empty": not (results.total or search(engine, SearchRequest(limit=0), options).total),
    }


def _offered(criteria: Criteria, results: Results) -> list[str]:
    """Where there are only portals, there is no kind of source to choose."""
    has_kinds = criteria.source_kinds or any(c.value != "portal" for c in results.facets["source_kinds"])
    return list(FILTERS if has_kinds else FACETS)


def _facet(name: str, links: Links, asked: SearchRequest, results: Results) -> Ranking:
    chosen, counts = getattr(links.criteria, name), results.facets[name]
    if chosen:
        # Counted without its own filter, a facet still offers other values, each with what it would add.
        unfiltered: dict[str, Any] = {name: ()}
        wider = replace(asked, limit=0, facets=True, collapse=False, sort="date", **unfiltered)
        listed = {count.value: count.count for count in counts if count.value not in chosen}
        every = search(reach_engine(), wider, current().search).facets[name]
        added = (Count(each.value, each.count - listed.get(each.value, 0)) for each in every)
        counts = tuple(sorted((each for each in added if each.count > 0), key=lambda each: -each.count))
    toggle = links.criteria.toggled
    return ranking(name, counts, chosen, lambda value: links.to(toggle(name, value)), _FACET_ROWS)
