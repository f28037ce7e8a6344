"""The rows of a table that a spreadsheet saved as text."""

from __future__ import annotations

import csv
import io
import re

from atalaia.config.text import ConfigError
from ir.errors import InputError

SEPARATORS = ";,\t|"
_PLACEHOLDERS = {"-", "–", "—", "n/a", "na", "n/d", "#n/a", "#n/d", "null", "none", "nan"}

Row = tuple[int, list[str]]  # its line, and its cells


def readings(text: str, name: str) -> list[list[Row]]:
    """The rows that are not empty, once for each separator that the file may have."""
    stated = re.match(r'"?sep=(.)"?\s*\n', text, re.IGNORECASE)
    return [_rows(text, separator, name) for separator in (stated[1] if stated else SEPARATORS)]


def refuse_workbook(text: str, name: str) -> None:
    if text.startswith(("PK\x03\x04", "ÐÏ\x11")):
        raise InputError(f"{name} is a workbook; in Excel choose Save As, CSV UTF-8, and give that file")


def _rows(text: str, separator: str, name: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            cells = ["" if cell.strip().lower() in _PLACEHOLDERS else cell.strip() for cell in cells]
            if any(cells):
                rows.append((line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise ConfigError(name, line, f"this is not CSV ({error}); is a quote left open?") from error
    return rows
