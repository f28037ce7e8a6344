"""What a case's page tells: each fact with its source, how the toll changed, and who did what."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

from dashboards.desk import wording
from dashboards.desk.fact_lines import FIELD_LABELS, changes, written, written_value
from dashboards.desk.incidents.models import Entry
from dashboards.desk.models import User
from ir.article import Article, Document
from ir.engine import Engine
from ir.facts import COUNTS, FIELDS, Facts
from ir.incidents.corrections import Correction, history
from ir.incidents.fusion import fuse
from ir.incidents.selection import Selection, among, likely_duplicates
from ir.incidents.story import REPORT_FIELDS, Story

_TOLL = ("kind", *COUNTS)
_MOST_NEIGHBOURS = 5
# Portals call one event by any name of its family.
_FAMILIES = (
    ("homicidio", "tentativa_homicidio", "feminicidio", "confronto_policial", "violencia_domestica"),
    ("apreensao_drogas", "contrabando", "apreensao_armas"),
    ("roubo", "furto"),
    ("afogamento", "desaparecimento"),
)


class Side(NamedTuple):
    text: str
    typed: str
    reports: list[Article]


class Fact(NamedTuple):
    name: str
    label: str
    text: str  # empty when nothing tells
    typed: str  # as a form sends it
    is_guessed: bool
    words: str
    quoted_under: str  # the label of an earlier fact with the same words
    source: Article | None
    correction: Correction | None
    sides: list[Side]  # what the reports say, unless all say this


class Step(NamedTuple):
    at: datetime
    report: Article
    is_edit: bool
    changes: list[str]


class Deed(NamedTuple):
    at: datetime
    who: str
    text: str
    correction: Correction | None = None


def typed(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:f}".rstrip("0").rstrip(".").replace(".", ",")
    return "" if value is None else str(value)


def facts_of(story: Story, incident: Document) -> Iterator[Fact]:
    facts, by_url = Facts.from_document(incident), {report.url: report for report in story.reports.values()}
    corrections = {name: correction for correction in story.corrections for name in correction.values}
    fused = fuse(story.in_order)
    quoted: dict[str, str] = {}
    for name in FIELDS:
        words = incident["evidence"].get(name, "")
        told = [(side["value"], side["reports"]) for side in incident["disagreements"].get(name, ())]
        if not told and name in corrections and fused and (vote := fused.sources.get(name)):
            value = vote.facts.to_document()[name]
            told = [(value, [vote.report.url])] if value != incident[name] else []
        yield Fact(
            name=name,
            label=FIELD_LABELS[name],
            text=written(facts, name)
            or ("0" if name in COUNTS and name in (*corrections, *facts.guessed) else ""),
            typed=typed(incident[name]),
            is_guessed=name in facts.guessed,
            words=words,
            quoted_under=words and quoted.get(words, ""),
            source=by_url.get(incident["sources"].get(name)),
            correction=corrections.get(name),
            sides=[Side(written_value(name, v), typed(v), [by_url[u] for u in urls]) for v, urls in told],
        )
        quoted.setdefault(words, FIELD_LABELS[name])


def timeline(engine: Engine, story: Story) -> list[Step]:
    """Each report, and each edit of one that changed the toll, with what the reports then added up to."""
    edited = [report.id for report in story.reports.values() if report.version > 1]
    versions = list(story.reports.values())
    if edited:
        found = engine.every("versions", among("id", edited), REPORT_FIELDS)
        versions += (v for v in map(Article.from_document, found) if v.version < story.reports[v.id].version)
    first = {version.id: version for version in sorted(versions, key=lambda version: -version.version)}

    def when(version: Article) -> datetime:
        published = story.reports[version.id].timestamp
        return published if version is first[version.id] else max(published, version.date_modify or published)

    steps: list[Step] = []
    so_far: dict[str, Article] = {}
    toll: Document = {}
    for version in sorted(versions, key=lambda version: (when(version), version.id, version.version)):
        is_edit, so_far[version.id], said = version.id in so_far, version, []
        is_news = version.facts and (not toll or changes(toll, version.facts.to_document(), _TOLL))
        if is_news and (fused := fuse(list(so_far.values()))):
            after = fused.facts.to_document()
            opening = [f"{FIELD_LABELS[n]}: {written_value(n, after[n])}" for n in _TOLL if after[n]]
            said, toll = changes(toll, after, _TOLL) if toll else opening, after
        if said or not is_edit:
            steps.append(Step(when(version), story.reports[version.id], is_edit, said))
    return steps


def candidates(engine: Engine, story: Story, incident: Document) -> tuple[list[Document], list[Document]]:
    """Its likely duplicates, and then others of its town and kind within a day of it."""
    likely = [other for other in likely_duplicates(engine, incident) if other["id"] not in story.split_from]
    if not (incident["municipality"] and incident["counted_on"]):
        return likely, []
    day, kind = date.fromisoformat(incident["counted_on"]), incident["kind"]
    known = [*story.ids, *story.split_from, *(other["id"] for other in likely)]
    near = Selection(
        kinds=(*next((family for family in _FAMILIES if kind in family), (kind,)), "outro"),
        municipalities=(incident["municipality"],),
        since=max(day, date.min + timedelta(days=1)) - timedelta(days=1),
        until=min(day, date.max - timedelta(days=1)) + timedelta(days=1),
        clauses=({"bool": {"must_not": [among("id", known), among("former_ids", known)]}},),
    )
    alike = [{"term": {n: incident[n]}} for n in ("counted_on", "kind", "locality", "road") if incident[n]]
    body = {"query": {"bool": {"filter": near.query(engine), "should": alike}}, "size": _MOST_NEIGHBOURS}
    return likely, [hit["_source"] for hit in engine.search("incidents", body)["hits"]["hits"]]


def deeds(engine: Engine, story: Story, entries: list[Entry]) -> list[Deed]:
    """Latest first."""
    corrections = history(engine, story.ids)
    logins = {name for c in corrections for name in (c.by, c.undone_by)}
    names = {user.username: str(user) for user in User.objects.filter(username__in=logins)}
    done = [Deed(entry.at, str(entry.author or ""), entry.text) for entry in entries if not entry.is_note]
    for c in corrections:
        done.append(Deed(c.at, names.get(c.by, c.by), _told(c), c))
        if c.undone_at and c.undone_by:
            done.append(Deed(c.undone_at, names.get(c.undone_by, c.undone_by), f"desfez “{_told(c)}”"))
    return sorted(done, key=lambda deed: deed.at, reverse=True)


def _told(correction: Correction) -> str:
    if correction.action == "set":
        values: Mapping[str, Any] = correction.values
        return "corrigiu " + ", ".join(
            f"{FIELD_LABELS[n]} para {written_value(n, v)}" for n, v in values.items()
        )
    if correction.action == "dismiss":
        return "descartou"
    if not correction.moved:
        return "marcou outra ocorrência como um fato diferente"
    moved = wording.counted(sum(len(m["reports"]) for m in correction.moved.values()), "notícia", "notícias")
    return (
        f"juntou outro caso, com {moved}"
        if correction.action == "merge"
        else f"separou {moved} em outro caso"
    )
