"""What an element's tag, class and id suggest. Hints only weigh: a page without any is still read."""

from __future__ import annotations

import re
from functools import lru_cache

from crawler.extract.tables import Tables


class Hint:
    """Bit flags, as plain integers because every element of every page is tested against them."""

    FRAME = 1  # menus, sidebars and footers
    ASIDE = 2  # related items, sharing, adverts and the like
    COMMENTS = 4
    CAPTION = 8
    HIDDEN = 16
    DATE = 32
    UPDATED = 64
    AUTHOR = 128
    META = 256  # the line of details around a headline
    TITLE = 512
    KICKER = 1024
    BODY = 2048
    ARTICLE = 4096
    SUBTITLE = 8192
    MASTHEAD = 16384
    AUTHOR_LINK = 32768
    FORM = 65536

    ELSEWHERE = FRAME | ASIDE | COMMENTS
    NOT_BODY = ELSEWHERE | CAPTION | HIDDEN | AUTHOR | META | FORM


_TABLES = Tables(__name__)
_BY_TAG: dict[str, int] = {tag: getattr(Hint, name) for name in _TABLES.lists for tag in _TABLES.words(name)}
_ANY_WORD = _TABLES.pattern("names")
_WORD_PATTERNS = [(getattr(Hint, row), _TABLES.pattern("names", row)) for row in _TABLES.rows("names")]
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_NOT_A_PURPOSE = _TABLES.pattern("not_a_purpose")
_MAX_NAMES_CHARS = 400  # bounds the work, and the size of the caches
_MAX_ID_CHARS = 32  # a longer id was generated, or made from a title


def hints_of(tag: str, classes: str | None, identifier: str | None, role: str | None) -> int:
    hints = _BY_TAG.get(tag, 0)
    if tag == "body" or tag == "html":
        return hints
    if classes:
        hints |= _of_names(classes[:_MAX_NAMES_CHARS])
    if identifier and len(identifier) < _MAX_ID_CHARS and tag[0] != "h":  # a heading's id is its own words
        hints |= _of_name(identifier)
    if role:
        hints |= Hint.MASTHEAD if role == "banner" else _of_names(role[:_MAX_NAMES_CHARS])
    return hints


@lru_cache(maxsize=8192)
def _of_names(names: str) -> int:
    hints = 0
    for name in names.split():
        hints |= _of_name(name)
    return hints


@lru_cache(maxsize=8192)
def _of_name(name: str) -> int:
    return 0 if _NOT_A_PURPOSE.match(name) else _of_words(" ".join(_WORD.findall(name)).lower())


@lru_cache(maxsize=8192)
def _of_words(words: str) -> int:
    if not _ANY_WORD.search(words):
        return 0
    return sum(hint for hint, pattern in _WORD_PATTERNS if pattern.search(words))


def forget_names() -> None:
    for cached in (_of_names, _of_name, _of_words):
        cached.cache_clear()
