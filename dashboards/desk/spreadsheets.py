"""Articles and incidents as analysts read them: Portuguese headings, labels and real dates."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime, time
from typing import NamedTuple

from django.utils import timezone

from dashboards.desk.fact_lines import FIELD_LABELS
from dashboards.desk.runtime import current
from dashboards.desk.templatetags.desk import web_url
from ir.article import Document
from ir.export.table import Cell, Layout, cell_of
from ir.facts import KIND_LABELS
from ir.source_kinds import SOURCE_KIND_LABELS


class Column(NamedTuple):
    heading: str
    width: int  # in characters
    value: Callable[[Document], object]


def articles_layout() -> Layout:
    """It has no toll: several reports tell of the same dead, and a column invites a sum."""
    topics, regions = current().topic_labels(), current().regions()
    columns = [
        Column("Data", 12, lambda a: _published(a)[0]),
        Column("Hora", 9, lambda a: _published(a)[1]),
        Column("Portal", 24, lambda a: a["portal"]),
        Column("Título", 70, lambda a: a["title"]),
        Column("Temas", 28, lambda a: _listed(topics.get(slug, slug) for slug in a["topics"])),
        Column("Municípios", 24, lambda a: _listed(a["municipalities"])),
        Column("Regiões", 36, lambda a: _listed(r for t in a["municipalities"] for r in regions.of(t))),
        Column("Segurança pública", 21, lambda a: _yes_or_no(a["security"])),
        Column("Tipo da ocorrência", 24, lambda a: _kind(a.get("incident") or {})),
        Column("Município da ocorrência", 26, lambda a: _town(a.get("incident") or {})),
        Column("Dia da ocorrência", 20, lambda a: _day((a.get("incident") or {}).get("date"))),
        Column("Endereço", 45, lambda a: web_url(a["url"])),
        Column("Resumo", 60, lambda a: a["summary"]),
        Column("Autores", 24, lambda a: _listed(a["authors"])),
        Column("Tipo de fonte", 16, lambda a: SOURCE_KIND_LABELS.get(a.get("source_kind") or "portal")),
        Column("Republicação", 16, lambda a: _yes_or_no(a.get("copy_of"))),
        Column("Coletada em", 17, lambda a: _moment(a["date_download"])),
        Column("Alterada em", 17, lambda a: _moment(a.get("date_modify")) if a["version"] > 1 else None),
        Column("Retirada do ar em", 20, lambda a: _moment(a.get("date_removed"))),
        Column("Código do caso", 27, lambda a: a.get("story_id")),
        Column("Texto", 60, lambda a: a["maintext"]),
    ]
    return _layout("Notícias", columns)


def incidents_layout(extra: Sequence[Column] = ()) -> Layout:
    """`extra` follows the facts, for what the desk knows and the index does not."""
    site = current().options.url
    columns = [
        Column("Dia", 12, lambda i: _day(i["counted_on"])),
        Column("Tipo", 24, _kind),
        Column("Município", 24, _town),
        Column("Regiões", 36, lambda i: _listed(i["regions"])),
        Column("Local", 22, lambda i: i["locality"]),
        Column("Rodovia", 11, lambda i: i["road"]),
        Column("Mortos", 10, lambda i: i["dead"]),
        Column("Feridos", 11, lambda i: i["injured"]),
        Column("Presos", 10, lambda i: i["arrested"]),
        Column("Drogas (kg)", 14, lambda i: i["drugs_kg"]),
        Column("Título", 70, lambda i: i["title"]),
        Column("Notícias", 11, lambda i: len(i["reports"])),
        *extra,
        Column("Ressalvas", 45, _caveats),
        Column("Primeira notícia", 19, lambda i: _local(i["first_reported"]).date()),
        Column("Última notícia", 17, lambda i: _local(i["last_reported"]).date()),
        Column("Fontes", 45, lambda i: [url for url in i["reports"] if web_url(url)]),
        Column("Página do caso", 45, lambda i: f"{site}/ocorrencias/{i['id']}/"),
        Column("Código do caso", 27, lambda i: i["id"]),
    ]
    return _layout("Ocorrências", columns)


def _layout(sheet: str, columns: Sequence[Column]) -> Layout:
    def row_of(document: Document) -> list[Cell]:
        return [cell_of(column.value(document)) for column in columns]

    widths = {column.heading: column.width for column in columns}
    return Layout(sheet, tuple(widths), row_of, widths)


def _published(article: Document) -> tuple[date | None, time | None]:
    """No more precise than the portal was. Its midnight may be the day before on our clock."""
    if (moment := _moment(article.get("date_publish"))) is None:
        return None, None
    if article.get("date_precision") == "day":
        return datetime.fromisoformat(article["date_publish"]).date(), None
    return moment.date(), moment.time()


def _caveats(incident: Document) -> str:
    told = []
    if not incident["date"] and incident["counted_on"]:
        told.append("O dia é o da primeira notícia.")
    for words, key in (
        ("Presumido", "guessed"),
        ("Os portais divergem", "disagreements"),
        ("Corrigido", "corrected"),
    ):
        if names := [label.lower() for name, label in FIELD_LABELS.items() if name in incident[key]]:
            told.append(f"{words}: {_listed(names)}.")
    return " ".join(told)


def _kind(facts: Document) -> str:
    kind: str = facts.get("kind", "")
    return KIND_LABELS.get(kind, kind)


def _town(facts: Document) -> str:
    elsewhere = facts.get("elsewhere")
    return facts.get("municipality") or (f"{elsewhere} (fora do estado)" if elsewhere else "")


def _moment(instant: str | None) -> datetime | None:
    return _local(instant) if instant else None


def _local(instant: str) -> datetime:
    return timezone.localtime(datetime.fromisoformat(instant)).replace(tzinfo=None, second=0, microsecond=0)


def _day(day: str | None) -> date | None:
    return date.fromisoformat(day) if day else None


def _listed(names: Iterable[str]) -> str:
    return ", ".join(dict.fromkeys(names))


def _yes_or_no(value: object) -> str:
    return "Sim" if value else "Não"
