"""An edit as the lines to take out and to put in."""

from __future__ import annotations

from difflib import SequenceMatcher
from typing import NamedTuple


class Step(NamedTuple):
    line: int  # the first one removed, or else the one after which the new ones go
    removed: str
    added: str


def steps(before: str, after: str) -> list[Step]:
    """From the end of the file upwards, so that the numbers still hold while one follows them."""
    old, new = before.splitlines(), after.splitlines()
    return [
        Step(a + (a < b), "\n".join(old[a:b]), "\n".join(new[c:d]))
        for kind, a, b, c, d in reversed(SequenceMatcher(None, old, new).get_opcodes())
        if kind != "equal"
    ]
