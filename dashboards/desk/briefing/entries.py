"""Incidents and pages as a briefing lists them: a factual line, a headline and the sources."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date

from dashboards.desk.alerts.messages import line
from dashboards.desk.briefing.content import Entry, Group, Source
from dashboards.desk.fact_lines import FIELD_LABELS
from dashboards.desk.incidents.figures import NOUNS
from dashboards.desk.incidents.reviews import standings
from dashboards.desk.templatetags.desk import published, web_url
from dashboards.desk.wording import counted
from dashboards.geography.shading import figure
from ir.article import Article, Document
from ir.engine import Engine
from ir.facts import COUNTS, KIND_LABELS
from ir.incidents.selection import among, doubted
from ir.incidents.totals import Total
from ir.urls import host_of

_MAX_SOURCES = 5
_TOLD = ("kind", "municipality", *COUNTS)
_PEOPLE = ("dead", "injured", "arrested")
# Within a degree of gravity, violence against a person comes before an accident with the same toll.
_VIOLENT = (
    "feminicidio", "homicidio", "confronto_policial", "tentativa_homicidio", "crime_sexual",
    "violencia_domestica", "roubo", "desaparecimento",
)  # fmt: skip
_DEGREES = ("Com mortos", "Com feridos", "Demais ocorrências")


def by_gravity(incidents: Sequence[Document], entries: Mapping[str, Entry]) -> list[Group]:
    groups: dict[str, list[Entry]] = defaultdict(list)
    for incident in sorted(incidents, key=_gravity):
        groups[_DEGREES[_gravity(incident)[0]]].append(entries[incident["id"]])
    if list(groups) == [_DEGREES[-1]]:  # "the others" of nothing
        return [Group("", groups[_DEGREES[-1]])]
    return [Group(title, listed) for title, listed in groups.items()]


def _gravity(incident: Document) -> tuple[int, int, int, int, float, int]:
    dead, injured, kind = incident["dead"], incident["injured"], incident["kind"]
    rank = _VIOLENT.index(kind) if kind in _VIOLENT else len(_VIOLENT)
    return (
        0 if dead else 1 if injured else 2,
        -dead,
        rank,
        -injured,
        -incident["drugs_kg"],
        -incident["arrested"],
    )


def entries_of(engine: Engine, incidents: Sequence[Document]) -> dict[str, Entry]:
    """By the incident's id."""
    asked = among("story_id", [incident["id"] for incident in incidents])
    fields = ("url", "portal", "title", "copy_of", "source_kind", *(f"facts.{name}" for name in _TOLD))
    reports = {report["url"]: report for report in engine.every("articles", asked, fields)}
    reviewed, repeated = standings(incidents), doubted(engine, incidents)
    return {
        i["id"]: _entry(i, reports, reviewed[i["id"]].is_confirmed, i["id"] in repeated) for i in incidents
    }


def _fittest_first(incident: Document, reports: Mapping[str, Document]) -> list[Document]:
    """The first gives the headline. A story's earliest report is often a hurried post with an old toll."""

    def fitness(report: Document) -> tuple[int, bool, bool]:
        facts = report.get("facts") or {}
        agreements = sum(facts.get(name) == incident[name] for name in _TOLD)
        return agreements, report.get("source_kind", "portal") == "portal", not report.get("copy_of")

    return sorted((reports.get(url, {"url": url}) for url in incident["reports"]), key=fitness, reverse=True)


def _entry(
    incident: Document, reports: Mapping[str, Document], is_confirmed: bool, may_repeat: bool
) -> Entry:
    own = _fittest_first(incident, reports)
    by_portal: dict[str, str] = {}
    for report in own:
        by_portal.setdefault(line(report.get("portal") or host_of(report["url"])), web_url(report["url"]))
    sources = [Source(name, url) for name, url in by_portal.items()]
    if rest := sources[_MAX_SOURCES:]:
        sources[_MAX_SOURCES:] = [Source(f"mais {counted(len(rest), 'fonte', 'fontes')}", "")]
    unsettled = incident["disagreements"].keys() - incident["corrected"]
    disputed = [label.lower() for name, label in FIELD_LABELS.items() if name in unsettled]
    remarks = {
        "Confirmada.": is_confirmed,
        f"As fontes divergem em: {', '.join(disputed)}.": disputed and not is_confirmed,
        "Pode repetir outra ocorrência.": may_repeat and not is_confirmed,
    }
    return Entry(
        line=factual_line(incident),
        text=line(own[0].get("title") or incident["title"]),
        sources=sources,
        remarks=" ".join(remark for remark, holds in remarks.items() if holds),
        incident_id=incident["id"],
    )


def factual_line(incident: Document) -> str:
    """Such as "Homicídio em Toledo, Vila Pioneira, 25/12/2026: 1 morto, 2 feridos"."""

    def hedge(*names: str) -> str:
        return " (provável)" if set(names).intersection(incident["guessed"]) else ""

    kind: str = incident["kind"]
    text = (KIND_LABELS | {"outro": "Ocorrência"}).get(kind, kind)
    if place := incident["municipality"] or incident["elsewhere"]:
        text += f" em {place}{hedge('municipality')}"
    for spot in filter(None, (incident["locality"], incident["road"])):
        text += f", {spot}"
    if day := incident["date"] or incident["counted_on"]:
        written = f"{date.fromisoformat(day):%d/%m/%Y}"
        text += f", {written}{hedge('date')}" if incident["date"] else f", notícia de {written}"
    numbers = toll(Total(**{name: incident[name] for name in COUNTS}))
    return line(f"{text}: {numbers}{hedge(*COUNTS)}" if numbers else text)


def toll(total: Total) -> str:
    people = [counted(n, *NOUNS[name]) for name in _PEOPLE if (n := getattr(total, name))]
    return ", ".join(people + [f"{figure(total.drugs_kg)} kg de drogas"] * bool(total.drugs_kg))


def page_entry(page: Article) -> Entry:
    source = Source(line(f"{page.portal or host_of(page.url)}, {published(page)}"), web_url(page.url))
    return Entry(line=line(page.title) or line(page.url), text=line(page.summary), sources=[source])
