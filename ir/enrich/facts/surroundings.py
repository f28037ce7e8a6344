"""A report's words as features: all of them, or those around a place in it."""

from __future__ import annotations

import math
import re
from itertools import pairwise

from ir.enrich.choosing import each
from ir.enrich.facts.report import Report

SENTENCES = (1, 2, 3, 5, 8)  # the steps by which a mention lies further down

_WORD = re.compile(r"[a-z]+|[0-9]+|[,;:(/.!?\n-]")
_VERB = re.compile(r"[a-z]{2,}(?:ou|eu|iu|[aei]ram|[ai]d[oa]s?|avam?|[aei]r|ndo)|(?:pres|mort)[oa]s?")
_STEM_CHARS = 5
_BEFORE_CHARS, _AFTER_CHARS = 140, 90
_NEAR_WORDS = 5
_READ_CHARS = 900
# A single word is a poorer guide than what the rules have worked out, so it is held back in training.
_WORD_VALUE = 0.5
_BAG_LENGTH = 3.0


def surroundings(report: Report, start: int, end: int) -> dict[str, float]:
    """Within its sentence. "<" is for the words before, and ">" for those after."""
    first, last = report.sentences[report.sentence_at(start)]
    before = _WORD.findall(report.plain, max(first, start - _BEFORE_CHARS), start)[::-1]
    after = _WORD.findall(report.plain, end, min(last, end + _AFTER_CHARS))
    names = []
    for side, words in (("<", before), (">", after)):
        stems = [*map(_stem, words), "|"]
        verb = next(filter(_VERB.fullmatch, words), "|")
        names += [f"{side}{size} {' '.join(stems[:size])}" for size in (1, 2, 3)]
        names += [f"{side}near {stem}" for stem in stems[:_NEAR_WORDS]]
        names += [f"{side} {stem}" for stem in stems]
        names += [f"{side}verb {verb[:_STEM_CHARS]}", f"{side}tense {verb[-3:]}"]
    return each(names, _WORD_VALUE)


def bag_of(text: str) -> dict[str, float]:
    """The words and pairs of words in the opening of a `plain` text. The more, the less each says."""
    words = _WORD.findall(text, 0, _READ_CHARS)
    stems = list(map(_stem, words))
    names = dict.fromkeys([*stems, *(word for word in words if len(word) > _STEM_CHARS)])
    names |= dict.fromkeys(map(" ".join, pairwise(stems)))
    return each((f"~{name}" for name in names), _BAG_LENGTH / math.sqrt(len(names) or 1))


def _stem(word: str) -> str:
    return "00" if word[0].isdigit() and len(word) > 1 else "." if word == "\n" else word[:_STEM_CHARS]
