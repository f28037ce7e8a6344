"""Which kind of incident it is."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ir.enrich.facts.claims import Claim
from ir.enrich.facts.evidence import weigh
from ir.enrich.facts.grammar import is_denied
from ir.enrich.facts.report import Report
from ir.enrich.facts.scan import Hit, scan
from ir.enrich.facts.toll import deaths_among

# Cues name these beside the kinds themselves. What they come to depends on who died.
_ATTACK, _PARTNER = "attack", "partner"
_VIOLENT = (_ATTACK, "roubo", "violencia_domestica")
_CLEAR_POINTS = 2.5
# One kind is told in the words of another: a robbery has its shots, a shoot-out its stolen car. So each
# of these prevails over those after it with a share of their points. A later line has the last word.
_EXPLAINS = (
    ("apreensao_drogas", 0.75, ("apreensao_armas",)),
    ("violencia_domestica", 0.5, ("apreensao_armas", "outro")),
    (_ATTACK, 0.5, ("apreensao_armas", "desaparecimento", "violencia_domestica", "outro")),
    ("crime_sexual", 0.4, ("violencia_domestica", "outro")),
    ("acidente_transito", 0.5, ("incendio",)),
    ("afogamento", 0.35, ("desaparecimento",)),
    ("roubo", 0.45, (_ATTACK, "apreensao_armas", "outro")),
    ("confronto_policial", 0.25, (_ATTACK, "roubo", "furto", "apreensao_armas", "apreensao_drogas")),
)


@dataclass(frozen=True, slots=True)
class Kind:
    name: str
    points: float
    hit: Hit  # the cue that weighed most
    deaths: list[Claim]


def read_kind(report: Report, text: str, claims: Sequence[Claim]) -> Kind | None:
    hits = [
        hit
        for hit in scan(text, "kinds")
        if not is_denied(text, hit.start, report.sentences[report.sentence_at(hit.start)][0])
    ]
    points: dict[str, float] = defaultdict(float)
    best: dict[str, Hit] = {}
    for hit, value in sorted(weigh(report, hits), key=lambda weighed: -weighed[1]):
        for name in hit.extra("kind").split():
            points[name] += value
            best.setdefault(name, hit)
    is_by_partner = points.pop(_PARTNER, 0) >= _CLEAR_POINTS / 2
    if not points:
        return None
    name = _prevailing(points)
    strength, hit = max(points.values()), best[name]
    deaths = deaths_among(claims, name in _VIOLENT)
    if deaths and name in (_ATTACK, "violencia_domestica"):
        genders = [death.who.gender for death in deaths if death.who.gender]
        is_named = any(hit.name == "feminicide" for hit in hits)
        name = "feminicidio" if is_named or (is_by_partner and genders[:1] != ["m"]) else "homicidio"
    elif name == _ATTACK:
        has_target = any(claim.fate in ("hurt", "struck", "attempt") for claim in claims)
        name = "tentativa_homicidio" if has_target else "outro"
    elif deaths and name == "desaparecimento":
        name = "afogamento" if points.get("afogamento") else name
    return Kind(name, strength, hit, deaths)


def _prevailing(points: dict[str, float]) -> str:
    name = max(points, key=points.__getitem__)
    for other, share, explained in _EXPLAINS:
        if name in explained and points.get(other, 0) >= max(_CLEAR_POINTS, share * points[name]):
            name = other
    return name
