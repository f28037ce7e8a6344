"""What a report's wording resembles, by a linear model on the first letters of its words.

Cues know the usual names of things. This knows the company they keep, and so reads an event that is told
in slang or in circles.
"""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from ir.enrich.choosing import SCALE, table_of
from ir.enrich.facts.report import plain
from ir.enrich.memo import Memo

NO_INCIDENT = "none"
BIAS = "*"  # the row that every text has

_READ_CHARS = 600
_PREFIX_LENGTHS = range(3, 7)
_WORD_START = re.compile(rf"([a-z]{{1,{_PREFIX_LENGTHS[-1]}}})[a-z]*")


@dataclass(frozen=True, slots=True)
class Resemblance:
    log_odds: float  # of being an incident
    kinds: dict[str, float]  # the chance of each, were it one; named as in cues/kinds.yaml


class Resembler:
    def __init__(self, table: Sequence[str]) -> None:
        """A header of kinds, then a line for each feature with its weight for each."""
        self._names = table[0].split("\t")[1:]
        self._rows = dict(line.split("\t", 1) for line in table[1:])
        self._bias = self._weights({BIAS})
        self._of_word = Memo(lambda word: self._weights(features_of(word)))

    def __call__(self, title: str, body: str) -> Resemblance:
        words = words_of(title, body)
        scale = 1 / math.sqrt(len(words) or 1)
        sums = self._added(self._of_word.of_each(words))
        scores = {
            name: (base + total * scale) / SCALE
            for name, base, total in zip(self._names, self._bias, sums, strict=True)
        }
        against = scores.pop(NO_INCIDENT)
        odds = {name: math.exp(score) for name, score in scores.items()}
        total = sum(odds.values())
        return Resemblance(math.log(total) - against, {name: value / total for name, value in odds.items()})

    def _weights(self, features: set[str]) -> list[int]:
        rows = (self._rows[name].split("\t") for name in features if name in self._rows)
        return self._added([[int(cell or 0) for cell in row] for row in rows])

    def _added(self, rows: Sequence[Sequence[int]]) -> list[int]:
        return [sum(column) for column in zip(*rows, strict=True)] or [0] * len(self._names)


def read_resemblance(title: str, body: str) -> Resemblance:
    return _shipped()(title, body)


def words_of(title: str, body: str) -> list[str]:
    """The start of each different word. Those of the headline count twice."""
    headline = set(_WORD_START.findall(plain(title)))
    return [*headline, *headline.union(_WORD_START.findall(plain(body[:_READ_CHARS])))]


def features_of(word: str) -> set[str]:
    return {f"{word}."[:length] for length in _PREFIX_LENGTHS}


@cache
def _shipped() -> Resembler:
    return Resembler(table_of("resemblance"))
