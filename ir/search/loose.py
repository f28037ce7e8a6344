"""Stored names, matched whatever their accents, case and punctuation."""

from __future__ import annotations

import re

from ir.analysis.words import fold
from ir.article import Document

NOTHING: Document = {"match_none": {}}
SEPARATOR = "[^0-9A-Za-zÀ-ÿ]"

_ACCENTED = {"a": "áàâãäª", "e": "éèêë", "i": "íìîï", "o": "óòôõöº", "u": "úùûü", "c": "ç", "n": "ñ"}
# The engine refuses a longer pattern. It takes some ninety letters to get there, which no name has.
_MAX_PATTERN_CHARS = 1000


def plain_words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(name))


def loosely(name: str) -> str:
    """A pattern for `matching`. A final * leaves the name's end open."""
    words = ["".join(map(_any_form, word)) for word in plain_words(name)]
    return f"{SEPARATOR}*" + f"{SEPARATOR}+".join(words) + (".*" if name.endswith("*") else f"{SEPARATOR}*")


def matching(field: str, pattern: str) -> Document:
    if len(pattern) > _MAX_PATTERN_CHARS:
        return NOTHING
    return {"regexp": {field: {"value": pattern, "case_insensitive": True}}}


def _any_form(letter: str) -> str:
    """The engine ignores the case of ASCII letters only."""
    if letter.isascii() and letter not in _ACCENTED:
        return letter
    forms = letter + _ACCENTED.get(letter, "")
    return f"[{forms}{forms.upper()}]"
