"""A collection's cases."""

from __future__ import annotations

from collections.abc import Iterable

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from dashboards.desk.alerts.messages import incident_line
from dashboards.desk.availability import reach_engine
from dashboards.desk.collections import cases
from dashboards.desk.collections.scope import readable, writable
from dashboards.desk.collections.views.frame import back, heading
from ir.article import Document
from ir.facts import Facts

_PAGE_SIZE = 50


@require_safe
def listed(request: HttpRequest, pk: int) -> HttpResponse:
    collection = readable(request, pk)
    held = cases.held_by(reach_engine(), collection)
    page = Paginator(held.incidents, _PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"tab": "cases", "page": page, "incidents": with_lines(page), "lapsed": held.lapsed}
    return render(request, "collections/cases.html", heading(request, collection) | context)


@require_POST
def remove(request: HttpRequest, pk: int) -> HttpResponse:
    if cases.remove_case(
        reach_engine(), writable(request, pk), request.POST.get("case", "").replace("\0", "")
    ):
        messages.success(request, "Caso removido da coleção.")
    return back(request)


def with_lines(incidents: Iterable[Document]) -> list[Document]:
    return [incident | {"line": incident_line(Facts.from_document(incident))} for incident in incidents]
