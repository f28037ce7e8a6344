"""Each portal's health, worst first."""

from __future__ import annotations

from collections import Counter
from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from dashboards.desk.access import user_of
from dashboards.desk.administration.contract import Administration, Entry, Refusal
from dashboards.desk.administration.views.trials import waiting_sweep
from dashboards.desk.availability import reach_engine
from dashboards.desk.runtime import current
from ir.health import STATUS_LABELS, Status, read_health

_WORST_FIRST: tuple[Status, ...] = ("failing", "warning", "unknown", "ok")
# Crawlers renew the health every minute.
_STOPPED_AFTER = timedelta(minutes=10)


def portals(request: HttpRequest) -> HttpResponse:
    reports = sorted(
        read_health(reach_engine()), key=lambda r: (_WORST_FIRST.index(r.status), r.portal.lower())
    )
    counts = Counter(report.status for report in reports)
    checked_at = max((report.checked_at for report in reports), default=None)
    status = request.GET.get("status", "")
    status = status if status in STATUS_LABELS else ""
    files = current().administration
    administers = files is not None and user_of(request).is_admin
    listed, faults = _list(files)
    entries = {entry.values["name"]: entry for entry in listed if entry.values["enabled"]}
    context = {
        "administers": administers,
        **(waiting_sweep() | faults if administers else {}),
        "unchecked": sorted(entries.keys() - {report.portal for report in reports}),
        "total": len(reports),
        "rows": [
            (r, STATUS_LABELS[r.status], entries.get(r.portal)) for r in reports if status in ("", r.status)
        ],
        "tabs": [(slug, STATUS_LABELS[slug], counts[slug]) for slug in _WORST_FIRST],
        "status": status,
        "checked_at": checked_at,
        "has_stopped": checked_at and timezone.now() - checked_at > _STOPPED_AFTER,
    }
    return render(request, "desk/portals.html", context)


def _list(files: Administration | None) -> tuple[list[Entry], dict[str, object]]:
    """The entries, and what an admin should know of the file."""
    if files is None:
        return [], {}
    try:
        text = files.text("portals")
        return files.entries("portals", text), {"left_out": files.left_out(text)}
    except Refusal as refusal:
        return [], {"mistake": refusal}
