"""Which shade a figure gets. One city can hold a third of everything, so the steps grow geometrically."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Collection
from dataclasses import dataclass

EMPTY = "#eef1f0"
# Each is darker than the last, so the order survives a grey printer and colour blindness.
SHADES = ("#bfe0dc", "#82c3bf", "#439c9f", "#16707a", "#0b3f4b")
_ROUND = (1, 2, 3, 5, 10)


@dataclass(frozen=True)
class Step:
    top: float  # included
    colour: str
    label: str


def steps_for(values: Collection[float]) -> list[Step]:
    """For the values above zero, lightest first."""
    values = [value for value in values if value > 0]
    if not values:
        return []
    most, is_whole = max(values), all(value == int(value) for value in values)
    if is_whole and most <= len(SHADES):
        tops: list[float] = list(range(1, int(most) + 1))
    else:
        # A few grams must not spend the steps that tonnes need.
        least = max(min(values), most / 1000)
        ideal = (least * (most / least) ** (place / len(SHADES)) for place in range(1, len(SHADES)))
        tops = [*sorted({top for top in map(_rounded, ideal) if least <= top < most}), most]
    # With few steps the palette is spread, but a lone incident must not look like a crisis.
    places = {1: (1,), 2: (1, 3), 3: (0, 2, 3), 4: (0, 1, 2, 3)}.get(len(tops), range(len(SHADES)))
    return [
        Step(top, SHADES[place], _label(below, top, is_whole))
        for below, top, place in zip([0, *tops], tops, places, strict=False)
    ]


def colour_of(value: float, steps: list[Step]) -> str:
    return steps[bisect_left(steps, value, key=lambda step: step.top)].colour if value > 0 else EMPTY


def figure(value: float) -> str:
    """As a Brazilian writes it, to the gram. Tonnes lose a digit, since "5.425,985" reads as millions."""
    written = f"{value:,.{3 if abs(value) < 1000 else 2}f}"
    return written.rstrip("0").removesuffix(".").translate({ord(","): ".", ord("."): ","})


def _rounded(value: float) -> float:
    power = 10.0 ** math.floor(math.log10(value))
    return round(min((digit * power for digit in _ROUND), key=lambda top: abs(math.log(top / value))), 6)


def _label(below: float, top: float, is_whole: bool) -> str:
    if not is_whole:
        return f"até {figure(top)}"
    return figure(top) if below + 1 == top else f"{figure(below + 1)} a {figure(top)}"
