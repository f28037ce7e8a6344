"""Which kind of incident it is."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ir.enrich.facts.claims import Claim, is_denied
from ir.enrich.facts.evidence import weigh
from ir.enrich.facts.report import Report
from ir.enrich.facts.scan import Hit, scan

# Cues name these beside the kinds themselves. What they come to depends on who died.
_ATTACK, _PARTNER = "attack", "partner"
_CLEAR_POINTS = 2.5
# The first is told with the words of the others: a robbery has its shots, a shoot-out its stolen car.
_EXPLAINS = {
    "confronto_policial": (_ATTACK, "roubo", "furto", "apreensao_armas", "apreensao_drogas"),
    "roubo": (_ATTACK, "furto", "apreensao_armas"),
    "afogamento": ("desaparecimento",),
    "acidente_transito": ("incendio",),
    "crime_sexual": ("violencia_domestica",),
    _ATTACK: ("apreensao_armas", "desaparecimento", "violencia_domestica"),
    "violencia_domestica": ("apreensao_armas",),
    "apreensao_drogas": ("apreensao_armas",),
}
_EXPLAINING_SHARE = 0.4  # of the other's points, which it needs to prevail


@dataclass(frozen=True, slots=True)
class Kind:
    name: str
    points: float
    hit: Hit  # the cue that weighed most


def read_kind(report: Report, text: str, claims: Sequence[Claim]) -> Kind | None:
    hits = [
        hit
        for hit in scan(text, "kinds")
        if not is_denied(text, hit.start, report.sentences[report.sentence_at(hit.start)][0])
    ]
    points: dict[str, float] = defaultdict(float)
    best: dict[str, Hit] = {}
    for hit, value in sorted(weigh(report, hits), key=lambda weighed: -weighed[1]):
        points[hit.extra("kind")] += value
        best.setdefault(hit.extra("kind"), hit)
    is_by_partner = points.pop(_PARTNER, 0) >= _CLEAR_POINTS
    if not points:
        return None
    deaths = [claim for claim in claims if claim.fate == "dead"]
    name = _prevailing(points)
    strength, hit = max(points.values()), best[name]
    if name == _ATTACK or (name == "violencia_domestica" and deaths):
        name = _outcome(deaths, is_by_partner, {hit.name for hit in hits})
    return Kind(name, strength, hit)


def _prevailing(points: dict[str, float]) -> str:
    name = max(points, key=points.__getitem__)
    for other, explained in reversed(_EXPLAINS.items()):
        if name in explained and points.get(other, 0) >= max(_CLEAR_POINTS, _EXPLAINING_SHARE * points[name]):
            name = other
    return name


def _outcome(deaths: Sequence[Claim], is_by_partner: bool, cues: set[str]) -> str:
    if not deaths:
        return "tentativa_homicidio"
    genders = [death.who.gender for death in deaths if death.who.gender]
    if "feminicide" in cues or (is_by_partner and genders[:1] == ["f"]):
        return "feminicidio"
    return "homicidio"
