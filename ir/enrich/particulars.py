"""The particulars that tell two similar events apart: the town, the street and people's ages.

Police news is written to a formula, so two robberies share most of their words.
"""

from __future__ import annotations

import re
from dataclasses import dataclass

from ir.article import Article
from ir.enrich.gazetteer import folded, name_key, national_names, split
from ir.enrich.profile import STORY_CHARS
from ir.enrich.words import MAX_TITLE_CHARS, clean

_LEAD_CHARS = 600
_NAME = r"[A-ZÀ-Ý][^\W\d_]+(?:(?: d[aeo]s? | d['’]|[ -])[A-ZÀ-Ý][^\W\d_]+){0,4}"
_TOWN = re.compile(rf"\b(?:[Ee]m|(?:cidade|município|centro|rural|interior) de) ({_NAME})")
_SPOT = re.compile(
    rf"\b(?:[Rr]uas?|[Aa]venidas?|[Bb]airro|Jardim|Vila|Conjunto|[Dd]istrito|Linha) (?:d[aeo]s? )?({_NAME})"
    r"|\b(?:BR|PRC?)[- ]?(\d{3})\b"
)
_AGE = re.compile(r"(?:\bde|,|\btem|\btinha|\be) (\d{1,2})(?: e (\d{1,2}))? anos\b(?! de pris)")

# What is left of the similarity for each kind of particular on which two reports disagree.
_DISAGREEMENT = 0.6


@dataclass(frozen=True, slots=True)
class Particulars:
    scene: str | None  # the town of the event, in any state
    towns: frozenset[str]
    spots: frozenset[str]  # words of the names of streets, roads and neighbourhoods
    ages: frozenset[int]


def particulars_of(article: Article) -> Particulars:
    text = clean(f"{article.title[:MAX_TITLE_CHARS]}\n{article.maintext[:STORY_CHARS]}", STORY_CHARS)
    ours = [name_key(name) for name in article.municipalities]
    located = [(match.start(), town) for match in _TOWN.finditer(text) if (town := _town(match[1]))]
    in_lead = [town for position, town in located if position < _LEAD_CHARS]
    names = " ".join(name or road for name, road in _SPOT.findall(text))
    return Particulars(
        scene=next(iter(ours + in_lead), None),
        towns=frozenset(ours + [town for _, town in located]),
        spots=frozenset(word for word in name_key(names).split() if len(word) > 2) - {"dos", "das", "sao"},
        ages=frozenset(int(age) for found in _AGE.findall(text) for age in found if age),
    )


def agreement(one: Particulars, other: Particulars) -> float:
    """1 when nothing sets the two apart, 0 when they happened in different towns."""
    factor = 1.0
    if one.scene and other.scene and one.scene != other.scene:
        # Reports of one event may lead with different towns, but then each tends to name the other's.
        factor = (0.0, _DISAGREEMENT, 1.0)[(one.scene in other.towns) + (other.scene in one.towns)]
    if one.spots and other.spots and one.spots.isdisjoint(other.spots):
        factor *= _DISAGREEMENT
    # Early reports often have an age wrong by a year.
    if one.ages and other.ages and not any(abs(a - b) <= 1 for a in one.ages for b in other.ages):
        factor *= _DISAGREEMENT
    return factor


def _town(name: str) -> str | None:
    key, start, _ = next(national_names().find([folded(token) for token in split(name)]), (None, -1, -1))
    return key if start == 0 else None
