"""A case's page."""

from __future__ import annotations

from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from dashboards.desk.access import user_of
from dashboards.desk.alerts.models import Channel
from dashboards.desk.availability import reach_engine
from dashboards.desk.incidents import history, visits
from dashboards.desk.incidents.models import Entry, Follow
from dashboards.desk.incidents.rows import Row, rows_of
from dashboards.desk.incidents.triage import Case
from dashboards.desk.incidents.upkeep import catch_up
from dashboards.desk.incidents.views.frame import town_names
from dashboards.desk.models import User
from ir.facts import KIND_LABELS, local_day
from ir.incidents.lookup import UnknownError


@require_safe
def case_page(request: HttpRequest, case_id: str) -> HttpResponse:
    catch_up(reach_engine(), timezone.now())
    case = load(case_id)
    return show(request, case) if case.id == case_id else redirect("case", case.id)


def load(case_id: str) -> Case:
    try:
        return Case.load(case_id)
    except UnknownError:
        raise Http404 from None


def channels_for(user: User) -> QuerySet[Channel]:
    active = Channel.objects.filter(is_active=True)
    return active if user.is_admin else active.filter(for_analysts=True)


def show(request: HttpRequest, case: Case, status: int = 200, **more: Any) -> HttpResponse:
    engine, user, story = reach_engine(), user_of(request), case.story
    shown = case.shown
    likely, near = history.candidates(engine, story, case.incident) if case.incident else ([], [])
    others = rows_of(engine, [*likely, *near])
    entries = list(Entry.objects.filter(review__in=story.ids).select_related("author"))
    follows = Follow.objects.filter(review__in=story.ids, user=user).select_related(
        "channel", "last_delivery"
    )
    context = {
        "case": case,
        "row": shown and Row(shown, case.standing),
        "title": shown["title"] if shown else story.in_order[0].title,
        "facts": list(history.facts_of(story, shown)) if shown else [],
        "likely": others[: len(likely)],
        "near": others[len(likely) :],
        "timeline": history.timeline(engine, story),
        "notes": [entry for entry in entries if entry.is_note],
        "deeds": history.deeds(engine, story, entries),
        "follow": follows.first(),
        "channels": channels_for(user),
        "colleagues": User.objects.filter(is_active=True),
        "kinds": KIND_LABELS.items(),
        "towns": town_names(),
        "today": local_day(timezone.now()),
        "back": visits.last_list(user),
    }
    return render(request, "incidents/case.html", context | more, status=status)
