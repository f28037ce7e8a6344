"""Which kind of incident it is."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import inf

from ir.enrich.facts.claims import Claim
from ir.enrich.facts.evidence import ARTICLE_CHARS, by_length, weigh
from ir.enrich.facts.grammar import is_denied
from ir.enrich.facts.report import Report
from ir.enrich.facts.resemblance import Resemblance
from ir.enrich.facts.scan import Hit, scan
from ir.enrich.facts.toll import deaths_among

# Cues name these beside the kinds themselves. What they come to depends on who died.
_ATTACK, _PARTNER, _ANY = "attack", "partner", "any"
_VIOLENT = (_ATTACK, "roubo", "violencia_domestica")
_HARMLESS = ("furto", "apreensao_drogas", "contrabando", "apreensao_armas", "crime_sexual", "golpe")
_TARGETED = ("hurt", "struck", "attempt")
_WITH_POLICE = ("shootout_with_police", "shootout")
_PARTNER_POINTS = {"f": 0.0, "": 1.2}  # needed for a feminicide, by what is known of the victim
_POSSIBLE = 0.3
_SURE_WORDING = 0.5  # enough to name a kind that no cue does
_CLEAR_POINTS = 2.5
_FAINT_POINTS = 1.5
_NAMING_WEIGHT = 2.0
_HINTED_CHARS = 700
_MOST_FOR_HINTS, _MOST_FOR_A_LONE_HINT = 4.0, 1.0
# Each in a note, and in a full article.
_TRUST_IN_HINTS = (0.8, 0.4)
_FOR_THE_WORDING = (6.0, 2.5)
# One kind is told in the words of another: a robbery has its shots, a shoot-out its stolen car. So each
# of these prevails over those after it with a share of their points. A later line has the last word.
_EXPLAINS = (
    ("apreensao_drogas", 0.75, ("apreensao_armas",)),
    ("violencia_domestica", 0.5, ("apreensao_armas", "outro")),
    (_ATTACK, 0.5, ("apreensao_armas", "desaparecimento", "outro")),
    (_ATTACK, 0.7, ("violencia_domestica",)),
    ("crime_sexual", 0.4, ("violencia_domestica", "outro")),
    ("acidente_transito", 0.5, ("incendio",)),
    (_ATTACK, 0.8, ("acidente_transito",)),
    ("furto", 0.35, ("desaparecimento",)),
    ("afogamento", 0.35, ("desaparecimento",)),
    ("roubo", 0.45, (_ATTACK, "apreensao_armas", "outro")),
    ("confronto_policial", 0.2, (_ATTACK, "roubo", "furto", "apreensao_armas", "apreensao_drogas")),
)


@dataclass(frozen=True, slots=True)
class Kind:
    name: str  # an attack is one kind here, as what it is called depends on who died
    points: float
    span: tuple[int, int]  # of the cue that weighed most; of the headline when the wording alone told
    deaths: list[Claim]
    is_guessed: bool  # no cue names it
    if_fatal: str  # what an attack with a death would be called

    def called(self, dead: int) -> str:
        if dead and self.name in (_ATTACK, "violencia_domestica"):
            return self.if_fatal
        return "tentativa_homicidio" if self.name == _ATTACK else self.name


def read_kind(report: Report, text: str, claims: Sequence[Claim], resemblance: Resemblance) -> Kind | None:
    hits = [
        hit
        for hit in scan(text, "kinds")
        if not is_denied(text, hit.start, report.sentences[report.sentence_at(hit.start)][0])
    ]
    opening = text[: len(report.title) + _HINTED_CHARS]
    points, best = weigh_kinds(report, hits, opening)
    of_a_partner = points.pop(_PARTNER, 0)
    happened = min(points.pop(_ANY, 0), _CLEAR_POINTS)
    if not hits and len(report.body) >= ARTICLE_CHARS:
        return None
    strength = max(points.values(), default=0) + happened / 2
    points["outro"] = max(points["outro"], _FAINT_POINTS if happened else 0)
    for name, chance in resemblance.kinds.items():
        points[name] += chance * by_length(*_FOR_THE_WORDING, len(report.body))
    named = {hit.extra("kind") for hit in hits if float(hit.extra("weight")) >= _NAMING_WEIGHT}
    name = _prevailing(points, named)
    if name == "roubo" and name not in named and "furto" in named and not _tells_of_force(opening):
        name = "furto"  # "roubar" is said of both, and a robbery takes force
    if name not in best and resemblance.kinds[name] < _SURE_WORDING:
        name = "outro"
    cues = {hit.name for hit in hits}
    if name == "confronto_policial" and "shootout_without_police" in cues and cues.isdisjoint(_WITH_POLICE):
        name = _ATTACK
    hit = best.get(name) or best.get(_ANY)
    span = (hit.start, hit.end) if hit else (0, len(report.title))
    deaths = deaths_among(claims, name in _VIOLENT, name not in _HARMLESS)
    if name == _ATTACK and not deaths and not any(claim.fate in _TARGETED for claim in claims):
        if "shots_at_things" in cues or resemblance.kinds[name] < _POSSIBLE:
            name = "outro"
    elif deaths and name == "desaparecimento" and points["afogamento"] >= _CLEAR_POINTS:
        name = "afogamento"
    is_guessed = name not in ("outro", *(kind for hit in hits for kind in hit.extra("kind").split()))
    if_fatal = _killing(deaths, of_a_partner, "feminicide" in cues)
    return Kind(name, strength, span, deaths, is_guessed, if_fatal)


def _tells_of_force(opening: str) -> bool:
    return any(hit.name == "hold_up" for hit in scan(opening, "hints"))


def _killing(deaths: Sequence[Claim], of_a_partner: float, is_called_feminicide: bool) -> str:
    gender = next((death.who.gender for death in deaths if death.who.gender), "")
    is_by_partner = of_a_partner > _PARTNER_POINTS.get(gender, inf)
    return "feminicidio" if is_called_feminicide or is_by_partner else "homicidio"


def weigh_kinds(report: Report, hits: Sequence[Hit], opening: str) -> tuple[dict[str, float], dict[str, Hit]]:
    """The points of each kind, from these hits and the hints in the opening; and its strongest cue."""
    best: dict[str, Hit] = {}
    points = _add_up(weigh(report, hits), best)
    hints = weigh(report, scan(opening, "hints"), by_word=True)
    hinted = _add_up([(hit, value) for hit, value in hints if not hit.extra("only_adds")], best)
    for name, value in _add_up([(hit, value) for hit, value in hints if hit.extra("only_adds")], {}).items():
        if name in best:
            hinted[name] += value
    trust = by_length(*_TRUST_IN_HINTS, len(report.body))
    for name, value in hinted.items():
        is_alone = name not in points and sum(name in hit.extra("kind") for hit, _ in hints) == 1
        points[name] += min(value, _MOST_FOR_A_LONE_HINT if is_alone else _MOST_FOR_HINTS) * trust
    return points, best


def _add_up(weighed: Sequence[tuple[Hit, float]], best: dict[str, Hit]) -> dict[str, float]:
    points: dict[str, float] = defaultdict(float)
    for hit, value in sorted(weighed, key=lambda pair: -pair[1]):
        for name in hit.extra("kind").split():
            points[name] += value
            best.setdefault(name, hit)
    return points


def _prevailing(points: dict[str, float], named: set[str]) -> str:
    name = max(points, key=points.__getitem__)
    for other, share, explained in _EXPLAINS:
        is_clear = other in named and points[other] >= max(_CLEAR_POINTS, share * points[name])
        if name in explained and is_clear:
            name = other
    return name
