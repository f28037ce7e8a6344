"""What the list and the totals have in common: the filters, and what they leave out."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from dashboards.desk.availability import reach_engine
from dashboards.desk.incidents.filters import PERIODS, Filters
from dashboards.desk.incidents.upkeep import catch_up
from dashboards.desk.links import Link
from dashboards.desk.models import User
from dashboards.desk.name_notices import name_notices
from dashboards.desk.periods import CriteriaError
from dashboards.desk.runtime import current
from dashboards.desk.views.asking import Mistake
from ir.engine import Engine
from ir.enrich.municipalities import load_municipalities
from ir.facts import KIND_LABELS
from ir.incidents.selection import gaps
from ir.search.errors import QueryError

Content = Callable[[Engine, Filters, datetime], dict[str, Any]]
_OF_THE_VIEW = ("by", "group", "figure")


def filtered_page(request: HttpRequest, name: str, template: str, content: Content) -> HttpResponse:
    """A mistake in the filters is shown beside them, with the others kept."""
    now, engine = timezone.now(), reach_engine()
    filters, mistake = _read(request)
    context: dict[str, Any] = {}
    if not mistake:
        try:
            catch_up(engine, now)
            context = content(engine, filters, now)
            context["name_notices"] = name_notices(request, filters.request())
            context["is_incomplete"] = bool(gaps(engine))
        except (QueryError, CriteriaError) as error:
            mistake = Mistake.of(error, filters.text)
    context |= _controls(request, name, filters, now) | {"mistake": mistake}
    return render(request, template, context, status=400 if mistake else 200)


def town_names() -> list[str]:
    return [town.name for town in load_municipalities(current().state)]


def _read(request: HttpRequest) -> tuple[Filters, Mistake | None]:
    try:
        return Filters.parse(request.GET), None
    except CriteriaError as error:
        mistake = Mistake.of(error, "")
    sound = request.GET.copy()
    sound.clear()
    for name, values in request.GET.lists():
        for value in values:
            sound.appendlist(name, value)
            try:
                Filters.parse(sound)
            except CriteriaError:
                sound.setlist(name, sound.getlist(name)[:-1])
    return Filters.parse(sound), mistake


def _controls(request: HttpRequest, name: str, filters: Filters, now: datetime) -> dict[str, Any]:
    view = [(key, request.GET[key]) for key in _OF_THE_VIEW if request.GET.get(key)]

    def to(other: Filters) -> str:
        return other.url(name, view)

    groups = defaultdict(list)
    for region in current().regions().regions:
        groups[region.group].append(region.name)
    since, until = filters.days(now)
    presets = {key: replace(filters.between(None, None), period=key) for key in PERIODS}
    return {
        "page_name": name,
        "filters": filters,
        "period_label": filters.period_label(now),
        "since": since,
        "until": until,
        "periods": [Link(PERIODS[key][0], to(f), key == filters.period) for key, f in presets.items()],
        "all_time": to(filters.between(None, None)),
        "chips": [Link(label, to(without)) for label, without in filters.chips()],
        "unfiltered": to(Filters(period=filters.period, since=filters.since, until=filters.until)),
        "in_force": [*replace(filters, assignee="").parameters(), *view],
        "colleagues": User.objects.filter(is_active=True),
        "beside_words": [*replace(filters, text="").parameters(), *view],
        "beside_days": [*replace(filters, period=None, since=None, until=None).parameters(), *view],
        "kinds": KIND_LABELS.items(),
        "region_groups": groups.items(),
        "towns": town_names(),
        "briefing_query": filters.between(since, until).query_string(),
    }
