"""Incidents as the rows of a list."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

from dashboards.desk.fact_lines import changes, written
from dashboards.desk.incidents.figures import NOUNS
from dashboards.desk.incidents.models import Entry, Review, State
from dashboards.desk.incidents.reviews import Standing, standings
from dashboards.desk.periods import CriteriaError
from dashboards.geography import shading
from ir.article import Document
from ir.engine import Engine
from ir.facts import COUNTS, Facts
from ir.incidents.selection import Selection, doubted, ids_of

PER_PAGE = 50
# Pages go by the last row and not by an offset, which would skip rows while they are being reviewed.
_ORDER = [{name: {"order": "desc", "missing": -(2**53)}} for name in ("counted_on", "first_reported")]
_CURSOR = re.compile(r"(-?[0-9]{1,16})_(-?[0-9]{1,16})_(.+)")


@dataclass(frozen=True)
class Row:
    incident: Document  # of a dismissed one, as it would be
    standing: Standing
    notes: int = 0
    has_duplicate: bool = False
    news_since: datetime | None = None

    @property
    def facts(self) -> Facts:
        return Facts.from_document(self.incident)

    @property
    def kind(self) -> str:
        return written(self.facts, "kind")

    @property
    def town(self) -> str:
        return written(self.facts, "municipality")

    @property
    def day(self) -> date | None:
        return self.incident["counted_on"] and date.fromisoformat(self.incident["counted_on"])

    @property
    def toll(self) -> list[str]:
        stated = ((name, self.incident[name]) for name in COUNTS)
        return [f"{shading.figure(value)} {NOUNS[name][value != 1]}" for name, value in stated if value]

    @property
    def places(self) -> list[str]:
        return [self.incident[name] for name in ("locality", "road") if self.incident[name]]

    @property
    def sentence(self) -> str:
        """The words behind the gravest figure, by which a row is checked without opening it."""
        names = (name for name in (*COUNTS, "kind", "municipality") if self.incident[name])
        said = map(self.incident["evidence"].get, names)
        return next((words for words in said if words and words not in self.incident["title"]), "")

    @property
    def changes(self) -> list[str]:
        is_back = self.standing.state == State.BACK
        return changes(self.standing.review.facts, self.incident) if is_back else []

    @property
    def is_fresh(self) -> bool:
        changed = self.incident.get("date_changed")
        return bool(changed and self.news_since and datetime.fromisoformat(changed) > self.news_since)


def page_of(engine: Engine, selection: Selection, after: str) -> tuple[list[Document], str]:
    """The incidents after that cursor, newest first, and the next page's cursor if there is one."""
    body: Document = {"query": selection.query(engine), "sort": [*_ORDER, {"id": "asc"}]}
    if after:
        if not (cursor := _CURSOR.fullmatch(after)):
            raise CriteriaError("after is not a cursor", "O endereço desta página está incompleto.")
        body["search_after"] = [int(cursor[1]), int(cursor[2]), cursor[3]]
    hits = engine.search("incidents", body | {"size": PER_PAGE + 1, "track_total_hits": False})["hits"][
        "hits"
    ]
    following = "_".join(map(str, hits[PER_PAGE - 1]["sort"])) if hits[PER_PAGE:] else ""
    return [hit["_source"] for hit in hits[:PER_PAGE]], following


def rows_of(
    engine: Engine,
    incidents: Sequence[Document],
    news_since: datetime | None = None,
    is_dismissed: bool = False,
) -> list[Row]:
    if not incidents:
        return []
    owners = {key: i["id"] for i in incidents for key in ids_of(i)}
    noted = Entry.objects.filter(review__in=list(owners), is_note=True).values_list("review", flat=True)
    notes = Counter(owners[key] for key in noted)
    if is_dismissed:
        return [Row(i, Standing.of(Review(i["id"]), None), notes[i["id"]]) for i in incidents]
    found, doubts = standings(incidents), doubted(engine, incidents)
    return [Row(i, found[i["id"]], notes[i["id"]], i["id"] in doubts, news_since) for i in incidents]
