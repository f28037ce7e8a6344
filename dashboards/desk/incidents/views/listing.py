"""The list, in which incidents are reviewed."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from dashboards.desk.access import user_of
from dashboards.desk.availability import reach_engine
from dashboards.desk.incidents import reviews, visits
from dashboards.desk.incidents.figures import Number, Rows
from dashboards.desk.incidents.filters import REVIEWS, Filters
from dashboards.desk.incidents.rows import PER_PAGE, page_of, rows_of
from dashboards.desk.incidents.views.frame import filtered_page
from dashboards.desk.periods import ALL_TIME, Period
from dashboards.desk.runtime import current
from ir.engine import Engine
from ir.incidents.incident import incident_of
from ir.incidents.story import load_stories
from ir.incidents.totals import counts, figures


@require_safe
def incidents(request: HttpRequest) -> HttpResponse:
    return filtered_page(request, "incidents", "incidents/list.html", partial(_content, request))


def _content(request: HttpRequest, engine: Engine, filters: Filters, now: datetime) -> dict[str, Any]:
    user, days = user_of(request), filters.days(now)
    any_state = replace(filters, review="").selection(now).resolved(engine)
    confirmed = reviews.confirmed(*days, filters.assignee)
    chosen = any_state.where(reviews.in_state(filters.review, confirmed)) if filters.review else any_state
    found = figures(engine, chosen, reviews.confirmed_within(filters.review) or confirmed)
    uncounted = ("reviewing", "back", "confirmed") if filters.review else ("reviewing", "back")
    states = {name: reviews.in_state(name, confirmed) for name in uncounted}
    states["all"] = {"match_all": {}}
    sizes = {"confirmed": found["incidents"].marked} | counts(engine, any_state, states)
    sizes[""] = sizes.pop("all")
    sizes["pending"] = sizes[""] - sizes["confirmed"] - sizes["reviewing"]
    # The figures alone are asked for again after each review, and that is no look at the rows.
    is_refresh = "HX-Request" in request.headers
    news_since = (
        visits.news_since(user, now) if is_refresh else visits.look(user, now, request.GET.urlencode())
    )
    page, cursor = ([], "") if is_refresh else page_of(engine, chosen, request.GET.get("after", ""))
    everywhere = Filters(period=ALL_TIME)
    inbox = {
        "fresh": replace(everywhere, changed=news_since),
        "back": replace(everywhere, review="back"),
        "mine": replace(everywhere, assignee=user.username, review="open"),
        "followed": replace(everywhere, follower=user.username),
    }
    asked = {name: each.selection(now).query(engine) for name, each in inbox.items()}
    waiting = counts(engine, everywhere.selection(now), asked)
    return {
        "rows": rows_of(engine, page, news_since),
        "next_page": cursor and filters.url(more=[("after", cursor)]),
        "cells": Rows(filters).headline(found),
        "states": [
            (label, Number(sizes[name], filters.url(review=name)), name == filters.review)
            for name, label in {"": "Todas", **REVIEWS}.items()
            if name in sizes and (name != "back" or sizes[name] or name == filters.review)
        ],
        "inbox": {name: Number(waiting[name], each.url()) for name, each in inbox.items()},
        "news_since": news_since,
        "shown_at": now.isoformat(),
    }


@require_POST
def mark_seen(request: HttpRequest) -> HttpResponse:
    """Up to when the page was made: what came while it was open stays new."""
    user, now = user_of(request), timezone.now()
    until = Period.parse(ALL_TIME, request.POST.get("until", ""), "").bounds(now)[0]
    visits.mark_seen(user, min(until or now, now))
    return redirect("incidents")


@require_safe
def dismissed(request: HttpRequest) -> HttpResponse:
    engine, regions = reach_engine(), current().regions()
    in_force = {"filter": {"term": {"action": "dismiss"}}, "must_not": {"exists": {"field": "undone_at"}}}
    found = engine.every("corrections", {"bool": in_force}, ["story_ids"], order=[{"at": "desc"}])
    ids = list(dict.fromkeys(correction["story_ids"][0] for correction in found))
    page = Paginator(ids, PER_PAGE).get_page(request.GET.get("page"))
    stories = load_stories(engine, list(page))
    were = (
        incident_of(s.undismissed(), regions) for s in dict.fromkeys(filter(None, map(stories.get, page)))
    )
    context = {"page": page, "rows": rows_of(engine, list(filter(None, were)), is_dismissed=True)}
    back = visits.last_list(user_of(request))
    return render(request, "incidents/dismissed.html", context | {"back": back})
