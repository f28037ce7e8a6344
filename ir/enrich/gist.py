"""What a report is about, whatever its words: a few numbers, near those of other reports of its event.

Two portals tell one event with few words in common, and two events of a kind share the police's. Each stem
has a direction here, learnt so that "canil" lies near "cachorros" and the words of every note count little.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cache
from operator import mul

from ir.enrich.choosing import table_of
from ir.enrich.memo import Memo
from ir.enrich.profile import Vector

Gist = tuple[float, ...]  # the squares add up to 1; empty when no word is known


class Gists:
    def __init__(self, table: Sequence[str]) -> None:
        """A line for each stem, with its direction."""
        self._rows = dict(line.split("\t", 1) for line in table)
        self._directions = Memo(lambda word: tuple(map(int, self._rows[word].split())))

    def of(self, vector: Vector) -> Gist:
        known = {word: weight for word, weight in vector.items() if word in self._rows}
        weights = list(known.values())
        sums = [sum(map(mul, axis, weights)) for axis in zip(*self._directions.of_each(known), strict=True)]
        length = math.hypot(*sums)
        return tuple(total / length for total in sums) if length else ()


def nearness(one: Gist, other: Gist) -> float:
    """The cosine: about 0 for unrelated reports, and 1 at most."""
    return math.fsum(map(mul, one, other))


@cache
def shipped_gists() -> Gists:
    return Gists(table_of("gist"))
