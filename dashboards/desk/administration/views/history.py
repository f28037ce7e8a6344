"""The edits made from the desk, and the way back from each."""

from __future__ import annotations

from typing import cast

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from dashboards.desk.access import admin_required
from dashboards.desk.administration.contract import Edit, File, Refusal
from dashboards.desk.administration.differences import steps
from dashboards.desk.administration.models import KEPT_CHANGES, Change
from dashboards.desk.administration.sections import administration
from dashboards.desk.administration.views.saving import page, save

_CHANGES_PER_PAGE = 20


@admin_required
def history(request: HttpRequest) -> HttpResponse:
    shown = Paginator(Change.objects.all(), _CHANGES_PER_PAGE).get_page(request.GET.get("page"))
    changes = [(change, steps(change.before, change.after)[::-1]) for change in shown]
    return page(request, "history", None, page=shown, changes=changes, kept=KEPT_CHANGES)


@admin_required
@require_POST
def undo(request: HttpRequest, pk: int) -> HttpResponse:
    change = get_object_or_404(Change, pk=pk)
    try:
        if change.is_undone:
            raise Refusal("Esta alteração já foi desfeita.")
        edit = administration().without(Edit(cast(File, change.file), change.before, change.after))
        return save(request, edit, f"Desfez: {change.summary}", undoes=change)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("administration:history")
