"""Runs the readers over a report, and puts what they found together."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ir.enrich.choosing import Choose, choose
from ir.enrich.facts.asides import own_words, without_furniture
from ir.enrich.facts.claims import find_claims
from ir.enrich.facts.counts import Telling, choose_count
from ir.enrich.facts.drugs import read_drugs
from ir.enrich.facts.follow_up import read_follow_up, told_late
from ir.enrich.facts.kind import read_kind
from ir.enrich.facts.people import find_people
from ir.enrich.facts.report import Found, Report
from ir.enrich.facts.resemblance import Resemblance, read_resemblance
from ir.enrich.facts.scan import scan
from ir.enrich.facts.setting import read_setting
from ir.enrich.facts.single import glance, is_one_incident
from ir.enrich.facts.surroundings import bag_of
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
    report: Report,
    places: Sequence[Municipality],
    rules: Rules,
    security_score: float,
    choose: Choose = choose,
    resembling: Callable[[str, str], Resemblance] = read_resemblance,
) -> Reading | None:
    """None when the report is not about one incident. `places` are the towns it reports on.

    Training gives the last two, to see what is asked.
    """
    whole = glance(report, security_score, resembling)
    if whole is None:
        return None
    report = without_furniture(report)
    text = own_words(report)
    people = find_people(text)
    claims = find_claims(report, text, people)
    kind = read_kind(report, text, claims, whole.resemblance)
    if not (kind and is_one_incident(report, text, kind, claims, whole, choose)):
        return None

    toll = _toll(Telling(report, text, claims, people, bag_of(text), kind), choose)
    dead = toll["dead"].value if "dead" in toll else 0
    follow_up = read_follow_up(report)
    setting = read_setting(report, places, rules, follow_up is not None, choose)
    scene = setting.municipality
    found: dict[str, Found[Any] | None] = {
        "kind": Found(kind.called(dead), report.quote(kind.span[0]), kind.is_guessed),
        **toll,
        "drugs_kg": read_drugs(report, text, kind.name == "apreensao_drogas"),
        "follow_up": follow_up or told_late(setting.date, report),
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


def _toll(telling: Telling, choose: Choose) -> dict[str, Found[int]]:
    """A count that the text denies is 0 with evidence; one that it does not tell is left out."""
    report, claims, kind = telling.report, telling.claims, telling.kind
    toll = {hit.name: Found(0, report.quote(hit.start)) for hit in scan(telling.text, "denials")}
    if dead := choose_count("dead", count_dead(kind.deaths), telling, toll, choose):
        toll["dead"] = dead
    died = dead.value if dead else 0
    hurt = count_injured(claims, kind.deaths if died else [], died, kind.name)
    if injured := choose_count("injured", hurt, telling, toll, choose):
        toll["injured"] = injured
    if held := count_arrested(claims, kind.name):  # weights do no better on arrests
        toll["arrested"] = Found(held.people, report.quote(held.position), held.is_guessed)
    return toll
