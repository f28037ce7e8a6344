"""What was typed in a form when a trial was asked for, so that its result survives Back and a reload."""

from __future__ import annotations

from typing import Any

from django.http import HttpRequest

_KEY = "portal_drafts"
_MOST_KEPT = 5


def keep_draft(request: HttpRequest, trial: str) -> None:
    typed = {name: value for name, value in request.POST.items() if name != "csrfmiddlewaretoken"}
    request.session[_KEY] = [*request.session.get(_KEY, []), [trial, typed]][-_MOST_KEPT:]


def draft_of(request: HttpRequest) -> dict[str, Any]:
    """That of the trial which the address names. Empty when there is none."""
    drafts: dict[str, dict[str, Any]] = dict(request.session.get(_KEY, []))
    return drafts.get(request.GET.get("exame", ""), {})
