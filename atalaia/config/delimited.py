"""The rows of a spreadsheet, saved as text or as an Excel workbook, and the naming of its columns."""

from __future__ import annotations

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from atalaia.config.text import MAX_BYTES, ConfigError, decode_text, read_bytes
from ir.enrich.gazetteer import name_key
from ir.errors import InputError

SEPARATORS = ";,\t|"
_PLACEHOLDERS = {"-", "–", "—", "n/a", "na", "n/d", "#n/a", "#n/d", "null", "none", "nan"}
_MAX_UNPACKED_BYTES = 15 * MAX_BYTES
_MAX_ROWS, _MAX_COLUMNS = 20_000, 100

Row = tuple[int, list[str]]  # its line, and its cells


@dataclass(frozen=True)
class Columns:
    """Which column was taken for what."""

    headings: Sequence[str]  # one for each column; empty where the file has none
    taken: Mapping[str, int]
    lines_elsewhere: Sequence[int] = ()  # left out, as their towns are of another state

    def label(self, column: int) -> str:
        return repr(self.headings[column]) if self.headings[column] else f"column {column + 1}"

    def called(self, written: str, name: str) -> int:
        """By its heading, or by its number from 1."""
        keys = list(map(name_key, self.headings))
        if not re.fullmatch(r"#\d+", written) and name_key(written) in filter(None, keys):
            return keys.index(name_key(written))
        if re.fullmatch(r"#?\d{1,3}", written) and 0 < int(written.lstrip("#")) <= len(keys):
            return int(written.lstrip("#")) - 1
        headings = ", ".join(repr(heading) for heading in self.headings if heading)
        raise InputError(f"{name} has no column {written!r}; its headings are: {headings or 'none'}")

    def __str__(self) -> str:
        taken = ", ".join(f"{role} from {self.label(column)}" for role, column in self.taken.items())
        unused = [self.label(at) for at in range(len(self.headings)) if at not in self.taken.values()]
        said = f"Read {taken}." + (f" Not used: {', '.join(unused)}." if unused else "")
        if lines := self.lines_elsewhere:
            said += f" Rows of other states, left out: {len(lines):,}, the first at line {lines[0]}."
        return said


class UnclearColumnError(InputError):
    """The file does not tell which column has `role`. `columns` holds those that are settled."""

    def __init__(self, message: str, role: str, columns: Columns) -> None:
        super().__init__(message)
        self.role, self.columns = role, columns


def read_table(path: Path) -> str:
    return table_text(read_bytes(path), str(path))


def table_text(data: bytes, name: str) -> str:
    """The file's text; for a workbook, its one sheet as CSV."""
    text = _sheet_as_csv(data, name) if data.startswith(b"PK\x03\x04") else decode_text(data)
    refuse_workbook(text, name)
    return text


def readings(text: str, name: str) -> list[list[Row]]:
    """The rows that are not empty, once for each separator that the file may have."""
    stated = re.match(r'"?sep=(.)"?\s*\n', text, re.IGNORECASE)
    return [_rows(text, separator, name) for separator in (stated[1] if stated else SEPARATORS)]


def refuse_workbook(text: str, name: str) -> None:
    if text.startswith(("PK\x03\x04", "ÐÏ\x11")):
        raise _unreadable_workbook(name)


def _unreadable_workbook(name: str) -> InputError:
    return InputError(f"{name} is a workbook that cannot be read here; save it as CSV UTF-8, and give that")


def _sheet_as_csv(data: bytes, name: str) -> str:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as packed, warnings.catch_warnings(action="ignore"):
            is_huge = sum(part.file_size for part in packed.infolist()) > _MAX_UNPACKED_BYTES
            book = [] if is_huge else load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = {}
            for sheet in (sheet for sheet in book if sheet.sheet_state == "visible"):
                sheet.reset_dimensions()  # some programs state a wrong size
                rows = sheet.iter_rows(max_col=_MAX_COLUMNS, values_only=True)
                sheets[sheet.title] = [_filled(row) for row in islice(rows, _MAX_ROWS + 1)]
    except Exception as error:  # the library lets through whatever a damaged file provokes
        raise _unreadable_workbook(name) from error
    sheets = {title: rows for title, rows in sheets.items() if any(rows)}
    if is_huge or any(rows[_MAX_ROWS:] and rows[-1] for rows in sheets.values()):
        raise InputError(f"{name} is larger than the limit of {_MAX_ROWS:,} rows")
    if len(sheets) > 1:
        raise InputError(f"{name} has several sheets ({', '.join(sheets)}); keep one, or save it as CSV")
    out = io.StringIO()
    csv.writer(out, delimiter=";", quoting=csv.QUOTE_ALL).writerows(next(iter(sheets.values()), []))
    return decode_text(out.getvalue().encode(errors="replace"))


def _filled(row: Sequence[object]) -> list[str]:
    cells = ["" if cell is None else str(cell) for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells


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
