"""The values of a facet, most frequent first: the panorama's bars and the search's filters."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from dashboards.desk.criteria import FILTERS, label_of
from ir.search.counts import Count

_MAX_ROWS = 60


@dataclass(frozen=True)
class Row:
    label: str
    count: int
    url: str
    is_chosen: bool
    percent: float  # of the largest
    is_extra: bool = False  # other values are chosen, and `count` is what this one would add to them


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
        is_chosen, percent = value in chosen, 100 * count / largest
        return Row(
            label_of(facet, value), count, link(value), is_chosen, percent, bool(chosen) and not is_chosen
        )

    first = dict.fromkeys([*list(numbers)[:shown], *chosen])
    rest = [value for value in list(numbers)[:_MAX_ROWS] if value not in first]
    return Ranking(FILTERS[facet], list(map(row, first)), list(map(row, rest)))
