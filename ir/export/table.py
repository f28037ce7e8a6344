"""An article as one row of a spreadsheet."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from datetime import date, datetime

from ir import facts
from ir.article import Article, Document

Cell = str | bool | int | float | date | None

# Spreadsheets have no time zones, so every instant is shown on the analysts' clock.
CLOCK = facts.CLOCK
# Excel's limit, in UTF-16 units. In a CSV, a longer cell spills over the rows below it.
MAX_CELL_UNITS = 32_767
CUT_MARK = " […]"

_FIRST = ("date_publish", "portal", "title", "url", "topics", "municipalities", "security", "authors")
_TEXTS = ("summary", "description", "maintext")
# The time axis loses its "@", which would start a formula.
_DERIVED = ("timestamp", "delay_seconds", "story_key")
# Programs read the columns by position, so those that came after the first release go last.
_LATER = (
    "facts",
    "incident",
    "former_story_ids",
    "maybe_story_ids",
    "localities",
    "date_toll",
    "awaits_regroup",
)
_OTHERS = (field.name for field in fields(Article) if field.name not in _LATER)
COLUMNS = tuple(dict.fromkeys((*_FIRST, *_TEXTS, *_OTHERS, *_DERIVED, *_LATER)))

_INSTANTS = {
    "date_publish",
    "date_download",
    "date_modify",
    "date_indexed",
    "date_removed",
    "date_toll",
    "timestamp",
}
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Layout:
    sheet: str
    columns: Sequence[str]
    row_of: Callable[[Document], list[Cell]]


def row_of(document: Document) -> list[Cell]:
    values = document | {"timestamp": document.get("@timestamp")}
    return [cell_of(values.get(column), column in _INSTANTS) for column in COLUMNS]


ARTICLES = Layout("Notícias", COLUMNS, row_of)


def cell_of(value: object, is_instant: bool = False) -> Cell:
    if value is None or isinstance(value, bool | int | float):
        return value
    if is_instant:
        return datetime.fromisoformat(str(value)).astimezone(CLOCK).replace(tzinfo=None, microsecond=0)
    return _fitted(_UNPRINTABLE.sub("", _as_text(value))) or None


def _as_text(value: object) -> str:
    if isinstance(value, list):
        return " | ".join(map(_as_text, value))
    if isinstance(value, dict):
        if value.keys() == {"lat", "lon"}:
            return f"({value['lat']}, {value['lon']})"
        return " | ".join(f"{key}: {_as_phrase(told)}" for key, told in value.items() if told)
    return str(value)


def _as_phrase(value: object) -> str:
    if isinstance(value, dict):
        return f"({'; '.join(f'{key}: {words}' for key, words in value.items())})"
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value)


def _fitted(text: str) -> str:
    room = MAX_CELL_UNITS - 1  # a CSV may put an apostrophe before it
    if 2 * len(text) <= room or len(units := text.encode("utf-16-le")) <= 2 * room:
        return text
    return units[: 2 * (room - len(CUT_MARK))].decode("utf-16-le", errors="ignore") + CUT_MARK
