"""Lists, adds, edits and removes portals, regions and topics."""

from __future__ import annotations

import json
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from dashboards.desk.access import admin_required
from dashboards.desk.administration.contract import Entry, File, Refusal, Values, stamp_of
from dashboards.desk.administration.drafts import draft_of, keep_draft
from dashboards.desk.administration.effects import behind
from dashboards.desk.administration.forms import FORMS, EntryForm
from dashboards.desk.administration.sections import SECTIONS, administration
from dashboards.desk.administration.views.saving import page, save
from dashboards.desk.administration.views.trials import tagging, trial_address, waiting_sweep
from dashboards.desk.runtime import current
from ir.enrich.municipalities import load_municipalities

_GONE = "não está mais na lista: outra pessoa removeu ou renomeou."


@admin_required
def listing(request: HttpRequest, file: File) -> HttpResponse:
    files = administration()
    try:
        context: dict[str, Any] = {"entries": files.entries(file, text := files.text(file))}
        if file == "portals":
            context["left_out"] = files.left_out(text)
        if file == "topics" and request.method == "POST":
            context |= tagging(request, text)
    except Refusal as refusal:
        context = {"mistake": refusal}
    return page(request, file, file, behind=behind(file), **waiting_sweep(), **context)


@admin_required
def edit(request: HttpRequest, file: File) -> HttpResponse:
    """With no `chave`, a new entry."""
    files, section = administration(), SECTIONS[file]
    try:
        entries = files.entries(file, text := files.text(file))
        entry = _entry(entries, request.GET["chave"]) if "chave" in request.GET else None
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(section.url)
    context: dict[str, Any] = {"entry": entry, "entries": entries, "trial_name": request.GET.get("exame")}
    typed = request.POST.dict() if request.method == "POST" else draft_of(request)
    form = FORMS[file](_merged(typed, file, entry) if typed else None, entry)
    if typed and entry and typed.get("seen") != entry.stamp:
        context["meanwhile"] = _changed_meanwhile(typed, form, entry)
    elif request.method == "POST" and form.is_valid():
        key, action = entry.key if entry else None, request.POST.get("action", "probe")
        try:
            if action == "save":
                done = f"Alterou {section.noun} “{_name(entry.values)}”" if entry else "Adicionou"
                what = _fields_changed(form, entry) if entry else f" {section.noun} “{_name(form.values)}”"
                return save(request, files.with_entry(file, text, key, form.values), done + what)
            if file == "topics":
                context |= tagging(request, files.with_entry(file, text, key, form.values).after)
            elif file == "portals":
                name = files.start_trial(key, form.values, _sample_page(request, action))
                keep_draft(request, name)
                return redirect(trial_address(key, name))
        except Refusal as refusal:
            form.add_error(refusal.field if refusal.field in form.fields else None, str(refusal))
            if refusal.field in form.fields:  # on a phone it is often out of sight
                form.fields[refusal.field].widget.attrs["autofocus"] = True
            context["trial_name"] = None
    shown = json.dumps(_stamps(entry.values)) if entry else ""
    context |= {"sample_page": typed.get("page", ""), "towns": load_municipalities(current().state)}
    return page(request, file.removesuffix("s"), file, form=form, shown=shown, **context)


@admin_required
@require_POST
def remove(request: HttpRequest, file: File) -> HttpResponse:
    return _change(request, file, None, "Removeu")


@admin_required
@require_POST
def pause(request: HttpRequest) -> HttpResponse:
    resumes = request.POST.get("enabled") == "1"
    return _change(request, "portals", {"enabled": resumes}, "Retomou" if resumes else "Pausou")


def _change(request: HttpRequest, file: File, values: Values | None, verb: str) -> HttpResponse:
    files, section = administration(), SECTIONS[file]
    try:
        entry = _entry(files.entries(file, text := files.text(file)), request.POST.get("chave", ""))
        if values is None and request.POST.get("seen") != entry.stamp:
            raise Refusal(f"Outra pessoa alterou “{_name(entry.values)}”. Confira antes de remover.")
        summary = f"{verb} {section.noun} “{_name(entry.values)}”"
        return save(request, files.with_entry(file, text, entry.key, values), summary)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(section.url)


def _entry(entries: list[Entry], key: str) -> Entry:
    if (entry := next((entry for entry in entries if entry.key == key), None)) is None:
        raise Refusal(f"“{key}” {_GONE}")
    return entry


def _merged(sent: dict[str, Any], file: File, entry: Entry | None) -> dict[str, Any]:
    """A field that this admin left alone takes what the file says now, so that nobody's edit is lost."""
    if "use" in sent:  # an address that the probe suggested
        sent = sent | {"url": sent["use"]}
    if entry and sent.get("seen") != entry.stamp:
        typed, shown = FORMS[file](sent, entry), _shown(sent)
        typed.is_valid()
        sent = sent | {
            name: entry.values[name]
            for name, stamp in _stamps(typed.values).items()
            if stamp == shown.get(name)
        }
    return sent


def _changed_meanwhile(sent: Values, form: EntryForm, entry: Entry) -> list[tuple[object, object]]:
    """Each field that the file now has otherwise than this form showed, with its value there."""
    shown = _shown(sent)
    changed = [name for name, stamp in _stamps(entry.values).items() if stamp != shown.get(name)]
    fields = [(form.fields[name], entry.values[name]) for name in changed]
    return [(field.label, field.prepare_value(value)) for field, value in fields] or [("Outras chaves", "…")]


def _stamps(values: Values) -> dict[str, str]:
    return {name: stamp_of(value) for name, value in values.items()}


def _shown(sent: Values) -> dict[str, str]:
    try:
        return dict(json.loads(sent.get("shown", "")))
    except (ValueError, TypeError, RecursionError):
        return {}


def _sample_page(request: HttpRequest, action: str) -> str | None:
    address = request.POST.get("page", "").strip()
    if action == "sample" and not address:
        raise Refusal("Cole o endereço de uma notícia para testar os seletores.")
    return address if address and action in ("sample", "enter") else None


def _name(values: Values) -> str:
    return str(values.get("name") or values.get("label") or values.get("url"))


def _fields_changed(form: EntryForm, entry: Entry) -> str:
    labels = [
        str(form.fields[name].label) for name, value in form.values.items() if value != entry.values[name]
    ]
    return f" ({', '.join(labels).lower()})"
