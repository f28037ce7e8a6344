"""A collection's requests for outside pages and sites."""

from __future__ import annotations

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from dashboards.desk.availability import reach_engine
from dashboards.desk.collections import saving
from dashboards.desk.collections.errors import CollectionError
from dashboards.desk.collections.outcomes import describe
from dashboards.desk.collections.overview import as_they_stand
from dashboards.desk.collections.scope import readable, writable
from dashboards.desk.collections.views.frame import heading
from ir.save_queue import SaveQueue

_PAGE_SIZE = 50


@require_http_methods(["GET", "HEAD", "POST"])
def requests(request: HttpRequest, pk: int) -> HttpResponse:
    problem = None
    address, extent = request.POST.get("url", ""), request.POST.get("extent", "page")
    if request.method == "POST":
        try:
            saving.ask_to_save(
                request,
                reach_engine(),
                writable(request, pk),
                address,
                scope="site" if extent in ("site", "watch") else "page",
                watched=extent == "watch",
            )
        except CollectionError as error:
            problem = error.portuguese
        else:
            return redirect("collections:requests", pk)
    context = heading(request, readable(request, pk))
    page = Paginator(context["overview"].requests, _PAGE_SIZE).get_page(request.GET.get("page"))
    shown = as_they_stand(reach_engine(), list(page))
    context |= {
        "tab": "requests",
        "page": page,
        "rows": [(asked, describe(asked)) for asked in shown],
        "problem": problem,
        "address": address,
        "extent": extent,
    }
    return render(request, "collections/requests.html", context, status=400 if problem else 200)


@require_POST
def change_request(request: HttpRequest, pk: int, request_id: str) -> HttpResponse:
    engine, collection = reach_engine(), writable(request, pk)
    asked = saving.find_request(engine, collection, request_id)
    match request.POST.get("action"):
        case "repeat":
            saving.repeat(engine, asked)
        case "watch" | "unwatch" as action if asked.scope == "site":
            SaveQueue(engine).update(asked.id, watched=action == "watch")
        case "withdraw":
            saving.withdraw(engine, collection, asked)
            messages.success(request, "Pedido retirado. As páginas já salvas continuam na coleção.")
    return redirect("collections:requests", pk)
