"""Runs the readers over a report, and puts what they found together."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ir.enrich.facts.asides import own_words, without_furniture
from ir.enrich.facts.claims import find_claims
from ir.enrich.facts.drugs import read_drugs
from ir.enrich.facts.follow_up import read_follow_up
from ir.enrich.facts.kind import read_kind
from ir.enrich.facts.report import Found, Report
from ir.enrich.facts.scan import scan
from ir.enrich.facts.setting import read_setting
from ir.enrich.facts.single import incident_margin, may_be_incident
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
    if not may_be_incident(report):
        return None
    whole_length = len(report.body)
    report = without_furniture(report)
    text = own_words(report)
    claims = find_claims(report, text)
    kind = read_kind(report, text, claims)
    if kind is None or incident_margin(report, text, kind, claims, whole_length, security_score) <= 0:
        return None

    follow_up = read_follow_up(report)
    setting = read_setting(report, places, rules, follow_up is not None)
    scene = setting.municipality
    dead = count_dead(kind.deaths)
    counts = {
        "dead": dead,
        "injured": count_injured(claims, kind.deaths, dead.people if dead else 0),
        "arrested": count_arrested(claims, kind.name),
    }
    found: dict[str, Found[Any] | None] = {
        **{hit.name: Found(0, report.quote(hit.start)) for hit in scan(text, "denials")},
        "kind": Found(kind.name, report.quote(kind.hit.start)),
        **{
            name: Found(count.people, report.quote(count.position)) for name, count in counts.items() if count
        },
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
    return Reading(facts, scene.value if scene else None, report.text[kind.hit.start : kind.hit.end].lower())
