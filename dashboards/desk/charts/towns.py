"""Kept for programs written against 0.1.0. The desk draws `maps.shaded_map`."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from dashboards.geography.drawing import WIDTH, draw

_LARGEST_RADIUS, _SMALLEST_RADIUS, _TYPE_SIZE = 40, 6, 32

Point = tuple[float, float]


@dataclass(frozen=True)
class Bubble:
    name: str
    count: int
    url: str
    x: float
    y: float
    radius: float

    @property
    def label_y(self) -> float:
        return round(self.y - self.radius - 4, 1)


@dataclass(frozen=True)
class TownMap:
    width: int
    height: int
    land: str  # SVG paths
    seats: str
    bubbles: list[Bubble]
    labelled: list[Bubble]


def town_map(counts: Mapping[str, int], link: Callable[[str], str], state: str) -> TownMap:
    drawing = draw(counts, state, ())
    scale = max([10, *(count for _, count, _ in drawing.shaded)])
    bubbles = [
        Bubble(town.name, int(count), link(town.name), *town.centre, _radius(count / scale))
        for town, count, _ in drawing.shaded
    ]
    seats = "".join("M{:.1f} {:.1f}h0".format(*town.centre) for town in drawing.sheet.towns.values())
    # A bubble's name has one place, above it.
    above = {n.text for n in drawing.labels(_TYPE_SIZE) if n.y < drawing.sheet.towns[n.text].centre[1]}
    labelled = [bubble for bubble in bubbles if bubble.name in above]
    return TownMap(WIDTH, drawing.sheet.height, drawing.sheet.land.path, seats, bubbles, labelled)


def _radius(share: float) -> float:
    return round(max(_SMALLEST_RADIUS, _LARGEST_RADIUS * math.sqrt(share)), 1)
