from __future__ import annotations

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from dashboards.desk.access import admin_required
from dashboards.desk.audit import KINDS
from dashboards.desk.models import AuditEvent, User

_EVENTS_PER_PAGE = 50


@admin_required
def audit_log(request: HttpRequest) -> HttpResponse:
    kind = request.GET.get("kind", "")
    username = User.normalize_username(request.GET.get("user", "").replace("\0", ""))
    events = AuditEvent.objects.all()
    if kind in KINDS:
        events = events.filter(action__startswith=f"{kind}.")
    if username:
        events = events.filter(username=username)
    page = Paginator(events, _EVENTS_PER_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "kinds": KINDS, "kind": kind, "username": username}
    return render(request, "desk/accounts/audit.html", context)
