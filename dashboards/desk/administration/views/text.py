"""A whole file in one box: the way to edit the synonyms, and what the forms leave out of the others."""

from __future__ import annotations

import re
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from dashboards.desk.access import admin_required
from dashboards.desk.administration.contract import Edit, File, Refusal, stamp_of
from dashboards.desk.administration.differences import steps
from dashboards.desk.administration.effects import behind
from dashboards.desk.administration.sections import SECTIONS, administration
from dashboards.desk.administration.views.saving import page, save

_SHOWN_RULES = 5


@admin_required
def edit_text(request: HttpRequest, file: File) -> HttpResponse:
    files = administration()
    try:
        text = files.text(file)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(SECTIONS["portals"].url)
    typed = request.POST.get("text", text)
    context: dict[str, Any] = {"text": typed, "seen": stamp_of(text)}
    try:
        # Also when only shown, so that a mistake made by hand is pointed out where it can be mended.
        edit = files.with_text(file, text, typed)
        if request.method == "POST" and request.POST.get("seen") != context["seen"]:
            context["steps"] = steps(edit.before, edit.after)
        if request.method == "POST" and not context.get("steps"):
            return save(request, edit, f"Editou {SECTIONS[file].file_name}{_new_rules(edit)}")
    except Refusal as refusal:
        # The stamp stays the one that was sent, so that a change made meanwhile is still noticed.
        context |= {"refusal": refusal, "seen": request.POST.get("seen", context["seen"])}
    return page(request, "text", file, behind=behind(file), **context)


def _new_rules(edit: Edit) -> str:
    """Term by term, since "assaltante e bandido" is read as one, like "busca e apreensão"."""
    if edit.file != "synonyms":
        return ""
    known = set(map(str.strip, edit.before.split("\n")))
    typed = "\n".join(line for line in edit.after.split("\n") if line.strip() not in known)
    rules = [re.sub(", | => ", r"”\g<0>“", f"“{e.key}”") for e in administration().entries(edit.file, typed)]
    more = f" e mais {len(rules) - _SHOWN_RULES}" if rules[_SHOWN_RULES:] else ""
    return f": {'; '.join(rules[:_SHOWN_RULES])}{more}" if rules else ""
