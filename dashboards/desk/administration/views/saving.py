"""What every page here shares: its frame, and the one way in which a file is written."""

from __future__ import annotations

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from dashboards.desk import audit
from dashboards.desk.administration.contract import Edit, File, NotWritable
from dashboards.desk.administration.differences import steps
from dashboards.desk.administration.models import KEPT_CHANGES, Change
from dashboards.desk.administration.sections import SECTIONS, administration


def page(request: HttpRequest, template: str, file: File | None, /, **context: Any) -> HttpResponse:
    frame = {
        "tabs": SECTIONS.values(),
        "section": SECTIONS[file] if file else None,
        "is_read_only": file and not administration().is_writable(file),
    }
    return render(request, f"administration/{template}.html", frame | context)


def save(request: HttpRequest, edit: Edit, summary: str, undoes: Change | None = None) -> HttpResponse:
    """Raises Refusal when the file changed meanwhile."""
    section, username = SECTIONS[edit.file], request.user.get_username()
    if edit.after == edit.before:
        messages.info(request, "Nada mudou.")
        return redirect(section.url)
    try:
        # The file is written last: if that fails there is no record, and if the record fails, no change.
        with transaction.atomic():
            Change.objects.create(
                username=username, file=edit.file, summary=summary, before=edit.before, after=edit.after
            )
            for oldest in Change.objects.values_list("pk", flat=True)[KEPT_CHANGES : KEPT_CHANGES + 1]:
                Change.objects.filter(pk__lte=oldest).delete()
            if undoes:
                Change.objects.filter(pk=undoes.pk).update(is_undone=True)
            audit.record(request, f"config.{edit.file}", summary)
            administration().save(edit)
    except NotWritable as cause:
        return page(request, "paste", edit.file, cause=cause, steps=steps(edit.before, edit.after))
    messages.success(request, f"{summary}. {section.effect}")
    return redirect(section.url)
