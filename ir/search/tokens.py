"""A query cut into words, phrases, operators and field names."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from ir.analysis.words import fold, has_words, is_connective
from ir.facts import COUNTS
from ir.regions import Regions
from ir.search.dates import is_date
from ir.search.incident_filters import AMOUNT, INCIDENT_FIELDS, RegionSource, value_length

TokenKind = Literal["word", "phrase", "field", "and", "or", "not", "(", ")"]

MAX_NAME_WORDS = 7

_OPERATORS: dict[str, TokenKind] = {
    **dict.fromkeys(("AND", "E"), "and"),
    **dict.fromkeys(("OR", "OU"), "or"),
    **dict.fromkeys(("NOT", "NÃO", "NAO"), "not"),
}
_FIELD_NAMES = {
    "title": ("title", "titulo"),
    "portal": ("portal", "site"),
    "source_kind": ("source_kind", "tipo_de_fonte"),  # a bare "Fonte:" ends many a pasted text
    "topic": ("topic", "tema"),
    "municipality": ("municipality", "municipio", "cidade", "city"),
    "security": ("security", "seguranca"),
    "since": ("since", "desde"),
    "until": ("until", "ate"),
    "date": ("date", "data"),
    "kind": ("kind", "tipo"),
    "locality": ("locality", "local", "bairro"),
    "road": ("road", "rodovia"),
    "region": ("region", "regiao"),
    "dead": ("dead", "mortos"),
    "injured": ("injured", "feridos"),
    "arrested": ("arrested", "presos"),
    "drugs_kg": ("kg",),
}
_FIELDS = {name: field for field, names in _FIELD_NAMES.items() for name in names}

_QUOTES = '"“”„«»″＂'
# A quote that is never closed runs to the end, which is what its writer meant.
_PHRASE = re.compile(rf"[{_QUOTES}]([^{_QUOTES}]*)[{_QUOTES}]?|['‘]([^{_QUOTES}'‘’()]+)['’](?!\w)")
_FIELD = re.compile(r"([\w\u0300-\u036f]+):")
_MINUS = re.compile(rf"-(?=[^\W\d_]|[({_QUOTES}])")
_WORD = re.compile(rf"(?:[Rr]\$\s+(?=\d))?[^\s(){_QUOTES}]+")
_SPACED_RANGE = re.compile(
    r"([\w/:+.-]+?)(?:\s*\.\.\s*|\s+(?:a|at[eé]|to|[-–])\s+)([\w/:+.-]+)", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class Token:
    kind: TokenKind
    text: str
    position: int
    field: str = ""


def tokenize(query: str, regions: RegionSource = Regions) -> Iterator[Token]:
    """Stray punctuation yields nothing."""
    # Control characters and lone surrogates cannot be sent; a space each keeps the positions true.
    query = re.sub("[\x00-\x1f\x7f\ud800-\udfff]", " ", query)
    position, field = 0, ""
    while position < len(query):
        token, position = (None if field else _field(query, position, regions)) or _next(
            query, position, field
        )
        if token:
            field = token.field
            yield token


def _field(query: str, start: int, regions: RegionSource) -> tuple[Token, int] | None:
    match = _FIELD.match(query, start)
    field = match and _FIELDS.get(fold(match[1]))
    if not (match and field) or (field in INCIDENT_FIELDS and _is_prose(field, query, match, regions)):
        return None
    return Token("field", match[1], start, field), match.end()


def _is_prose(field: str, query: str, name: re.Match[str], regions: RegionSource) -> bool:
    """These names are also words of a pasted headline: "Morreu no local: motorista bate em poste"."""
    rest = query[name.end() :]
    start = name.end() + len(rest) - len(rest.lstrip())
    value = _next(query, start, field)[0] if rest.strip() else None
    if value is None or value.kind not in ("word", "phrase", "("):
        return True
    if start == name.end():
        return False
    if any(map(is_connective, query[: name.start()].split()[-1:])):
        return True
    words = [value.text] if field in COUNTS or value.kind == "phrase" else rest.split()[:MAX_NAME_WORDS]
    return value.kind != "(" and not value_length(field, words, regions)


def _next(query: str, start: int, field: str) -> tuple[Token | None, int]:
    """`field` is the one whose value comes next, if any."""
    if query[start] in "()":
        return Token("(" if query[start] == "(" else ")", query[start], start), start + 1
    if match := _PHRASE.match(query, start):
        text = unicodedata.normalize("NFC", match[1] or match[2] or "")
        return Token("phrase", text, start) if has_words(text) else None, match.end()
    if field in COUNTS and not query[start].isspace() and (match := AMOUNT.match(query, start)):
        return Token("word", match[0], start), match.end()
    if field == "date" and (match := _SPACED_RANGE.match(query, start)) and all(map(is_date, match.groups())):
        return Token("word", "..".join(match.groups()), start), match.end()
    if not field and _MINUS.match(query, start) and (start == 0 or query[start - 1] in " ("):
        return Token("not", "-", start), start + 1
    if match := _WORD.match(query, start):
        text = unicodedata.normalize("NFC", match[0])
        is_word = has_words(text) or (text == "*" and field in INCIDENT_FIELDS)
        return Token(_OPERATORS.get(text, "word"), text, start) if is_word else None, match.end()
    return None, start + 1
