"""A query cut into words, phrases, operators and field names."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from ir.analysis.words import fold, has_words

TokenKind = Literal["word", "phrase", "field", "and", "or", "not", "(", ")"]

_OPERATORS: dict[str, TokenKind] = {
    **dict.fromkeys(("AND", "E"), "and"),
    **dict.fromkeys(("OR", "OU"), "or"),
    **dict.fromkeys(("NOT", "NÃO", "NAO"), "not"),
}
_FIELD_NAMES = {
    "title": ("title", "titulo"),
    "portal": ("portal", "site"),
    "topic": ("topic", "tema"),
    "municipality": ("municipality", "municipio", "cidade", "city"),
    "security": ("security", "seguranca"),
    "since": ("since", "desde"),
    "until": ("until", "ate"),
    "date": ("date", "data"),
}
_FIELDS = {name: field for field, names in _FIELD_NAMES.items() for name in names}

_QUOTES = '"“”„«»″＂'
# A quote that is never closed runs to the end, which is what its writer meant.
_PHRASE = re.compile(rf"[{_QUOTES}]([^{_QUOTES}]*)[{_QUOTES}]?|['‘]([^{_QUOTES}'‘’()]+)['’](?!\w)")
_FIELD = re.compile(r"([\w\u0300-\u036f]+):")
_MINUS = re.compile(rf"-(?=[^\W\d_]|[({_QUOTES}])")
_WORD = re.compile(rf"(?:[Rr]\$\s+(?=\d))?[^\s(){_QUOTES}]+")


@dataclass(frozen=True, slots=True)
class Token:
    kind: TokenKind
    text: str
    position: int
    field: str = ""


def tokenize(query: str) -> Iterator[Token]:
    """Stray punctuation yields nothing."""
    # Control characters and lone surrogates cannot be sent; a space each keeps the positions true.
    query = re.sub("[\x00-\x1f\x7f\ud800-\udfff]", " ", query)
    position, is_value = 0, False
    while position < len(query):
        token, position = _next(query, position, is_value)
        if token:
            is_value = token.kind == "field"
            yield token


def _next(query: str, start: int, is_value: bool) -> tuple[Token | None, int]:
    if query[start] in "()":
        return Token("(" if query[start] == "(" else ")", query[start], start), start + 1
    if match := _PHRASE.match(query, start):
        text = unicodedata.normalize("NFC", match[1] or match[2] or "")
        return Token("phrase", text, start) if has_words(text) else None, match.end()
    if not is_value and (match := _FIELD.match(query, start)) and (field := _FIELDS.get(fold(match[1]))):
        return Token("field", match[1], start, field), match.end()
    if not is_value and _MINUS.match(query, start) and (start == 0 or query[start - 1] in " ("):
        return Token("not", "-", start), start + 1
    if match := _WORD.match(query, start):
        text = unicodedata.normalize("NFC", match[0])
        return Token(_OPERATORS.get(text, "word"), text, start) if has_words(text) else None, match.end()
    return None, start + 1
