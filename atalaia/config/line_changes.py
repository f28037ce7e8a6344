"""The lines in which two texts differ, and taking such a change back."""

from __future__ import annotations

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple


class Hunk(NamedTuple):
    start: int
    end: int  # equal to `start` for an insertion
    lines: Sequence[str]  # what takes the place of those

    def overlaps(self, other: Hunk) -> bool:
        return self.start < other.end and other.start < self.end


def hunks(old: Sequence[str], new: Sequence[str]) -> list[Hunk]:
    # With the ends set aside, a removed entry is taken from its first line, even if its neighbour is alike.
    head = _alike(old, new)
    tail = _alike(old[head:][::-1], new[head:][::-1])
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    steps = SequenceMatcher(None, old, new).get_opcodes()
    return [Hunk(head + a, head + b, new[c:d]) for step, a, b, c, d in steps if step != "equal"]


def taken_back(before: str, after: str, now: str) -> str | None:
    """`now` without the change from `before` to `after`. None when those lines have changed again."""
    lines = after.splitlines()
    back, since = hunks(lines, before.splitlines()), hunks(lines, now.splitlines())
    if any(one.overlaps(other) for one in back for other in since):
        return None
    for hunk in sorted([*back, *since], key=lambda hunk: hunk[:2])[::-1]:
        lines[hunk.start : hunk.end] = hunk.lines
    return "".join(f"{line}\n" for line in lines)


def _alike(old: Sequence[str], new: Sequence[str]) -> int:
    """How many lines they start with in common."""
    shortest = min(len(old), len(new))
    return next((at for at in range(shortest) if old[at] != new[at]), shortest)
