"""Choosing a briefing's period and regions, commenting on it, and taking it away."""

from __future__ import annotations

from dataclasses import replace
from datetime import date, datetime, timedelta

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone

from dashboards.desk import audit
from dashboards.desk.access import user_of
from dashboards.desk.availability import reach_engine
from dashboards.desk.briefing.content import Briefing
from dashboards.desk.briefing.gathering import for_period
from dashboards.desk.briefing.models import Comment
from dashboards.desk.briefing.responses import as_download, as_page, paper_of
from dashboards.desk.briefing.views.schedules import troubled
from dashboards.desk.incidents.filters import Filters
from dashboards.desk.periods import CriteriaError
from dashboards.desk.runtime import current
from ir.facts import local_day

_PREVIEWED = 20
_MAX_COMMENT_CHARS = 20_000
_DOWNLOAD = "briefing_download"
_IN_THE_FORM = ("period", "since", "until", "region")


def compose(request: HttpRequest) -> HttpResponse:
    now = timezone.now()
    if request.method == "POST":
        return _submit(request, now)
    return _page(request, _filters(request.GET, now), now)


def download(request: HttpRequest) -> HttpResponse:
    return as_download(_issue(request, _filters(request.GET, timezone.now())))


def print_page(request: HttpRequest) -> HttpResponse:
    filters = _filters(request.GET, timezone.now())
    return as_page(request, _issue(request, filters), filters.url("briefing:compose"))


def _issue(request: HttpRequest, filters: Filters) -> Briefing:
    briefing = for_period(reach_engine(), filters, timezone.now())
    audit.record(request, "export.briefing", f"Gerou o boletim de {briefing.scope}")
    return briefing


def _filters(query: QueryDict, now: datetime) -> Filters:
    """With its days fixed, so that the page still means the same after midnight. Yesterday by default."""
    filters, presets = Filters.parse(query), _presets(local_day(now))
    if query.get("preset") in presets:
        return filters.between(*presets[query.get("preset", "")])
    if not query.keys() & {"period", "since", "until"}:
        return filters.between(*presets["Ontem"])
    is_emptied = not any(map(query.get, ("period", "since", "until")))
    return filters.between(None, None) if is_emptied else filters.between(*filters.days(now))


def _presets(today: date) -> dict[str, tuple[date, date]]:
    yesterday, month_end = today - timedelta(days=1), today - timedelta(days=today.day)
    return {
        "Hoje": (today, today),
        "Ontem": (yesterday, yesterday),
        "7 dias até ontem": (today - timedelta(days=7), yesterday),
        "Mês passado": (month_end.replace(day=1), month_end),
    }


def _submit(request: HttpRequest, now: datetime) -> HttpResponse:
    """Every button first saves what was typed, for the period and regions that are now in the form."""
    typed, shown = (_tidied(request.POST.get(name, "")) for name in ("comments", "shown"))
    try:
        filters = _filters(request.POST, now)
    except CriteriaError as error:
        return _page(request, _filters(request.GET, now), now, typed, error.portuguese, 400)
    if len(typed) > _MAX_COMMENT_CHARS:
        return _page(request, filters, now, typed, "Os comentários passam de 20.000 caracteres.", 400)
    if typed != shown:
        if not _save(Comment.scope_of(filters, now), typed, shown, str(user_of(request))):
            refusal = "Já havia outros comentários neste boletim, e os seus ainda não foram salvos. "
            return _page(request, filters, now, typed, f"{refusal}Junte os dois textos e salve.", 409)
        messages.success(request, "Comentários salvos.")
    if "print" in request.POST:
        return redirect(filters.url("briefing:print"))
    if "download" in request.POST:  # by way of the page, which must come to show what was saved
        request.session[_DOWNLOAD] = True
    return redirect(filters.url("briefing:compose"))


@transaction.atomic
def _save(scope: str, typed: str, shown: str, author: str) -> bool:
    """False if it would replace a text that its writer has not seen."""
    comment, _ = Comment.objects.select_for_update().get_or_create(scope=scope)
    if comment.text not in ("", shown, typed):
        return False
    Comment(scope, typed, author[:150]).save()
    return True


def _tidied(text: str) -> str:
    return "\n".join(text.replace("\0", "").strip().splitlines())


def _page(
    request: HttpRequest,
    filters: Filters,
    now: datetime,
    typed: str | None = None,
    mistake: str = "",
    status: int = 200,
) -> HttpResponse:
    comment = Comment.objects.filter(pk=Comment.scope_of(filters, now)).first() or Comment()
    others = replace(filters, regions=()).chips()
    context = {
        "filters": filters,
        "regions": current().regions().regions,
        "presets": _presets(local_day(now)),
        "carried": [pair for pair in filters.parameters() if pair[0] not in _IN_THE_FORM],
        "is_narrowed": bool(filters.text or list(others)),
        "plain_url": Filters(regions=filters.regions)
        .between(filters.since, filters.until)
        .url("briefing:compose"),
        "list_url": filters.url(),
        "comment": comment,
        "typed": comment.text if typed is None else typed,
        "mistake": mistake,
        "is_conflict": status == 409,
        "troubled": troubled(now),
        "download_url": request.session.pop(_DOWNLOAD, None) and filters.url("briefing:download"),
    }
    if not mistake:  # what was typed must come back even while the engine is away
        context |= paper_of(for_period(reach_engine(), filters, now, limit=_PREVIEWED))
    return render(request, "briefing/compose.html", context, status=status)
