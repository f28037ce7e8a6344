"""Saved searches: listing, saving, renaming and deleting."""

from __future__ import annotations

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from dashboards.desk import audit
from dashboards.desk.access import user_of
from dashboards.desk.criteria import Criteria
from dashboards.desk.links import Links
from dashboards.desk.models import SavedSearch
from dashboards.desk.views.asking import criteria_of
from ir.search.query import build_query

_BAD_NAME = "Dê à busca um nome de até 120 caracteres."


class NameForm(forms.Form):
    name = forms.CharField(max_length=120)


def saved_searches(request: HttpRequest) -> HttpResponse:
    searches = SavedSearch.objects.filter(owner=user_of(request)).prefetch_related("judgments")
    return render(request, "desk/search/saved.html", {"searches": searches})


@require_POST
def create(request: HttpRequest) -> HttpResponse:
    criteria, form = _valid_criteria(request), NameForm(request.POST)
    if not form.is_valid():
        messages.error(request, _BAD_NAME)
        return redirect(Links("search", criteria).to())
    saved = SavedSearch(owner=user_of(request), name=form.cleaned_data["name"])
    saved.store(criteria)
    audit.record(request, "search.saved", f"Salvou a busca “{saved.name}”: {criteria.describe()}")
    messages.success(request, f"Busca “{saved.name}” salva.")
    return redirect(saved)


@require_POST
@transaction.atomic
def update(request: HttpRequest, pk: int) -> HttpResponse:
    saved = _own(request, pk)
    criteria = _valid_criteria(request, saved if "saved" in request.GET else None)
    saved.store(criteria)
    audit.record(request, "search.changed", f"Alterou a busca “{saved.name}”: {criteria.describe()}")
    told = f"Alterações de “{saved.name}” salvas."
    if SavedSearch.objects.filter(pk=pk, alerts__isnull=False).exists():
        audit.record(request, "alert.changed", f"Alterou a busca do alerta “{saved}”: {criteria.describe()}")
        told += " Elas valem também para os alertas desta busca."
    messages.success(request, told)
    return redirect(saved)


@require_POST
def rename(request: HttpRequest, pk: int) -> HttpResponse:
    saved, form = _own(request, pk), NameForm(request.POST)
    if form.is_valid():
        old, saved.name = saved.name, form.cleaned_data["name"]
        saved.save(update_fields=["name"])
        audit.record(request, "search.renamed", f"Renomeou a busca “{old}” para “{saved.name}”")
        messages.success(request, "Busca renomeada.")
    else:
        messages.error(request, _BAD_NAME)
    return redirect("saved")


@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    saved = _own(request, pk)
    _, deleted = saved.delete()
    audit.record(request, "search.deleted", f"Excluiu a busca “{saved.name}”")
    if any(model.startswith("alerts.") for model in deleted):
        audit.record(request, "alert.deleted", f"Excluiu os alertas da busca “{saved.name}”")
    messages.success(request, f"Busca “{saved.name}” excluída.")
    return redirect("saved")


def _own(request: HttpRequest, pk: int) -> SavedSearch:
    return get_object_or_404(SavedSearch, pk=pk, owner=user_of(request))


def _valid_criteria(request: HttpRequest, saved: SavedSearch | None = None) -> Criteria:
    """A query with a mistake is refused now; saved, it would fail later in an alert, with nobody looking."""
    criteria, now = criteria_of(request.GET, saved), timezone.now()
    build_query(criteria.without_feedback().request(now), now)
    return criteria
