"""The values of a facet, most frequent first: the panorama's bars and the search's filters."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from dashboards.desk.criteria import FACETS, label_of
from ir.search.counts import Count

_MAX_ROWS = 60


@dataclass(frozen=True)
class Row:
    label: str
    count: int
    url: str
    is_chosen: bool
    percent: float  # of the largest


@dataclass(frozen=True)
class Ranking:
    title: str
    shown: list[Row]
    folded: list[Row]


def ranking(
    facet: str, counts: Sequence[Count], chosen: Collection[str], link: Callable[[str], str], shown: int
) -> Ranking:
    """Chosen values are always shown, even with no article, so that they can be unchosen."""
    numbers = {count.value: count.count for count in counts}
    largest = max(numbers.values(), default=1)

    def row(value: str) -> Row:
        count = numbers.get(value, 0)
        return Row(label_of(facet, value), count, link(value), value in chosen, 100 * count / largest)

    first = dict.fromkeys([*list(numbers)[:shown], *chosen])
    rest = [value for value in list(numbers)[:_MAX_ROWS] if value not in first]
    return Ranking(FACETS[facet], list(map(row, first)), list(map(row, rest)))
