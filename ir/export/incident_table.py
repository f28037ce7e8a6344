"""An incident as one row of a spreadsheet."""

from __future__ import annotations

from datetime import date

from ir.article import Document
from ir.export.table import Cell, Layout, cell_of

COLUMNS = (
    *("id", "date", "kind", "municipality", "locality", "road", "dead", "injured", "arrested", "drugs_kg"),
    *("regions", "title", "reports", "elsewhere", "counted_on", "first_reported", "last_reported"),
    *("corrected", "guessed", "disagreements", "possible_duplicates", "former_ids", "evidence"),
)


def row_of(incident: Document) -> list[Cell]:
    told = {name: [str(side["value"]) for side in sides] for name, sides in incident["disagreements"].items()}
    days = {name: date.fromisoformat(incident[name]) for name in ("date", "counted_on") if incident[name]}
    values = incident | {"disagreements": told}
    return [days.get(name) or cell_of(values[name], name.endswith("_reported")) for name in COLUMNS]


INCIDENTS = Layout("Ocorrências", COLUMNS, row_of)
