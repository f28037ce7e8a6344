"""Asks the engine for what a briefing holds. Every sum is `ir.incidents.totals`', as on the desk's list."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from django.utils.text import slugify

from dashboards.desk.alerts.messages import line
from dashboards.desk.briefing import figures
from dashboards.desk.briefing.content import Briefing, Chapter, Group, Section
from dashboards.desk.briefing.entries import by_gravity, entries_of, page_entry, toll
from dashboards.desk.briefing.models import Comment
from dashboards.desk.incidents import reviews
from dashboards.desk.incidents.figures import archive_start
from dashboards.desk.incidents.filters import Filters
from dashboards.desk.runtime import current
from dashboards.desk.wording import counted, moment, number
from dashboards.geography.drawing import draw, of_group
from ir.article import Article, Document
from ir.engine import Engine
from ir.enrich.municipalities import STATES
from ir.facts import KIND_LABELS, local_day
from ir.health import read_health
from ir.incidents.selection import Selection, among, gaps, with_ids
from ir.incidents.totals import Total, Totals, totals
from ir.regions import Regions

# About sixty pages. The totals always count every incident.
MAX_LISTED = 1000
_GRAVEST_FIRST = [{name: "desc"} for name in ("dead", "injured", "drugs_kg", "arrested")]
_LOOK_BACK = timedelta(days=30)  # as long as a story takes follow-ups
_ELSEWHERE = {"exists": {"field": "elsewhere"}}
_NO_REGION = "Sem município ou fora das regiões"


def for_period(
    engine: Engine,
    filters: Filters,
    now: datetime,
    *,
    comments: str | None = None,
    limit: int = MAX_LISTED,
    changed_since: datetime | None = None,
) -> Briefing:
    """Without `comments`, it has those saved in the desk.

    With `changed_since`, it also lists the incidents of earlier days that came or changed after then.
    """
    selection, earlier = filters.selection(now), filters.before(now)
    whole = [] if filters.regions or filters.municipalities else [STATES[current().state.upper()]]
    words = [f"“{filters.text}”"] if filters.text else []
    scope = [_period(selection), *whole, *(label for label, _ in filters.chips()), *words]
    previous, comparison = _to_compare(engine, earlier.selection(now)) if earlier else (None, "")
    briefing = _gather(engine, selection, previous, now, limit)
    notes = [briefing.summary, *_left_out(engine, selection), comparison]
    days = dict.fromkeys(str(day) for day in (selection.since, selection.until) if day)
    return replace(
        briefing,
        scope=line(" · ".join(scope), 1000),
        filename=_filename(" ".join([*days, *filters.regions])),
        warnings=[*briefing.warnings, *_of_today(engine, selection, now)],
        summary=" ".join(notes).strip(),
        comments=_paragraphs(Comment.text_for(filters, now) if comments is None else comments),
        chapters=[*briefing.chapters, *_late(engine, selection, changed_since)],
    )


def for_collection(
    engine: Engine, title: str, ids: Sequence[str], pages: Sequence[Article], comments: str, now: datetime
) -> Briefing:
    present = [incident["id"] for incident in with_ids(engine, ids)]
    briefing = _gather(engine, Selection(clauses=(among("id", present),)), None, now, MAX_LISTED)
    others = Chapter(
        "Notícias e páginas salvas", "", [Section("", "", [Group("", [*map(page_entry, pages)])])]
    )
    return replace(
        briefing,
        scope=line(title),
        filename=_filename(title),
        figures=briefing.figures if present else [],
        summary=briefing.summary if present else "Esta coleção não tem ocorrências.",
        comments=_paragraphs(comments),
        chapters=[*briefing.chapters, *([others] if pages else [])],
    )


def _gather(
    engine: Engine, selection: Selection, previous: Selection | None, now: datetime, limit: int
) -> Briefing:
    selection, previous = selection.resolved(engine), previous.resolved(engine) if previous else None
    chosen = selection.regions or selection.within
    # Those chosen are shown side by side, whatever their groups.
    regions = Regions(tuple(replace(region, group="") for region in chosen or of_group(current().regions())))
    towns, areas, kinds = (
        totals(engine, selection, by, regions) for by in ("municipality", "region", "kind")
    )
    areas_before, kinds_before = (
        totals(engine, previous, by, regions) if previous else None for by in ("region", "kind")
    )
    total, before = towns.total, kinds_before.total if kinds_before else None
    confirmed = _count(engine, selection, reviews.confirmed(selection.since, selection.until))
    elsewhere = _count(engine, replace(selection, lacking=(*selection.lacking, "municipality")), _ELSEWHERE)
    tables = [figures.table("Tipo", kinds, kinds_before, dict(KIND_LABELS.items()))]
    if len(regions.regions) > 1:
        overlaps = sum(row.incidents for row in areas.rows.values()) > total.incidents
        note = (
            "Há municípios em mais de uma destas regiões; o total conta cada ocorrência uma vez." * overlaps
        )
        tables.insert(0, figures.table("Região", areas, areas_before, {None: _NO_REGION}, note))
    placed = {town: row.incidents for town, row in towns.rows.items() if town}
    only = [town for region in chosen for town in region.towns]
    return Briefing(
        title="Boletim de ocorrências noticiadas",
        scope="",
        issued=f"Emitido em {moment(now)}",
        filename="",
        warnings=["Parte do acervo ainda não foi reprocessada: pode haver ocorrências faltando ou repetidas."]
        * bool(gaps(engine)),
        figures=figures.headline_figures(total, before),
        summary=figures.reliability(total, confirmed, elsewhere),
        comments=[],
        map=draw(placed, current().state, regions.regions, only) if placed else None,
        tables=tables if total.incidents or (before and before.incidents) else [],
        chapters=[_listing(engine, selection, regions, towns, limit)] if total.incidents else [],
    )


def _listing(engine: Engine, selection: Selection, regions: Regions, towns: Totals, limit: int) -> Chapter:
    """An incident is listed once, under the first region that holds its town."""

    def heading(town: str | None) -> str:
        if town is None:
            return "Sem município identificado ou fora do estado"
        return next(iter(regions.of(town)), "Outros municípios" if regions.regions else "")

    sums: dict[str, Total] = defaultdict(Total)
    for town, total in towns.rows.items():
        sums[heading(town)] += total
    incidents = _gravest(engine, selection, limit)
    entries, listed = entries_of(engine, incidents), defaultdict(list)
    for incident in incidents:
        listed[heading(incident["municipality"])].append(incident)
    order = sorted(
        listed, key=lambda name: (not regions.named(name), -sums[name].dead, -sums[name].incidents)
    )
    sections = [Section(name, _summed(sums[name]), by_gravity(listed[name], entries)) for name in order]
    notes = [_cut(len(incidents), towns.total.incidents)]
    if any(len(regions.of(town)) > 1 for town in towns.rows):
        notes.append("Um município que pertence a mais de uma região aparece em uma só.")
    return Chapter("Ocorrências por região e gravidade", " ".join(notes).strip(), sections)


def _late(engine: Engine, selection: Selection, changed_since: datetime | None) -> Iterator[Chapter]:
    """Or a daily briefing would never tell of what the press reported a day later."""
    if changed_since is None or selection.since is None:
        return
    changed = {"range": {"date_changed": {"gt": changed_since.isoformat()}}}
    since, until = selection.since - _LOOK_BACK, selection.since - timedelta(days=1)
    late = replace(selection, since=since, until=until, clauses=(*selection.clauses, changed))
    if incidents := _gravest(engine, late, MAX_LISTED):
        note = "Noticiadas ou atualizadas depois do último boletim. Não entram nos totais deste período."
        yield Chapter(
            "Ocorrências de dias anteriores",
            f"{note} {_cut(len(incidents), _count(engine, late))}".strip(),
            [Section("", "", by_gravity(incidents, entries_of(engine, incidents)))],
        )


def _left_out(engine: Engine, selection: Selection) -> Iterator[str]:
    if not (selection.regions or selection.municipalities):
        return
    unplaced = replace(selection, regions=(), municipalities=(), lacking=("municipality", "elsewhere"))
    if count := _count(engine, unplaced):
        lost = counted(count, "ocorrência", "ocorrências")
        yield f"Fora deste recorte, por falta de município: {lost} do período."


def _to_compare(engine: Engine, previous: Selection) -> tuple[Selection | None, str]:
    """The previous period and what to say of it. Days before the archive must not pass for quiet ones."""
    note = f"Período anterior (“antes”): {_period(previous)}."
    if first := archive_start(engine):
        start = f"O acervo começa em {first:%d/%m/%Y}"
        if previous.until and previous.until < first and not _count(engine, previous):
            return None, f"{start}, e não há período anterior para comparar."
        if previous.since and previous.since < first:
            note += f" {start}, o que prejudica a comparação."
    return previous, note


def _of_today(engine: Engine, selection: Selection, now: datetime) -> Iterator[str]:
    """A quiet day and a stopped crawler must not look alike."""
    today = local_day(now)
    if selection.until and selection.until < today - timedelta(days=1):
        return
    if selection.until and selection.until >= today:
        yield "O período ainda não terminou, e os números tendem a subir."
    portals = read_health(engine)
    last = max((portal.checked_at for portal in portals), default=now)
    if now - last > current().alerts.crawler_stopped_after:
        yield f"A coleta de notícias está parada desde {moment(last)}: pode haver ocorrências faltando."
    elif failing := sum(portal.status == "failing" for portal in portals):
        yield f"Fontes com falha de coleta na emissão: {number(failing)} de {number(len(portals))}."


def _gravest(engine: Engine, selection: Selection, limit: int) -> list[Document]:
    body = {"query": selection.query(engine), "size": limit, "sort": [*_GRAVEST_FIRST, {"id": "asc"}]}
    found = [hit["_source"] for hit in engine.search("incidents", body)["hits"]["hits"]]
    return sorted(found, key=lambda incident: incident["counted_on"] or "")


def _count(engine: Engine, selection: Selection, *clauses: Document) -> int:
    query = {"bool": {"filter": [selection.query(engine), *clauses]}}
    found = engine.search("incidents", {"query": query, "size": 0, "track_total_hits": True})
    return int(found["hits"]["total"]["value"])


def _cut(listed: int, count: int) -> str:
    if listed >= count:
        return ""
    return f"Estão listadas as {number(listed)} mais graves, de {number(count)}. Os totais contam todas."


def _summed(total: Total) -> str:
    return ": ".join(filter(None, (counted(total.incidents, "ocorrência", "ocorrências"), toll(total))))


def _period(selection: Selection) -> str:
    since, until = (day and f"{day:%d/%m/%Y}" for day in (selection.since, selection.until))
    if since and until:
        return since if since == until else f"{since} a {until}"
    return f"Até {until}" if until else "Todo o acervo"


def _paragraphs(text: str) -> list[str]:
    return [paragraph for typed in text.splitlines() if (paragraph := line(typed, len(typed)))]


def _filename(name: str) -> str:
    return slugify(f"boletim {name}")[:80].rstrip("-") + ".docx"
