"""What a report's wording resembles, by a linear model on the first letters of its words.

Cues know the usual names of things. This knows the company they keep, and so reads an event that is told
in slang or in circles. scripts/build-resemblance trains it, on invented notes only.
"""

from __future__ import annotations

import math
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ir.enrich.facts.report import plain
from ir.enrich.memo import Memo

WEIGHTS = Path(__file__).parent / "resemblance.tsv"
NO_INCIDENT = "none"
FATAL = "fatal"  # a column apart from the kinds
BIAS = "*"  # the row that every text has
SCALE = 100  # weights are kept as whole hundredths

_READ_CHARS = 600
_PREFIX_LENGTHS = range(3, 7)
_WORD_START = re.compile(rf"([a-z]{{1,{_PREFIX_LENGTHS[-1]}}})[a-z]*")


@dataclass(frozen=True, slots=True)
class Resemblance:
    log_odds: float  # of being an incident
    kinds: dict[str, float]  # the chance of each, were it one; named as in cues/kinds.yaml
    is_fatal: bool  # were it an attack


def read_resemblance(title: str, body: str) -> Resemblance:
    names, bias, weights_of = _model()
    words = words_of(title, body)
    scale = 1 / math.sqrt(len(words) or 1)
    sums = [sum(column) for column in zip(*weights_of.of_each(words), strict=True)] or [0] * len(names)
    scores = {
        name: (base + total * scale) / SCALE for name, base, total in zip(names, bias, sums, strict=True)
    }
    against, fatal = scores.pop(NO_INCIDENT), scores.pop(FATAL)
    odds = {name: math.exp(score) for name, score in scores.items()}
    total = sum(odds.values())
    return Resemblance(
        math.log(total) - against, {name: value / total for name, value in odds.items()}, fatal > 0
    )


def words_of(title: str, body: str) -> list[str]:
    """The start of each different word. Those of the headline count twice."""
    headline = set(_WORD_START.findall(plain(title)))
    return [*headline, *headline.union(_WORD_START.findall(plain(body[:_READ_CHARS])))]


def features_of(word: str) -> set[str]:
    return {f"{word}."[:length] for length in _PREFIX_LENGTHS}


@cache
def _model() -> tuple[list[str], list[int], Memo[list[int]]]:
    header, *lines = WEIGHTS.read_text(encoding="utf-8").splitlines()
    names = header.split("\t")[1:]
    rows = dict(line.split("\t", 1) for line in lines)

    def weights_of(features: set[str]) -> list[int]:
        known = [[int(cell or 0) for cell in rows[name].split("\t")] for name in features if name in rows]
        return [sum(column) for column in zip(*known, strict=True)] or [0] * len(names)

    return names, weights_of({BIAS}), Memo(lambda word: weights_of(features_of(word)))
