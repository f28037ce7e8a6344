"""Typed filters that name nothing, and the names that were probably meant."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from difflib import SequenceMatcher

from ir.article import Document
from ir.engine import Engine
from ir.enrich.municipalities import Municipality
from ir.facts import COUNTS, KIND_LABELS
from ir.search.dates import read_range
from ir.search.execution import run_searches
from ir.search.filters import slug_words, typed_filter
from ir.search.incident_filters import is_readable
from ir.search.loose import plain_words
from ir.search.options import SearchOptions
from ir.search.request import SearchRequest
from ir.search.syntax import leaves, parse

_MESSAGES = {
    "topic": ("There is no topic {0!r}.", "Não existe o tema “{0}”."),
    "municipality": (
        "There is no municipality {0!r} in the state that is followed.",
        "Não existe o município “{0}” no estado acompanhado.",
    ),
    "portal": ("No article is from a portal named {0!r}.", "Nenhuma notícia é de um portal chamado “{0}”."),
    "kind": ("There is no kind of incident {0!r}.", "Não existe o tipo de ocorrência “{0}”."),
    "region": ("There is no region {0!r}.", "Não existe a região “{0}”."),
    "locality": ("No incident is in a locality named {0!r}.", "Nenhuma ocorrência tem o local “{0}”."),
    "road": (
        "No incident is on a road named {0!r}; write it as BR-277 or 277.",
        "Nenhuma ocorrência tem a rodovia “{0}”. Escreva como BR-277 ou 277.",
    ),
    "date": (
        "The dates of {0!r} were taken in the opposite order. For a longer period, write both years.",
        "As datas de “{0}” estavam invertidas e foram trocadas. Se não era isso, escreva os anos.",
    ),
    **dict.fromkeys(
        COUNTS,
        (
            "{0!r} is not an amount; write 2, >0, >=2, <5, <=5 or 2..5, the smaller first.",
            "“{0}” não é uma quantidade. Escreva 2, >0, >=2, <5, <=5 ou 2..5, com o menor primeiro.",
        ),
    ),
}
# These have few enough names to list them all when none is near.
_LISTS = {
    "topic": ("The topics are", "Os temas são"),
    "kind": ("The kinds are", "Os tipos são"),
    "region": ("The regions are", "As regiões são"),
}
# Where the names of these are found: only the archive has them.
_STORED = {"portal": ("portal", "source_domain"), "locality": ("incident.locality",)}
# What these can take does not depend on what is stored.
_FIXED = ("kind", "region", *COUNTS)
_MAX_TOLD = 5
_MAX_SUGGESTED = 3
_MAX_STORED_NAMES = 5000
_MIN_LIKENESS = 0.7
_NEARLY_AS_GOOD = 0.1
_MIN_PART_CHARS = 3
_PART_LIKENESS = 0.85  # of a name that holds all that was typed, as "Foz do Iguaçu" holds "Foz"


@dataclass(frozen=True)
class UnknownName:
    field: str
    value: str
    position: int | None  # in the query; None for a filter given beside it
    suggestions: tuple[str, ...]  # the nearest names, or all of a short list if none is near
    is_near: bool

    @property
    def english(self) -> str:
        names = ", ".join(self.suggestions)
        message = _MESSAGES[self.field][0].format(self.value)
        if self.is_near:
            return f"{message} Did you mean: {names}?"
        return f"{message} {_LISTS[self.field][0]}: {names}." if names else message

    @property
    def portuguese(self) -> str:
        """Without the suggestions, which the desk makes links of."""
        return _MESSAGES[self.field][1].format(self.value)

    @property
    def portuguese_lead(self) -> str:
        """What comes before the suggestions."""
        return "Você quis dizer" if self.is_near else _LISTS[self.field][1] if self.suggestions else ""

    def corrected(self, query: str, name: str) -> str:
        """The query with `name` in place of this value."""
        if self.position is None:
            return query
        words = r"\s+".join(map(re.escape, self.value.split()))
        typed = re.compile(rf'["“”][^"“”]*["“”]?|{words}|[^\s()]+').match(query, self.position)
        written = name if re.fullmatch(r"\w+", name) else '"{}"'.format(re.sub('["“”]', " ", name))
        return query[: self.position] + written + query[typed.end() if typed else self.position :]


def unknown_names(
    engine: Engine,
    request: SearchRequest,
    topic_labels: Mapping[str, str],
    municipalities: Sequence[Municipality],
) -> list[UnknownName]:
    """A name is known if the rules have it, or any stored page: old ones may carry a topic since removed."""
    spellings: dict[str, Mapping[str, Sequence[str]]] = {
        "topic": {slug: (slug, label) for slug, label in topic_labels.items()},
        "municipality": {town.name: (town.name,) for town in municipalities},
    }
    codes = {town.code for town in municipalities}
    doubtful = [
        (field, value, position)
        for field, value, position in typed_names(request)
        if field not in (*_FIXED, "date")
        and not (field == "municipality" and value in codes)
        and not (field == "road" and is_readable(field, value, request.regions))
        and not any(_is_named(field, value, name) for name in spellings.get(field, ()))
    ]
    now = datetime.now(UTC)
    # Within a collection, neither the answer nor a suggestion may tell what other analysts have saved.
    scope = [] if request.ids is None else [{"terms": {"id": list(request.ids)}}]
    probes = [
        {
            "query": {"bool": {"filter": [typed_filter(field, value, now), *scope]}},
            "size": 0,
            "track_total_hits": 1,
        }
        for field, value, _ in doubtful
    ]
    replies = run_searches(engine, request.kinds, probes)
    unknown = [
        each for each, reply in zip(doubtful, replies, strict=True) if not reply["hits"]["total"]["value"]
    ]
    for field in _STORED.keys() & {field for field, _, _ in unknown}:
        spellings[field] = {name: (name,) for name in _stored(engine, request.kinds, _STORED[field], scope)}
    found = [_unknown(*each, spellings.get(each[0], {})) for each in unknown[:_MAX_TOLD]]
    return [
        *unreadable_values(request),
        *found,
        *_reversed_ranges(request, now.astimezone(SearchOptions().zone)),
    ][:_MAX_TOLD]


def unreadable_values(request: SearchRequest) -> list[UnknownName]:
    """The kinds, regions and amounts that no article could ever match. This takes no engine."""
    found = []
    for field, value, position in typed_names(request):
        if field in _FIXED and not is_readable(field, value, request.regions):
            spellings: Mapping[str, Sequence[str]] = {}
            if field == "kind":
                spellings = {kind: (kind, label) for kind, label in KIND_LABELS.items()}
            elif field == "region":
                spellings = {each.name: (each.name, *each.aliases) for each in request.regions().regions}
            found.append(_unknown(field, value, position, spellings))
    return found


def _unknown(
    field: str, value: str, position: int | None, spellings: Mapping[str, Sequence[str]]
) -> UnknownName:
    near = _nearest(value, spellings)
    return UnknownName(
        field, value, position, near or tuple(spellings if field in _LISTS else ()), bool(near)
    )


def typed_names(request: SearchRequest, negated: bool = True) -> Iterator[tuple[str, str, int | None]]:
    """The field, value and position of each filter whose value may need a remark."""
    typed: list[tuple[str | None, str, int | None]] = [
        (leaf.field, leaf.text, leaf.position)
        for leaf in leaves(parse(request.text, request.regions), negated)
    ]
    typed += [(field, value, None) for field, values in request.typed_filters for value in values]
    for field, value, position in typed:
        if field in _MESSAGES and (field != "date" or ".." in value):
            yield field, value, position


def is_asked_for(request: SearchRequest, field: str, name: str) -> bool:
    """Whether a filter of the request, chosen or typed, names this "topic" or "municipality"."""
    chosen = {
        "topic": request.topics + request.required_topics,
        "municipality": request.municipalities + request.required_municipalities,
    }
    if name in chosen[field]:
        return True
    for typed, value, _ in typed_names(request, negated=False):
        region = request.regions().named(value) if (typed, field) == ("region", "municipality") else None
        if (region and name in region.towns) or (typed == field and _is_named(field, value, name)):
            return True
    return False


def _reversed_ranges(request: SearchRequest, now: datetime) -> Iterator[UnknownName]:
    for field, value, position in typed_names(request):
        first, _, last = value.rstrip(",;").partition("..")
        with suppress(ValueError):  # the search itself reports what is no date
            if field == "date" and read_range(first, last, now).was_reversed:
                yield UnknownName(field, value, position, (), is_near=False)


def _key(name: str) -> str:
    return " ".join(plain_words(name))


def _is_named(field: str, value: str, name: str) -> bool:
    """Whether the filter would match the name, were there any news with it."""
    is_open = value.endswith("*")
    if field != "topic":
        return _key(name).startswith(_key(value)) if is_open else _key(name) == _key(value)
    end = "" if is_open else " "
    return any(f" {_key(typed)}{end}" in f" {_key(name)} " for typed in (value, slug_words(value)))


def _stored(engine: Engine, kinds: Sequence[str], fields: Sequence[str], scope: list[Document]) -> list[str]:
    names = {field: {"terms": {"field": field, "size": _MAX_STORED_NAMES}} for field in fields}
    (reply,) = run_searches(engine, kinds, [{"query": {"bool": {"filter": scope}}, "size": 0, "aggs": names}])
    return [bucket["key"] for field in names for bucket in reply["aggregations"][field]["buckets"]]


def _nearest(value: str, spellings: Mapping[str, Sequence[str]]) -> tuple[str, ...]:
    typed = _key(value)
    scores = {name: max(_likeness(typed, _key(form)) for form in forms) for name, forms in spellings.items()}
    floor = max(_MIN_LIKENESS, max(scores.values(), default=0) - _NEARLY_AS_GOOD)
    near = sorted((name for name in scores if scores[name] >= floor), key=lambda name: -scores[name])
    return tuple(near[:_MAX_SUGGESTED])


def _likeness(typed: str, name: str) -> float:
    """To the whole name or, worth a little less, to a part of it."""
    is_part = len(typed) >= _MIN_PART_CHARS and f" {typed}" in f" {name}"
    words = (SequenceMatcher(None, typed, word).ratio() for word in name.split())
    part = 1.0 if is_part else max(words, default=0.0)
    return max(SequenceMatcher(None, typed, name).ratio(), _PART_LIKENESS * part)
