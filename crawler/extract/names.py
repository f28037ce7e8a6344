"""Splits a byline into people."""

from __future__ import annotations

import re
from collections.abc import Callable

from crawler.extract.given_names import is_a_town, looks_like_a_person, opens_with_given_name
from crawler.extract.tables import Tables
from crawler.extract.wording import fold, plain

MAX_AUTHORS = 12
_MAX_BYLINE_CHARS = 300
_MAX_NAME_WORDS = 7  # with particles; a longer run of capitalised words is a headline
_MIN_LONE_NAME_CHARS = 3  # "Ana" signs; shorter words are initials

_TABLES = Tables(__name__)
PREFIX = _TABLES.pattern("prefix")
CAREER = _TABLES.pattern("career")
_END = _TABLES.pattern("end")
_NOT_A_PERSON = re.compile("|".join(_TABLES.pattern(name).pattern for name in ("not_a_person", "place")))
_PARTICLES = frozenset(_TABLES.words("particles"))
_SEPARATOR = re.compile(r"\s*([,;|/&•·()\[\]–—]|\s(?:-|e|E|and|com)\s)\s*")
# "Costa e Silva" is one person's surname: a second author would have a given name too.
_JOINED_SURNAME = re.compile(r" e (?=(?:Silva|Souza|Sousa|Castro|Melo|Mello|Sá)\b(?! [A-ZÀ-Ú]))")
_DESK_FIRST = re.compile(r"(?:da )?(?:reda[cç][aã]o|assessoria) ?[/|] ?(?=\S+ \S)", re.IGNORECASE)
_AND = frozenset({"e", "&", "and", ";"})
_JOB = _TABLES.pattern("job")
_NAME_WORD = re.compile(r"[^\W\d_](?:[^\W\d_]|['’.-]|_e_)*")


def people(byline: object, is_site: Callable[[str], bool], is_stated: bool = False) -> list[str]:
    """`is_stated` says that the text is known to be an author, so that one word or lower case will do."""
    text = plain(byline, _MAX_BYLINE_CHARS).strip(" -–—|•·*(")
    if prefix := PREFIX.match(text):
        text = text[prefix.end() :]
    if is_site(text):
        return []
    if (desk := _DESK_FIRST.match(text)) and looks_like_a_person(text[desk.end() :]):
        text = text[desk.end() :]
    if end := _END.search(text):
        text = text[: end.start()]
    names: list[str] = []
    parts = _SEPARATOR.split(_JOINED_SURNAME.sub("_e_", text))
    joins = [separator.strip().lower() for separator in parts[1::2]]
    for position, part in enumerate(parts[::2]):
        name = _name(part, is_site, allows_one_word=position == 0 and (is_stated or prefix is not None))
        if name is None and is_stated and position == 0 and part.islower() and " " in part:
            name = _name(part.title(), is_site, allows_one_word=False)
        # In "Ana Lima, Ponta Grossa" the rest is a place or an employer; in "Ana Lima e Uiara Sá", a person.
        is_listed = position == 0 or (
            len(names) == position and not _AND.isdisjoint(joins[position - 1 :][:2])
        )
        if name and (is_listed or (opens_with_given_name(name) and not is_a_town(name))):
            names.append(name.replace("_e_", " e "))
    return names[:MAX_AUTHORS]


def _name(part: str, is_site: Callable[[str], bool], allows_one_word: bool) -> str | None:
    tokens = part.strip(" .:*-").split()
    for position, token in enumerate(tokens):
        if position >= 2 and _JOB.match(fold(token)):
            tokens = tokens[:position]
            break
        if position >= 2 and (
            (token.islower() and token not in _PARTICLES) or _NOT_A_PERSON.search(fold(token))
        ):
            tokens = tokens[:position] if token.islower() or tokens[position - 1] in _PARTICLES else tokens
            break
    while tokens and tokens[-1].lower() in _PARTICLES:
        tokens.pop()
    fewest = 1 if allows_one_word else 2
    if not fewest <= len(tokens) <= _MAX_NAME_WORDS or tokens[0].lower() in _PARTICLES:
        return None
    if not all(
        _NAME_WORD.fullmatch(t) and (t[0].isupper() or t in _PARTICLES or t[:2] in ("d'", "d’"))
        for t in tokens
    ):
        return None
    name = " ".join(tokens)
    is_acronym = len(tokens) == 1 and (name.isupper() or len(name) < _MIN_LONE_NAME_CHARS)
    if is_acronym or _JOB.match(fold(name)) or _NOT_A_PERSON.search(fold(name)) or is_site(name):
        return None
    if name.isupper():
        return " ".join(t.lower() if t.lower() in _PARTICLES else t.title() for t in tokens)
    return name
