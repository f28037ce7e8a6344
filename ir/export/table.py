"""An article as one row of a spreadsheet."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from datetime import date, datetime, time

from ir import facts
from ir.article import Article, Document

Cell = str | bool | int | float | date | time | None

# Spreadsheets have no time zones, so every instant is shown on the analysts' clock.
CLOCK = facts.CLOCK
# Excel's limit, in UTF-16 units. In a CSV, a longer cell spills over the rows below it.
MAX_CELL_UNITS = 32_767
CUT_MARK = " […]"

# Programs read the columns by position, so this order is fixed, and any other field of an article goes last.
# The time axis loses its "@", which would start a formula.
_FIXED = (
    *("date_publish", "portal", "title", "url", "topics", "municipalities", "security", "authors"),
    *("summary", "description", "maintext", "date_download", "id", "source_domain", "portal_city"),
    *("portal_tags", "image_url", "language", "date_source", "date_precision", "date_modify"),
    *("date_indexed", "date_removed", "version", "backfill", "security_score", "topic_evidence"),
    *("municipality_codes", "location", "story_id", "copy_of", "link_keys", "rules_version", "timestamp"),
    *("delay_seconds", "story_key", "facts", "incident", "former_story_ids", "maybe_story_ids"),
    *("localities", "date_toll", "awaits_regroup"),
)
COLUMNS = tuple(dict.fromkeys((*_FIXED, *(each.name for each in fields(Article)))))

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
    widths: Mapping[str, int] = field(default_factory=dict)  # by column, in characters


def row_of(document: Document) -> list[Cell]:
    values = document | {"timestamp": document.get("@timestamp")}
    return [cell_of(values.get(column), column in _INSTANTS) for column in COLUMNS]


ARTICLES = Layout("Notícias", COLUMNS, row_of)


def cell_of(value: object, is_instant: bool = False) -> Cell:
    if value is None or isinstance(value, bool | int | float | date | time):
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
