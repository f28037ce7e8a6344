"""A shaded map laid out on a plane, with y downwards. The desk writes it as SVG, and `picture` as PNG."""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from dashboards.geography.boundaries import Point, Ring, border, centre, rings_of
from dashboards.geography.shading import Step, colour_of, steps_for
from ir.enrich.municipalities import load_municipalities
from ir.regions import Region, Regions

WIDTH = 1000
_MAX_HEIGHT = 720
_MARGIN = 12
_NAMED_TOWNS = 8
_LETTER_WIDTH = 0.62  # of the type size; generous, since the reader's font is unknown


@dataclass(frozen=True, eq=False)
class Area:
    name: str
    rings: Sequence[Ring]

    @cached_property
    def centre(self) -> Point:
        return centre(self.rings)

    @cached_property
    def path(self) -> str:
        """For SVG's `d`."""
        return "".join("M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in ring[:-1]) + "Z" for ring in self.rings)


@dataclass(frozen=True, eq=False)
class Sheet:
    """What does not depend on the figures."""

    height: int
    towns: Mapping[str, Area]
    regions: Sequence[Area]
    land: Area


@dataclass(frozen=True)
class Label:
    text: str
    x: float  # of its middle
    y: float
    is_region: bool = False


@dataclass(frozen=True)
class Drawing:
    sheet: Sheet
    shaded: list[
        tuple[Area, float, str]
    ]  # each town that has a figure, with it and its colour; largest first
    steps: list[Step]

    def labels(self, type_size: float) -> list[Label]:
        """The leading towns, then the regions, leaving out any that finds no room."""
        placed: list[Label] = []
        towns = [(town, False) for town, _, _ in self.shaded[:_NAMED_TOWNS]]
        for place, is_region in towns + [(region, True) for region in self.sheet.regions]:
            x, y = place.centre
            half = _half_width(place.name, type_size)
            x = min(max(x, half), WIDTH - half)
            for lines in (0, 1.3, -1.3, 2.4, -2.4) if is_region else (-0.9, 0.9):
                label = Label(place.name, x, y + lines * type_size, is_region)
                fits = type_size / 2 <= label.y <= self.sheet.height - type_size / 2
                if fits and not any(_collide(label, other, type_size) for other in placed):
                    placed.append(label)
                    break
        return placed


def draw(
    values: Mapping[str, float], state: str, regions: Sequence[Region], only: Collection[str] = ()
) -> Drawing:
    """`values` are by town name. With `only`, the map is of those towns and not of the whole state."""
    sheet = lay_out(state, tuple(regions), frozenset(only))
    shown = {name: value for name, value in values.items() if name in sheet.towns and value > 0}
    steps = steps_for(shown.values())
    ranked = sorted(shown.items(), key=lambda pair: (-pair[1], pair[0]))
    return Drawing(sheet, [(sheet.towns[name], v, colour_of(v, steps)) for name, v in ranked], steps)


def of_group(regions: Regions, group: str | None = None) -> list[Region]:
    """The first group by default."""
    return [region for region in regions.regions if region.group == (group or regions.regions[0].group)]


@lru_cache(maxsize=32)
def lay_out(state: str, regions: tuple[Region, ...] = (), only: frozenset[str] = frozenset()) -> Sheet:
    everywhere = {town.name: rings_of(town) for town in load_municipalities(state)}
    shapes = {name: rings for name, rings in everywhere.items() if name in only} or everywhere
    lons, lats = zip(*(point for rings in shapes.values() for ring in rings for point in ring), strict=True)
    middle, north, south = (min(lons) + max(lons)) / 2, max(lats), min(lats)
    narrowing = math.cos(math.radians((north + south) / 2))
    scale = min(
        (WIDTH - 2 * _MARGIN) / ((max(lons) - min(lons)) * narrowing),
        (_MAX_HEIGHT - 2 * _MARGIN) / (north - south),
    )

    def place(lon: float, lat: float) -> Point:
        return WIDTH / 2 + (lon - middle) * narrowing * scale, _MARGIN + (north - lat) * scale

    towns = {
        name: Area(name, [[place(*p) for p in ring] for ring in rings]) for name, rings in shapes.items()
    }

    def joined(name: str, members: Collection[str]) -> Area:
        return Area(name, border(ring for town in members if town in towns for ring in towns[town].rings))

    areas = [joined(_short_name(region), region.towns) for region in regions]
    height = round((north - south) * scale + 2 * _MARGIN)
    return Sheet(height, towns, [area for area in areas if area.rings], joined(state, towns))


def _short_name(region: Region) -> str:
    """An alias that only drops the name's end, as "Oeste" does for "Oeste Paranaense"."""
    return min((region.name, *filter(region.name.startswith, region.aliases)), key=len)


def _half_width(text: str, type_size: float) -> float:
    return len(text) * type_size * _LETTER_WIDTH / 2


def _collide(one: Label, other: Label, type_size: float) -> bool:
    reach = _half_width(one.text + other.text, type_size)
    return abs(one.x - other.x) < reach and abs(one.y - other.y) < 1.2 * type_size
