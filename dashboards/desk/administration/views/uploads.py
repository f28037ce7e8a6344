"""Adding from a spreadsheet: first what it would do, and which column was taken for what."""

from __future__ import annotations

from typing import Any

from django.core import signing
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse

from dashboards.desk import wording
from dashboards.desk.access import admin_required
from dashboards.desk.administration.contract import File, Preview, Refusal, stamp_of
from dashboards.desk.administration.sections import SECTIONS, administration
from dashboards.desk.administration.views.saving import page, save

_ROLES: dict[File, dict[str, str]] = {
    "portals": {
        "url": "Endereço",
        "name": "Nome",
        "city": "Cidade",
        "feeds": "Feeds",
        "tags": "Etiquetas",
        "enabled": "Ativo",
        "timezone": "Fuso horário",
        "delay": "Pausa",
    },
    "regions": {"regions": "Região", "towns": "Municípios"},
    "synonyms": {},
}
_HEADINGS = {
    "portals": ("Nome", "Endereço", "Cidade", "Feeds", "Etiquetas"),
    "regions": ("Região", "Grupo", "O que acontece", "Municípios"),
    "synonyms": ("Regra",),
}
_OPEN = "?"  # a column that is left to be recognised
_SHOWN_ROWS = 300


@admin_required
def upload(request: HttpRequest, file: File) -> HttpResponse:
    if request.method != "POST":
        return page(request, "upload", file)
    context: dict[str, Any] = {}
    try:
        name, table = _table(request)
        # It travels with the form, so that nothing is kept of an upload that is given up.
        context |= {"name": name, "table": signing.dumps([name, table], salt=__name__, compress=True)}
        preview = administration().with_table(file, name, table, _choices(request, file))
        context |= _shown(request, file, preview)
        if request.POST.get("action") == "save" and not preview.unclear:
            if not preview.rows:
                raise Refusal("Não resta nada a gravar: o que a prévia mostrava já está na lista.")
            if request.POST.get("seen") == context["seen"]:
                count = wording.counted(len(preview.rows), *SECTIONS[file].nouns.split(","))
                return save(request, preview.edit, f"Importou {count} de “{name}”")
            raise Refusal("A lista ou as colunas mudaram desde a prévia. Confira de novo antes de gravar.")
    except Refusal as refusal:
        context["refusal"] = refusal
    return page(request, "upload", file, **context)


def _table(request: HttpRequest) -> tuple[str, str]:
    if isinstance(sent := request.FILES.get("file"), UploadedFile):
        return sent.name or "", administration().table_text(sent.name or "", sent.read())
    try:
        name, table = signing.loads(request.POST.get("table", ""), salt=__name__)
    except signing.BadSignature:
        raise Refusal("Escolha um arquivo.") from None
    return name, table


def _choices(request: HttpRequest, file: File) -> dict[str, str]:
    sent = {role: request.POST.get(role, _OPEN) for role in _ROLES[file]}
    typed = {key: " ".join(request.POST.get(f"region_{key}", "").split()) for key in ("name", "group")}
    return {role: column for role, column in sent.items() if column != _OPEN} | (
        typed if file == "regions" else {}
    )


def _shown(request: HttpRequest, file: File, preview: Preview) -> dict[str, Any]:
    def chosen(role: str) -> str:
        if role in preview.taken:
            return f"#{preview.taken[role] + 1}"
        return request.POST.get(role, _OPEN) if preview.unclear else ""

    columns = [(f"#{at}", heading or f"Coluna {at}") for at, heading in enumerate(preview.headings, 1)]
    return {
        "preview": preview,
        "seen": stamp_of(preview.rows),
        "columns": columns,
        "roles": [(role, label, chosen(role)) for role, label in _ROLES[file].items()] if columns else [],
        "unclear": _ROLES[file].get(preview.unclear or ""),
        "unused": [label for at, (_, label) in enumerate(columns) if at not in preview.taken.values()],
        "headings": _HEADINGS[file],
        "rows": [list(zip(_HEADINGS[file], row, strict=True)) for row in preview.rows[:_SHOWN_ROWS]],
    }
