"""Filters on the facts of an article's story, as fused over its reports and corrected.

Their names are everyday words, and a saved query may hold "local:" as text. So no value is an error here:
one that cannot be read matches nothing, and `unknown_names` says why.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from ir.analysis.words import fold, is_connective
from ir.article import Document
from ir.facts import COUNTS, KIND_LABELS
from ir.regions import Regions
from ir.search.loose import NOTHING, SEPARATOR, loosely, matching, plain_words

# A function, because admins edit the regions while Atalaia runs, and most queries name none.
RegionSource = Callable[[], Regions]

INCIDENT_FIELDS = ("kind", "locality", "road", "region", *COUNTS)

_NUMBER = r"(?:[1-9]\d{0,2}(?:\.\d{3}){1,2}(?:,\d{1,3})?|\d{1,9}(?:[.,]\d{1,3})?)"
AMOUNT = re.compile(
    rf"(?:(?P<least>{_NUMBER})\s*\.\.\s*(?P<most>{_NUMBER})|(?P<sign>[<>]=?|[=≥≤])?\s*(?P<number>{_NUMBER}))"
    r"(?:kg)?[,;]?(?![^\s)])",
    re.ASCII | re.IGNORECASE,
)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(\.\d{3})+(,\d+)?")
_BOUNDS = {">": "gt", ">=": "gte", "≥": "gte", "<": "lt", "<=": "lte", "≤": "lte"}
_ROAD = re.compile(r"(?:([a-z]{2})c? ?)?(\d{2,3})")
# Words that say what sort of place a locality is, which one report writes and the next leaves out.
_SORTS = (
    ("jardim", "jd"),
    ("vila", "vl"),
    ("parque", "pq"),
    ("conjunto", "conj", "cj"),
    ("residencial", "res"),
    ("loteamento",),
    ("núcleo",),
    ("colônia",),
    ("linha",),
)
_SORT_OF = {fold(word): sort for sort in _SORTS for word in sort}
_ANY_SORT = ("bairro", "distrito")
_NAME_OPENERS = frozenset(("sao", "santa", "santo", "nova", "novo", "alto", "zona", "nossa", "senhora"))


def incident_filter(field: str, value: str, regions: RegionSource) -> Document:
    if value == "*":
        return {"exists": {"field": f"incident.{'municipality' if field == 'region' else field}"}}
    if field == "kind":
        return {"terms": {"incident.kind": kinds_named(value)}}
    if field == "locality":
        return matching("incident.locality", _locality_pattern(value))
    if field == "road":
        return matching("incident.road", _road_pattern(value) or loosely(value))
    if field == "region":
        region = regions().named(value)
        return _within(list(region.towns)) if region else NOTHING
    bounds = _bounds(value)
    return {"range": {f"incident.{field}": bounds}} if bounds else NOTHING


def is_readable(field: str, value: str, regions: RegionSource) -> bool:
    """Whether the value is sound by itself. Only the archive can tell that of a locality."""
    if value == "*":
        return True
    if field == "kind":
        return bool(kinds_named(value))
    if field == "road":
        return _road_pattern(value) is not None
    if field == "region":
        return regions().named(value) is not None
    return field in COUNTS and _bounds(value) is not None


def value_length(field: str, words: Sequence[str], regions: RegionSource) -> int:
    """How many of these unquoted words make up the value, as the first two of `BR 277 capotamento` do."""
    if field == "locality":
        is_open = (_leads_on(word) for word in words)
        return next((count for count, leads_on in enumerate(is_open, 1) if not leads_on), len(words))
    lengths = (
        count for count in range(len(words), 0, -1) if count == 1 or not is_connective(words[count - 1])
    )
    return next((count for count in lengths if is_readable(field, " ".join(words[:count]), regions)), 0)


def kinds_named(value: str) -> list[str]:
    """The kind with this slug or label; failing that, every kind that has these words in its name."""
    typed = _stems(value)
    names = {kind: _stems(label) for kind, label in KIND_LABELS.items()}
    if not typed:
        return []
    if value.endswith("*"):
        return [kind for kind, name in names.items() if f" {' '.join(typed)}" in f" {' '.join(name)}"]
    whole = [kind for kind, name in names.items() if name == typed]
    return whole or [kind for kind, name in names.items() if f" {' '.join(typed)} " in f" {' '.join(name)} "]


def _stems(name: str) -> list[str]:
    """Without connectives and plurals, which makes a kind's slug and its label the same."""
    words = (word for word in plain_words(name) if not is_connective(word))
    return [re.sub("ais$", "al", re.sub("oes$", "ao", word)).removesuffix("s") for word in words]


def _within(towns: list[str]) -> Document:
    """An incident counts where it happened, and not in the other towns that its reports name."""
    named = {
        "filter": {"terms": {"municipalities": towns}},
        "must_not": {"exists": {"field": "incident.kind"}},
    }
    return {"bool": {"should": [{"terms": {"incident.municipality": towns}}, {"bool": named}]}}


def _leads_on(word: str) -> bool:
    key = " ".join(plain_words(word))
    return key in _SORT_OF or key in _ANY_SORT or key in _NAME_OPENERS or is_connective(word)


def _locality_pattern(value: str) -> str:
    """`Alvorada` is any sort of Alvorada. `Jardim Alvorada` may lack its sort, but is not Vila Alvorada."""
    words = plain_words(value)
    sorts = [word for sort in _SORTS for word in sort]
    if len(words) > 1 and words[0] in _ANY_SORT:
        words = words[1:]
    if len(words) > 1 and words[0] in _SORT_OF:
        sorts, words = list(_SORT_OF[words[0]]), words[1:]
    if len(words) > 1 and is_connective(words[0]):
        words = words[1:]
    before = re.sub("[^a-z|]", ".", "|".join((*sorts, *_ANY_SORT, "de", "da", "do", "das", "dos")))
    name = " ".join(words) + ("*" if value.endswith("*") else "")
    return f"(({before}){SEPARATOR}+)*{loosely(name)}"


def _road_pattern(value: str) -> str | None:
    """A bare number is the federal road or the state one. PRC-280 is also written PR-280."""
    road = _ROAD.fullmatch(" ".join(plain_words(value)))
    if road is None or value.endswith("*"):
        return None
    return f"{road[1] or '[A-Za-z]{2}'}c?{SEPARATOR}*0*{int(road[2])}"


def _bounds(value: str) -> dict[str, float] | None:
    amount = AMOUNT.fullmatch(value.strip())
    if amount is None:
        return None
    if amount["number"] is None:
        least, most = _number(amount["least"]), _number(amount["most"])
        return {"gte": least, "lte": most} if least <= most else None
    number = _number(amount["number"])
    return {_BOUNDS[amount["sign"]]: number} if amount["sign"] in _BOUNDS else {"gte": number, "lte": number}


def _number(text: str) -> float:
    """1.500 is a thousand and a half; 1,5 and 1.5 are one and a half."""
    return float((text.replace(".", "") if _THOUSANDS.fullmatch(text) else text).replace(",", "."))
