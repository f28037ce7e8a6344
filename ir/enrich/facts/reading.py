"""Runs the readers over a report, and puts what they found together."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ir.enrich.facts.asides import own_words, without_furniture
from ir.enrich.facts.claims import Claim, find_claims
from ir.enrich.facts.drugs import read_drugs
from ir.enrich.facts.follow_up import read_follow_up
from ir.enrich.facts.kind import Kind, read_kind
from ir.enrich.facts.report import Found, Report
from ir.enrich.facts.scan import scan
from ir.enrich.facts.setting import read_setting
from ir.enrich.facts.single import glance, incident_margin
from ir.enrich.facts.toll import count_arrested, count_dead, count_injured
from ir.enrich.municipalities import Municipality
from ir.enrich.rules import Rules
from ir.facts import Facts


@dataclass(frozen=True, slots=True)
class Reading:
    facts: Facts
    scene: Municipality | None
    kind_words: str


def read_incident(
    report: Report, places: Sequence[Municipality], rules: Rules, security_score: float
) -> Reading | None:
    """None when the report is not about one incident. `places` are the towns it reports on."""
    whole = glance(report, security_score)
    if whole is None:
        return None
    report = without_furniture(report)
    text = own_words(report)
    claims = find_claims(report, text)
    kind = read_kind(report, text, claims, whole.resemblance)
    if kind is None or incident_margin(report, text, kind, claims, whole) <= 0:
        return None

    follow_up = read_follow_up(report)
    setting = read_setting(report, places, rules, follow_up is not None)
    scene = setting.municipality
    found: dict[str, Found[Any] | None] = {
        "kind": Found(kind.name, report.quote(kind.span[0])),
        **_toll(report, text, kind, claims),
        "drugs_kg": read_drugs(report, text, kind.name == "apreensao_drogas"),
        "follow_up": follow_up,
        "municipality": scene and Found(scene.value.name, scene.evidence, scene.is_guessed),
        "elsewhere": setting.elsewhere,
        "locality": setting.locality,
        "road": setting.road,
        "date": setting.date,
    }
    known = {name: value for name, value in found.items() if value}
    facts = Facts(
        **{name: value.value for name, value in known.items()},
        guessed=tuple(name for name, value in known.items() if value.is_guessed),
        evidence={name: value.evidence for name, value in known.items()},
    )
    return Reading(facts, scene.value if scene else None, report.text[slice(*kind.span)].lower())


def _toll(report: Report, text: str, kind: Kind, claims: Sequence[Claim]) -> dict[str, Found[int]]:
    """A count that the text denies is 0 with evidence; one that it does not tell is left out."""
    dead = count_dead(kind.deaths)
    counts = {
        "dead": dead,
        "injured": count_injured(claims, kind.deaths, dead.people if dead else 0, kind.name),
        "arrested": count_arrested(claims, kind.name),
    }
    toll = {hit.name: Found(0, report.quote(hit.start)) for hit in scan(text, "denials")}
    for name, count in counts.items():
        if count:
            toll[name] = Found(count.people, report.quote(count.position), count.is_guessed)
    return toll
