"""What changed between two versions of a text, word by word."""

from __future__ import annotations

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

# Comparing words takes quadratic time; a longer stretch is shown as removed and added whole.
_MAX_COMPARED_WORDS = 2000
# Below this, the words in common are chance and marking them would only shred the text.
_MIN_LIKENESS = 0.4


class Piece(NamedTuple):
    kind: Literal["same", "removed", "added"]
    text: str


def changed_passages(old: str, new: str) -> list[list[Piece]]:
    """One list of pieces for each run of paragraphs that differs."""
    before, after = _paragraphs(old), _paragraphs(new)
    return [
        list(_compare_words("\n".join(before[a:b]), "\n".join(after[c:d])))
        for change, a, b, c, d in SequenceMatcher(None, before, after).get_opcodes()
        if change != "equal"
    ]


def _paragraphs(text: str) -> list[str]:
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]


def _compare_words(old: str, new: str) -> Iterator[Piece]:
    before, after = re.findall(r"\w+ ?|\W ?", old), re.findall(r"\w+ ?|\W ?", new)
    matcher = SequenceMatcher(None, before, after, autojunk=False)
    is_comparable = max(len(before), len(after)) <= _MAX_COMPARED_WORDS and matcher.ratio() >= _MIN_LIKENESS
    whole = [("replace", 0, len(before), 0, len(after))]
    for change, a, b, c, d in matcher.get_opcodes() if is_comparable else whole:
        if b > a:
            yield Piece("same" if change == "equal" else "removed", "".join(before[a:b]))
        if d > c and change != "equal":
            yield Piece("added", "".join(after[c:d]))
