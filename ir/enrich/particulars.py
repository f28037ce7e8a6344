"""The particulars that tell two similar events apart: the town, the street, the day, ages and weights.

Police news is written to a formula, so two robberies share most of their words.
"""

from __future__ import annotations

import math
import re
from dataclasses import dataclass
from itertools import product

from ir.article import Article
from ir.enrich.gazetteer import name_key, national_names, split
from ir.enrich.profile import STORY_CHARS
from ir.enrich.words import FOLDED, MAX_TITLE_CHARS, clean, word_set

_LEAD_CHARS = 700
NAME = r"[A-ZÀ-Ý][^\W\d_]+(?:(?: d[aeo]s? | d['’]|[ -])[A-ZÀ-Ý][^\W\d_]+){0,4}"
# These start with a space and not with \b, which makes the search several times quicker.
_TOWN = re.compile(rf" (?:[Ee]m|(?:cidade|município|centro|rural) de) ({NAME})")
_STREET = re.compile(
    rf" (?:[Rr]uas?|[Aa]venidas?|[Aa]lameda|[Tt]ravessa|Estrada|Praça|Av\.) (?:d[aeo]s? )?({NAME})"
)
_DISTRICT = re.compile(
    rf" (?:[Bb]airro|Jardim|Vila|Conjunto|Parque|Residencial|Loteamento|[Dd]istrito|Linha)"
    rf" (?:d[aeo]s? )?({NAME})"
)
_ROAD = re.compile(r" (?:BR|PRC?)[- ]?(\d{3})\b")
_AGE = re.compile(r"(?: de|,| tem| tinha| e) (\d{1,2})(?: e (\d{1,2}))? anos\b(?! de (?:pris|reclus))")
_WEIGHT = re.compile(r" (\d{1,3}(?:\.\d{3})?)(?:,(\d{1,3}))? ?(kg|quilos?|toneladas?)\b")
_ROUNDING = 0.2  # "820 quilos" is "quase 1 tonelada"
_WEEKDAYS = ("segunda", "terca", "quarta", "quinta", "sexta", "sabado", "domingo")
_WEEKDAY = re.compile(
    r" (madrugada d\w+ )?((?:segunda|terça|quarta|quinta|sexta)(?=[- ]feira| \(\d)|sábado|domingo)"
)
_IN_MANY_NAMES = word_set("de da do das dos sao santa santo jardim vila presidente doutor jose joao")

# What becomes of the similarity for each kind of particular that two reports disagree, or agree, on.
_DISAGREEMENT = 0.55
_AGREEMENT = 1.15


@dataclass(frozen=True, slots=True)
class Particulars:
    scene: str | None  # the town of the event, in any state
    towns: frozenset[str]
    addresses: tuple[frozenset[str], ...]  # the words that name streets, districts and roads, apart
    ages: frozenset[int]
    weekdays: frozenset[int]
    kilos: frozenset[float]  # of what was seized


def particulars_of(article: Article) -> Particulars:
    text = clean(f" {article.title[:MAX_TITLE_CHARS]}\n{article.maintext[:STORY_CHARS]}", STORY_CHARS)
    text = text.replace("\n", "; ")
    ours = [name_key(name) for name in article.municipalities]
    located = [(match.start(), town) for match in _TOWN.finditer(text) if (town := _town(match[1]))]
    in_lead = [town for position, town in located if position < _LEAD_CHARS]
    weekdays: set[int] = set()
    for small_hours, name in _WEEKDAY.findall(text[:_LEAD_CHARS].lower()):
        day = _WEEKDAYS.index(FOLDED[name])
        weekdays |= {day, (day - 1) % 7} if small_hours else {day}  # to others it was the night before
    return Particulars(
        scene=next(iter(in_lead + ours), None),
        towns=frozenset(ours + [town for _, town in located]),
        addresses=tuple(name_words(kind.findall(text)) for kind in (_STREET, _DISTRICT, _ROAD)),
        ages=frozenset(int(age) for found in _AGE.findall(text) for age in found if age),
        weekdays=frozenset(weekdays),
        kilos=frozenset(_kilos(*found) for found in _WEIGHT.findall(text)),
    )


def disagreement(one: Particulars, other: Particulars) -> float:
    """A factor: 1 when nothing sets the two apart, 0 when they happened in different towns."""
    factor = 1.0
    if one.scene and other.scene and one.scene != other.scene:
        # Reports of one event may lead with different towns, but then each tends to name the other's.
        factor = (0.0, _DISAGREEMENT, 1.0)[(one.scene in other.towns) + (other.scene in one.towns)]
    # Early reports often have an age wrong by a year.
    near_ages = frozenset(age + error for age in one.ages for error in (-1, 0, 1))
    pairs = [*zip(one.addresses, other.addresses, strict=True), (one.weekdays, other.weekdays)]
    for ours, theirs in [*pairs, (near_ages, other.ages)]:
        if ours and theirs and ours.isdisjoint(theirs):
            factor *= _DISAGREEMENT
    weights = list(product(one.kilos, other.kilos))
    if weights and not any(math.isclose(a, b, rel_tol=_ROUNDING) for a, b in weights):
        factor *= _DISAGREEMENT
    return factor


def agreement(one: Particulars, other: Particulars) -> float:
    """A factor: above 1 when the two give the same address or age in the same town."""
    if one.scene is None or one.scene != other.scene:
        return 1.0
    pairs = [*zip(one.addresses, other.addresses, strict=True), (one.ages, other.ages)]
    return _AGREEMENT ** sum(not ours.isdisjoint(theirs) for ours, theirs in pairs)


def _kilos(whole: str, decimals: str, unit: str) -> float:
    return float(f"{whole.replace('.', '')}.{decimals or 0}") * (1000 if unit.startswith("t") else 1)


def name_words(names: list[str]) -> frozenset[str]:
    return frozenset(name_key(" ".join(names)).split()) - _IN_MANY_NAMES


def _town(name: str) -> str | None:
    return national_names().at(FOLDED.of_each(split(name)), 0)
