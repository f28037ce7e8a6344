"""CSV as Excel reads it in Brazil: UTF-8 with a byte order mark, semicolons and decimal commas."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterable, Iterator
from datetime import time

from ir.article import Document
from ir.export.table import ARTICLES, Cell, Layout

# Some spreadsheets take the full-width signs as well.
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")
# LibreOffice also splits at commas and tabs unless told not to, and the csv module would leave those bare.
_NEEDS_QUOTES = re.compile(r'[;,\t"\r\n]')


def csv_chunks(documents: Iterable[Document], layout: Layout = ARTICLES) -> Iterator[bytes]:
    yield codecs.BOM_UTF8 + _line(layout.columns)
    for document in documents:
        yield _line(map(_shown, layout.row_of(document)))


def _line(cells: Iterable[str]) -> bytes:
    return (";".join(map(_quoted, cells)) + "\r\n").encode()


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def _shown(cell: Cell) -> str:
    if cell is None:
        return ""
    if isinstance(cell, bool):
        return "VERDADEIRO" if cell else "FALSO"
    if isinstance(cell, float):
        return str(cell).replace(".", ",")
    if isinstance(cell, time):
        return f"{cell:%H:%M}"
    if isinstance(cell, str) and (cell.startswith("\t") or cell.lstrip().startswith(_FORMULA_SIGNS)):
        return f"'{cell}"
    return str(cell)  # a day as 2026-03-05: Calc would leave 05/03/2026 as text
