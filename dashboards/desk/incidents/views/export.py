"""The list as a spreadsheet."""

from __future__ import annotations

from collections.abc import Iterator

from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone

from dashboards.desk.availability import reach_engine
from dashboards.desk.incidents.filters import Filters
from dashboards.desk.incidents.reviews import standings
from dashboards.desk.runtime import current
from dashboards.desk.spreadsheets import Column, incidents_layout
from dashboards.desk.views.export import download
from ir.article import Document
from ir.batching import batched
from ir.incidents.selection import select

_AT_ONCE = 500


def export(request: HttpRequest, extension: str) -> HttpResponseBase:
    filters, now = Filters.parse(request.GET), timezone.now()
    columns = [
        Column("Situação", 14, lambda incident: incident["review"]),
        Column("Responsável", 18, lambda incident: incident["assignee"]),
    ]
    return download(
        request,
        extension,
        lambda: _reviewed(select(reach_engine(), filters.selection(now), current().regions())[1]),
        incidents_layout(columns),
        name="ocorrencias",
        described=f"ocorrências ({filters.describe(now)})",
    )


def _reviewed(incidents: Iterator[Document]) -> Iterator[Document]:
    for batch in batched(incidents, _AT_ONCE):
        found = standings(batch)
        for incident in batch:
            standing = found[incident["id"]]
            yield incident | {"review": standing.label, "assignee": str(standing.assignee or "")}
