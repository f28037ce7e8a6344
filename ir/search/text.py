"""Words, phrases and prefixes as engine clauses."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from ir.analysis.words import fold, has_words, is_connective
from ir.article import Document
from ir.search.errors import QueryError
from ir.search.joining import MayJoin
from ir.search.syntax import Leaf

_WEIGHTS = {"title": 1.5, "description": 1.0, "maintext": 1.0}
# How much of a word's score needs the word itself, so that it outranks its synonyms.
_OWN_WORD_SHARE = 0.6
_NEIGHBOURS_WEIGHT = 0.1
_ALL_WORDS_WEIGHT = 0.2
_MAX_RANKED_WORDS = 12
_EDGES = re.compile(r"^[\W_]+|[^\w*]+$")
# "roubo/furto" and "Maringá,Londrina" are two words; "12/05" and "1,5" are one.
_JOINED = re.compile(r"(?<=[^\W\d])[/\\,;+&|]+(?=[^\W\d])")
# BR277 is also printed BR-277, and 9mm as 9 mm.
_RUN_TOGETHER = re.compile(r"[A-Za-z]{2,3}(?=\d{3}$)|\d+(?=[A-Za-z]{1,2}$)")
_ACRONYM_PLURAL = re.compile(r"(?<=[A-Z]{2})['’´]s\b")  # PM's


def split_words(leaf: Leaf) -> list[Leaf]:
    if leaf.quoted or leaf.is_filter:
        return [leaf]
    if "*" in leaf.text.rstrip("*,;.") and not (leaf.text.startswith("*") and leaf.text.endswith("*")):
        raise QueryError("wildcard", leaf.position + leaf.text.index("*"))
    words = (_EDGES.sub("", word) for word in _JOINED.split(_ACRONYM_PLURAL.sub("s", leaf.text)))
    return [Leaf(word, leaf.position, field=leaf.field) for word in words if has_words(word)] or [leaf]


def is_plain(leaf: Leaf) -> bool:
    return not (leaf.quoted or leaf.is_filter or leaf.text.endswith("*"))


def exact_clause(leaf: Leaf) -> Document:
    """A phrase or a prefix, on the unstemmed fields."""
    text = leaf.text.strip()
    if not text.endswith("*"):
        return _match(text, leaf.field, ".exact", type="phrase")
    prefix = fold(text.rstrip("*"))
    if len(re.findall(r"[^\W_]", prefix)) < 2:
        raise QueryError("wildcard", leaf.position + leaf.text.index("*") + leaf.quoted)
    if not prefix.isalnum():
        return _match(prefix, leaf.field, ".exact", type="phrase_prefix")
    weights = _weights(leaf.field).items()
    clauses = [{"prefix": {f"{name}.exact": {"value": prefix, "boost": weight}}} for name, weight in weights]
    return {"bool": {"should": clauses}}


def words_clause(
    words: Sequence[str], field: str | None, any_word: bool, ranked: bool, may_join: MayJoin
) -> Document:
    """Plain words that stand side by side. Without `ranked`, only what decides whether an article matches."""
    kept = [word for word in words if not is_connective(word)] or list(words)
    each = [_word(word, field) for word in kept]
    found: Document = each[0] if len(each) == 1 else {"bool": {"should" if any_word else "must": each}}
    text = " ".join(kept)
    # Only words that are sent together can meet a multi-word synonym, or a compound written apart.
    if len(kept) > 1 and (may_join(text) if all(word.isalnum() for word in kept) else not any_word):
        together = _match(text, field, type="cross_fields", operator="or" if any_word else "and")
        found = {"dis_max": {"queries": [found, together]}}
    if not ranked:
        return found
    bonuses = [
        _match(text, field, type="cross_fields", analyzer="pt", tie_breaker=0.3, boost=_OWN_WORD_SHARE)
    ]
    if field is None and 1 < len(kept) <= _MAX_RANKED_WORDS:
        bonuses += _neighbours(words)
        if any_word:
            bonuses.append(_match(text, field, type="cross_fields", operator="and", boost=_ALL_WORDS_WEIGHT))
    return {"bool": {"must": {"bool": {"must": found, "boost": 1 - _OWN_WORD_SHARE}}, "should": bonuses}}


def rough_scores(leaves: Sequence[Leaf]) -> list[Document]:
    """Cheap clauses that rank much as the full ones do; none, unless these are all plain words."""
    split = [word for leaf in leaves for word in split_words(leaf)]
    kept = [word.text for word in split if not is_connective(word.text)]
    if not kept or not all(is_plain(word) and word.field is None for word in split):
        return []
    options = {"query": " ".join(kept), "analyzer": "pt"}
    return [{"match": {name: options | {"boost": weight}}} for name, weight in _WEIGHTS.items()]


def _word(word: str, field: str | None) -> Document:
    if head := _RUN_TOGETHER.match(word):
        spellings = (word, f"{head[0]} {word[head.end() :]}")
        return {"bool": {"should": [_match(text, field, type="phrase") for text in spellings]}}
    if word.isalnum():
        return _match(word, field, type="cross_fields", operator="and")
    return _match(word, field, type="phrase")


def _neighbours(words: Sequence[str]) -> list[Document]:
    """Rewards words that stand together in the article as they do in the query."""
    places = [place for place, word in enumerate(words) if not is_connective(word)]
    pairs = (" ".join(words[first : second + 1]) for first, second in pairwise(places))
    options = {"analyzer": "pt", "slop": 1, "boost": _NEIGHBOURS_WEIGHT}
    return [{"match_phrase": {"maintext": {"query": pair, **options}}} for pair in pairs]


def _weights(field: str | None) -> dict[str, float]:
    return {field: _WEIGHTS[field]} if field else _WEIGHTS


def _match(text: str, field: str | None, subfield: str = "", **options: object) -> Document:
    fields = [f"{name}{subfield}^{weight}" for name, weight in _weights(field).items()]
    return {"multi_match": {"query": text, "fields": fields, **options}}
