"""The first page: what happened in a period, where, and what is out of the ordinary."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from itertools import chain, zip_longest
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from dashboards.desk.availability import reach_engine
from dashboards.desk.charts.columns import column_chart
from dashboards.desk.charts.maps import shaded_map
from dashboards.desk.charts.rankings import ranking
from dashboards.desk.criteria import FACETS, Criteria, label_of
from dashboards.desk.links import Links
from dashboards.desk.name_notices import name_notices
from dashboards.desk.overlap import shared
from dashboards.desk.periods import CriteriaError, Period
from dashboards.desk.runtime import current
from dashboards.desk.views.asking import Mistake, period_link, restated
from dashboards.desk.wording import counted, number
from ir.search.errors import QueryError
from ir.search.overview import Overview, overview
from ir.search.request import SearchRequest
from ir.search.results import search
from ir.search.rising import Rising, rising

_DEFAULT_PERIOD = "7d"
_RANKED_ROWS = 8
# Stories and surges share a column, which is as tall as the chart and the map beside it.
_COLUMN_ROWS = 10
_LATEST = 6
_SURGES = 5


class Surge(NamedTuple):
    label: str
    figures: str
    url: str


def panorama(request: HttpRequest) -> HttpResponse:
    criteria = Criteria.salvage(request.GET, _DEFAULT_PERIOD)
    try:
        criteria = replace(Criteria.parse(request.GET, _DEFAULT_PERIOD), dated=False)  # as it always is here
        if address := restated(request, criteria):
            return redirect(address)
        found = dict(shared(_survey, criteria))
        found["name_notices"] = name_notices(request, SearchRequest(text=criteria.text))
    except (QueryError, CriteriaError) as error:
        found = {"mistake": Mistake.of(error, criteria.text)}
    context = {"criteria": criteria, "links": Links("panorama", criteria)}
    return render(
        request, "desk/panorama/page.html", context | found, status=400 if "mistake" in found else 200
    )


def _survey(criteria: Criteria) -> dict[str, Any]:
    engine, options, now = reach_engine(), current().search, _end_of_minute()
    here, everything = Links("panorama", criteria), Links("search", criteria).to()
    asked = criteria.request(now)
    with ThreadPoolExecutor(1) as pool:  # each is a chain of requests that keeps one core of the engine busy
        surveying = pool.submit(shared, _rising, replace(asked, since=None), now)
        figures = overview(engine, asked, options, now, _COLUMN_ROWS)
    if not figures.articles:
        return {
            "is_archive_empty": not search(engine, SearchRequest(limit=0), options).total,
            "undated": figures.undated,
            "search_url": everything,
        }
    listing = Links("search", replace(criteria, dated=figures.undated > 0))
    risen = surveying.result()
    surges = _surges(risen, criteria)
    stories = figures.biggest_stories[: _COLUMN_ROWS - len(surges)]
    towns = {town.value: town.count for town in figures.municipalities}
    return {
        "figures": figures,
        "change": _change(figures),
        "security_share": figures.security / figures.articles,
        "search_url": listing.to(),
        "everything_url": everything,
        "security_url": here.to(security=True),
        "chart": column_chart(figures.histogram, period_link(here, now)),
        "map": shaded_map(towns, partial(here.narrowed, "municipalities"), ("notícia", "notícias")),
        "rankings": {
            name: ranking(name, getattr(figures, name), (), partial(here.narrowed, name), _RANKED_ROWS)
            for name in FACETS
        },
        "stories": [(story, listing.to(story=story.story_id)) for story in stories],
        "latest": search(engine, _latest(asked, figures), options, now).hits,
        "rising": risen,
        "surges": surges,
    }


def _rising(asked: SearchRequest, now: datetime) -> Rising:
    return rising(reach_engine(), asked, current().search, now, _SURGES)


def _end_of_minute() -> datetime:
    """Analysts who open the page together then ask the same searches, which the engine works out once."""
    return timezone.now().replace(second=0, microsecond=0) + timedelta(minutes=1)


def _latest(asked: SearchRequest, figures: Overview) -> SearchRequest:
    """The chart tells how far back to look, which spares the engine the rest of a long period."""
    since, found = asked.since, 0
    for bar in reversed(figures.histogram.bars):
        if (found := found + bar.count) >= _LATEST:
            since = max(bar.start, since or bar.start)
            break
    return replace(asked, since=since, sort="date", limit=_LATEST, highlight=False, trend_only=True)


def _change(figures: Overview) -> str:
    if not figures.previous_articles:
        return ""
    percent = round(100 * (figures.articles / figures.previous_articles - 1))
    if percent == 0:
        return "como no período anterior"
    return f"{number(abs(percent))}% a {'mais' if percent > 0 else 'menos'} que no período anterior"


def _surges(risen: Rising, criteria: Criteria) -> list[Surge]:
    window = Period.between(risen.since, risen.until)
    links = Links("search", replace(criteria, period=window, dated=True, originals=True))
    pairs = [
        Surge(
            f"{label_of('topics', pair.topic)} em {pair.municipality}",
            _against_usual(pair.stories, pair.usual),
            links.to(
                links.criteria.narrowed("topics", pair.topic).narrowed("municipalities", pair.municipality)
            ),
        )
        for pair in risen.pairs
    ]
    terms = [
        Surge(
            f"“{term.word}” nos títulos",
            _against_usual(term.stories, term.usual),
            links.to(headline_words=(*criteria.headline_words, term.word)),
        )
        for term in risen.terms
    ]
    stories = [
        Surge(
            item.story.article.title,
            f"{counted(item.reports, 'notícia', 'notícias')}; antes, {item.previous_reports or 'nenhuma'}",
            links.to(story=item.story.story_id),
        )
        for item in risen.stories
    ]
    in_turn = chain.from_iterable(zip_longest(pairs, stories, terms))
    return [surge for surge in in_turn if surge][:_SURGES]


def _against_usual(stories: int, usual: float) -> str:
    return f"{counted(stories, 'caso', 'casos')}; o usual é {number(usual) if usual >= 1 else 'menos de 1'}"
