"""Finds all the cues of a table in one pass, trying each only at the words it can start with.

Searching a text once for each cue would cost ten times as much, and more with every cue added.
"""

from __future__ import annotations

import re
import string
from collections import defaultdict
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

from ir.enrich.facts.cue import Cue, load_cues
from ir.enrich.memo import Memo

_LETTERS = frozenset(string.ascii_lowercase + string.digits)
_OPENING_CHARS = 6
_WORD = re.compile(rf"([a-z0-9]{{1,{_OPENING_CHARS}}})[a-z0-9]*")


class Hit(NamedTuple):
    name: str
    cue: Cue
    start: int
    end: int
    match: re.Match[str]

    def extra(self, key: str) -> str:
        return self.cue.extras.get(key, "")


def scan(text: str, table: str) -> list[Hit]:
    """In the order of the `plain` text, then of the table. A hit starts at a word."""
    candidates = _candidates(table)
    ends: dict[str, int] = {}
    hits = []
    for start, word in _words(text):
        for name, cue in candidates[word]:
            if (match := cue.regex.match(text, start)) and start >= ends.get(name, 0):
                ends[name] = match.end()
                hits.append(Hit(name, cue, start, match.end(), match))
    return hits


@lru_cache(maxsize=4)  # each reader scans the same text in turn
def _words(text: str) -> list[tuple[int, str]]:
    """Where each starts, and its first letters."""
    return [(word.start(), word[1]) for word in _WORD.finditer(text)]


@cache
def _candidates(table: str) -> Memo[tuple[tuple[str, Cue], ...]]:
    cues = list(load_cues(table).items())
    by_opening: dict[str, set[int]] = defaultdict(set)
    for number, (_, cue) in enumerate(cues):
        settled: set[str] = set()
        whole_words = _extend({""}, cue.parsed, settled)
        for opening in settled | {f"{word} " for word in whole_words}:
            by_opening[opening].add(number)

    def starting_with(word: str) -> tuple[tuple[str, Cue], ...]:
        openings = by_opening.keys() & accumulate(f"{word} ", initial="")
        return tuple(cues[number] for number in sorted({n for o in openings for n in by_opening[o]}))

    return Memo(starting_with)


def _extend(openings: set[str], parsed: Any, settled: set[str]) -> set[str]:
    """The openings, continued in every way the parsed pattern allows. A space stands for a word's end.

    One that cannot be followed further goes to `settled`, which is always safe: its cue is tried more often.
    """
    for operation, argument in parsed:
        if not openings:
            break
        if operation.name == "BRANCH":
            openings = {new for branch in argument[1] for new in _extend(openings, branch, settled)}
        elif operation.name == "SUBPATTERN":
            openings = _extend(openings, argument[3], settled)
        elif operation.name in ("MAX_REPEAT", "MIN_REPEAT"):
            least, most, body = argument
            once = _extend(openings, body, settled)
            if most > 1:
                settled |= once
            openings = (once if most == 1 else set()) | (set() if least else openings)
        elif operation.name not in ("ASSERT", "ASSERT_NOT", "AT"):
            characters = _characters(operation.name, argument)
            longer = {old + (new if new in _LETTERS else " ") for old in openings for new in characters}
            settled |= {new for new in longer if new[-1] == " " or len(new) == _OPENING_CHARS}
            if not characters:
                settled |= openings
            openings = {new for new in longer if new[-1] != " " and len(new) < _OPENING_CHARS}
    return openings


def _characters(operation: str, argument: Any) -> str:
    """Empty when they are too many to list."""
    if operation == "LITERAL":
        return chr(argument)
    if operation == "RANGE" and argument[1] - argument[0] < len(string.digits):
        return "".join(map(chr, range(argument[0], argument[1] + 1)))
    if operation == "CATEGORY" and argument.name == "CATEGORY_DIGIT":
        return string.digits
    if operation == "IN":
        parts = [_characters(part.name, value) for part, value in argument]
        return "".join(parts) if all(parts) else ""
    return ""
