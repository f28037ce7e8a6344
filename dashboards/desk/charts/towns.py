"""The state's municipalities as bubbles over a silhouette. Both come from their seats: no map tiles."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache

from ir.enrich.municipalities import load_municipalities

_WIDTH = 640
_MARGIN = 34
_LARGEST_RADIUS = 26
_SMALLEST_RADIUS = 4
_MAX_LABELS = 7
# The room that a label takes, in the drawing's units.
_LETTER_WIDTH, _LINE_HEIGHT = 9.5, 19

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
    seats = _seats(state)
    known = sorted(
        (name for name in counts if name in seats and counts[name]), key=lambda name: -counts[name]
    )
    # With few articles, the busiest town must not look like a crisis.
    scale = max(counts[known[0]], 10) if known else 1
    bubbles = [
        Bubble(name, counts[name], link(name), *seats[name], _radius(counts[name] / scale)) for name in known
    ]
    height = round(max(y for _, y in seats.values()) + _MARGIN)
    dots = "".join(f"M{x} {y}h0" for x, y in seats.values())
    return TownMap(_WIDTH, height, _land(state), dots, bubbles, _without_collisions(bubbles))


def _radius(share: float) -> float:
    return round(max(_SMALLEST_RADIUS, _LARGEST_RADIUS * math.sqrt(share)), 1)


def _without_collisions(bubbles: list[Bubble]) -> list[Bubble]:
    labelled: list[Bubble] = []
    for bubble in bubbles[: 3 * _MAX_LABELS]:
        half_width = len(bubble.name) * _LETTER_WIDTH / 2
        fits = half_width <= bubble.x <= _WIDTH - half_width and bubble.label_y >= _LINE_HEIGHT
        if fits and not any(
            abs(bubble.x - other.x) < half_width + len(other.name) * _LETTER_WIDTH / 2
            and other.label_y - _LINE_HEIGHT < bubble.label_y < other.y + other.radius + _LINE_HEIGHT
            for other in labelled
        ):
            labelled.append(bubble)
    return labelled[:_MAX_LABELS]


@cache
def _seats(state: str) -> dict[str, Point]:
    towns = load_municipalities(state)
    west, east = min(t.lon for t in towns), max(t.lon for t in towns)
    south, north = min(t.lat for t in towns), max(t.lat for t in towns)
    per_longitude = (_WIDTH - 2 * _MARGIN) / (east - west)
    per_latitude = per_longitude / math.cos(math.radians((south + north) / 2))
    return {
        town.name: (
            round(_MARGIN + (town.lon - west) * per_longitude, 1),
            round(_MARGIN + (north - town.lat) * per_latitude, 1),
        )
        for town in towns
    }


@cache
def _land(state: str) -> str:
    """Drawn with a thick round stroke, it approximates the state."""
    from dashboards.kibana.outline import outline  # SciPy is slow to load

    seats = _seats(state)
    drawn_at = {(town.lon, town.lat): seats[town.name] for town in load_municipalities(state)}
    return "M" + "L".join("{} {}".format(*drawn_at[point]) for point in outline(list(drawn_at))) + "Z"
