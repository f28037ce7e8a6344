"""The overview of collections, and changes to a collection as a whole."""

from __future__ import annotations

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from dashboards.desk.access import user_of
from dashboards.desk.availability import reach_engine
from dashboards.desk.collections import lifecycle, sharing
from dashboards.desk.collections.models import Collection
from dashboards.desk.collections.overview import overviews
from dashboards.desk.collections.scope import owned
from dashboards.desk.collections.views.frame import back, telling_refusals


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    found = overviews(reach_engine(), list(Collection.visible_to(user)))
    context = {
        "own": [each for each in found if each.collection.owner == user],
        "shared": [each for each in found if each.collection.owner != user],
        "left_behind": sharing.left_behind(user),
    }
    return render(request, "collections/index.html", context)


@require_POST
@telling_refusals
def create(request: HttpRequest) -> HttpResponse:
    return redirect(lifecycle.create(request, request.POST.get("name", "")))


@require_POST
@telling_refusals
def rename(request: HttpRequest, pk: int) -> HttpResponse:
    lifecycle.rename(request, owned(request, pk), request.POST.get("name", ""))
    return back(request)


@require_POST
def share(request: HttpRequest, pk: int) -> HttpResponse:
    is_shared = request.POST.get("shared") == "1"
    sharing.share_with_all_or_none(request, owned(request, pk), is_shared)
    told = "Toda a equipe pode ler a coleção." if is_shared else "Agora só você abre a coleção."
    messages.success(request, told)
    return back(request)


@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    collection = owned(request, pk)
    lifecycle.delete(request, reach_engine(), collection)
    messages.success(request, f"A coleção “{collection}” foi excluída.")
    return redirect("collections:index")
