"""A drawing as a PNG, with its legend, for documents."""

from __future__ import annotations

from collections.abc import Iterable
from io import BytesIO

from font_source_sans_pro import font_files_ttf  # Pillow's own font has no accents
from PIL import Image, ImageDraw, ImageFont

from dashboards.geography.boundaries import Point, Ring, area
from dashboards.geography.drawing import WIDTH, Area, Drawing
from dashboards.geography.shading import EMPTY

# Pillow does not smooth a polygon's edges, so the picture is drawn at twice its size and reduced.
_SCALE, _REDUCTION = 3, 2
_TYPE_SIZE, _LEGEND_HEIGHT = 18, 44
_INK, _MUTED, _FAINT = "#17262b", "#566970", "#c5d0cf"


def picture(drawing: Drawing, legend_title: str) -> bytes:
    sheet, colours = drawing.sheet, {town.name: colour for town, _, colour in drawing.shaded}
    image = Image.new("RGB", (WIDTH * _SCALE, (sheet.height + _LEGEND_HEIGHT) * _SCALE), "white")
    pen = ImageDraw.Draw(image)
    # Largest first, so that a town inside another is not painted over.
    for town in sorted(sheet.towns.values(), key=lambda town: -max(abs(area(ring)) for ring in town.rings)):
        for ring in town.rings:
            pen.polygon(_scaled(ring), fill=colours.get(town.name, EMPTY))
    _outline(pen, sheet.towns.values(), _FAINT, 2)
    _outline(pen, (town for town, _, _ in drawing.shaded), "white", 2)
    _outline(pen, (*sheet.regions, sheet.land), _MUTED, 4)
    fonts = {is_region: _font("It" if is_region else "Semibold") for is_region in (True, False)}
    for label in drawing.labels(_TYPE_SIZE):
        at, ink = (label.x * _SCALE, label.y * _SCALE), _MUTED if label.is_region else _INK
        pen.text(at, label.text, ink, fonts[label.is_region], "mm", stroke_width=6, stroke_fill="white")
    _legend(pen, drawing, legend_title)
    file = BytesIO()
    image.reduce(_REDUCTION).save(file, "PNG")
    return file.getvalue()


def _legend(pen: ImageDraw.ImageDraw, drawing: Drawing, title: str) -> None:
    font, side = _font(""), _TYPE_SIZE * _SCALE
    x, y = 0.0, (drawing.sheet.height + _LEGEND_HEIGHT / 2) * _SCALE
    for colour, text in ((None, title), (EMPTY, "0"), *((s.colour, s.label) for s in drawing.steps)):
        if colour:
            pen.rectangle((x, y - side / 2, x + side, y + side / 2), colour, _MUTED, 2)
            x += 1.3 * side
        pen.text((x, y), text, _INK, font, "lm")
        x += font.getlength(text) + side


def _outline(pen: ImageDraw.ImageDraw, areas: Iterable[Area], colour: str, width: int) -> None:
    for ring in (ring for shape in areas for ring in shape.rings):
        pen.line(_scaled(ring), colour, width)


def _scaled(ring: Ring) -> list[Point]:
    return [(x * _SCALE, y * _SCALE) for x, y in ring]


def _font(style: str) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_files_ttf[f"SourceSansPro{style}"], _TYPE_SIZE * _SCALE)
