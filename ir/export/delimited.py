"""CSV as Excel reads it in Brazil: UTF-8 with a byte order mark, semicolons and decimal commas."""

from __future__ import annotations

import codecs
import csv
import io
from collections.abc import Iterable, Iterator

from ir.article import Document
from ir.export.table import ARTICLES, Cell, Layout

# Some spreadsheets take the full-width signs as well.
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")


def csv_chunks(documents: Iterable[Document], layout: Layout = ARTICLES) -> Iterator[bytes]:
    yield codecs.BOM_UTF8 + _line(layout.columns)
    for document in documents:
        yield _line(map(_shown, layout.row_of(document)))


def _line(cells: Iterable[str]) -> bytes:
    line = io.StringIO()
    csv.writer(line, delimiter=";").writerow(cells)
    return line.getvalue().encode()


def _shown(cell: Cell) -> str:
    if cell is None:
        return ""
    if isinstance(cell, bool):
        return "VERDADEIRO" if cell else "FALSO"
    if isinstance(cell, float):
        return str(cell).replace(".", ",")
    if isinstance(cell, str) and (cell.startswith("\t") or cell.lstrip().startswith(_FORMULA_SIGNS)):
        return f"'{cell}"
    return str(cell)
