"""An Excel workbook. A zip is finished only at its end, so it is built on disk and then streamed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from datetime import date, datetime, time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from xlsxwriter import Workbook

from ir.article import Document
from ir.export.table import ARTICLES, Cell, Layout

ROWS_PER_SHEET = 1_048_575  # Excel's limit, less the header

_WIDTHS = {"title": 70, "url": 45, "portal": 24, "summary": 60, "description": 40, "maintext": 60}
_DATE_FORMATS = {datetime: "dd/mm/yyyy hh:mm", date: "dd/mm/yyyy", time: "hh:mm"}
# Left to itself, Calc shows a text's last paragraph, and sets a number closer to the next column's heading.
_ALIGNED = {"align": "left", "valign": "top"}
_CHUNK_BYTES = 256 * 1024


def xlsx_chunks(
    documents: Iterable[Document], rows_per_sheet: int = ROWS_PER_SHEET, layout: Layout = ARTICLES
) -> Iterator[bytes]:
    with TemporaryDirectory(prefix="atalaia-export-") as folder:
        path = Path(folder, "export.xlsx")
        options = {
            "constant_memory": True,
            "tmpdir": folder,
            "use_zip64": True,
        }
        with Workbook(path, options) as book:
            sheet, row = _add_sheet(book, layout), 0
            formats = {
                kind: book.add_format(_ALIGNED | {"num_format": code}) for kind, code in _DATE_FORMATS.items()
            }
            for document in documents:
                if row == rows_per_sheet:
                    sheet, row = _add_sheet(book, layout), 0
                row += 1
                for column, cell in enumerate(layout.row_of(document)):
                    _write(sheet, row, column, cell, formats)
        with path.open("rb") as file:
            while chunk := file.read(_CHUNK_BYTES):
                yield chunk


def _add_sheet(book: Any, layout: Layout) -> Any:
    number = len(book.worksheets()) + 1
    sheet = book.add_worksheet(layout.sheet if number == 1 else f"{layout.sheet} {number}")
    for column, name in enumerate(layout.columns):
        sheet.set_column(column, column, (layout.widths or _WIDTHS).get(name, 20), book.add_format(_ALIGNED))
    sheet.write_row(0, 0, layout.columns, book.add_format({"bold": True, "bg_color": "#E8EDF2"}))
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, ROWS_PER_SHEET, len(layout.columns) - 1)
    return sheet


def _write(sheet: Any, row: int, column: int, cell: Cell, formats: dict[type, Any]) -> None:
    # Never the general `write`, which turns text into formulas and links.
    if isinstance(cell, str):
        # XlsxWriter takes a string in these tags for its own markup, and would not escape it.
        is_like_markup = cell.startswith("<r>") and cell.endswith("</r>")
        sheet.write_string(row, column, f"{cell} " if is_like_markup else cell)
    elif isinstance(cell, bool):
        sheet.write_boolean(row, column, cell)
    elif isinstance(cell, date | time):
        sheet.write_datetime(row, column, cell, formats[type(cell)])
    elif cell is not None:
        sheet.write_number(row, column, cell)
