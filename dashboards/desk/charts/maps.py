"""The state's municipalities, shaded by a figure, for `desk/charts/map.html`."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from dashboards.desk.runtime import current
from dashboards.geography.boundaries import CREDIT
from dashboards.geography.drawing import WIDTH, Drawing, Label, Sheet, draw, of_group
from dashboards.geography.shading import EMPTY, figure
from ir.regions import Region

# In the drawing's units, as in map.css.
_TYPE_SIZE, _PHONE_TYPE_SIZE = 17, 32
_LINK = '<a href="{}" aria-label="{}: {}"><path d="{}" fill="{}"/></a>'


@dataclass(frozen=True)
class ShadedMap:
    drawing: Drawing
    nouns: tuple[str, str]
    link: Callable[[str], str] | None = None

    width, credit, empty = WIDTH, CREDIT, EMPTY

    @property
    def has_links(self) -> bool:
        return self.link is not None

    # Written here, because a template takes several times as long over 399 towns.
    def ground(self) -> str:
        return _ground(self.drawing.sheet)

    def towns(self) -> str:
        shaded = self.drawing.shaded
        if self.link is None:
            return format_html_join("", '<path d="{}" fill="{}"/>', ((t.path, c) for t, _, c in shaded))
        links = (
            _linked(self.link(town.name), town.name, value, self.nouns[value != 1], town.path, colour)
            for town, value, colour in shaded
        )
        return SafeString("".join(links))

    def labels(self) -> dict[str, list[Label]]:
        towns = [label for label in self.drawing.labels(_PHONE_TYPE_SIZE) if not label.is_region]
        return {"wide": self.drawing.labels(_TYPE_SIZE), "narrow": towns}


def shaded_map(
    values: Mapping[str, float],
    link: Callable[[str], str],
    nouns: tuple[str, str],
    *,
    regions: Sequence[Region] | None = None,
    only: Collection[str] = (),
) -> ShadedMap:
    """`values` and `link` go by town name, and `nouns` name one and many of the figure.

    `regions` are outlined, by default those of the first group. With `only`, just those towns are drawn.
    """
    outlined = of_group(current().regions()) if regions is None else regions
    return ShadedMap(draw(values, current().state, outlined, only), nouns, link)


@lru_cache(maxsize=32)
def _ground(sheet: Sheet) -> str:
    return format_html_join(
        "", '<path d="{}" data-name="{}"/>', ((t.path, n) for n, t in sheet.towns.items())
    )


@lru_cache(maxsize=4096)
def _linked(url: str, name: str, value: float, noun: str, path: str, colour: str) -> str:
    return format_html(_LINK, url, name, f"{figure(value)} {noun}", path, colour)
