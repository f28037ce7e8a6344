"""Incidents and their totals. The functions' docstrings are shown in the OpenAPI description."""

import datetime
from dataclasses import asdict
from itertools import islice
from typing import Any, Literal

from django.http import HttpRequest
from ninja import Field, Query, Router, Schema
from ninja.errors import HttpError

from dashboards.desk.api import schemas
from dashboards.desk.api.articles import FAILURES
from dashboards.desk.availability import reach_engine
from dashboards.desk.runtime import current
from ir.enrich.gazetteer import load_gazetteer
from ir.errors import InputError
from ir.incidents import totals as sums
from ir.incidents.corrections import Action, history
from ir.incidents.incident import incident_of
from ir.incidents.lookup import UnknownError, find_story
from ir.incidents.selection import Selection, gaps, likely_duplicates, reports_matching, select, shown
from ir.incidents.values import read_kind, read_region, read_road, read_town
from ir.search.request import SearchRequest
from ir.search.unknown_names import unreadable_values

router = Router(tags=["incidents"])
_MAX_OFFSET = 10_000


class Filters(Schema):
    q: str = Field("", description="As in the desk. An incident needs one report that matches.")
    any: bool = Field(False, description="Match any of the words instead of all.")
    kind: list[str] = []
    municipality: list[str] = Field([], description="Names or IBGE codes.")
    region: list[str] = []
    road: list[str] = Field([], description="Like `BR-277`.")
    since: datetime.date | None = Field(None, description="The first day of the events; see `counted_on`.")
    until: datetime.date | None = Field(None, description="Their last day.")


class PageParameters(Filters):
    limit: int = Field(20, ge=0, le=500)
    offset: int = Field(0, ge=0, le=_MAX_OFFSET, description="To go further, narrow the period.")


class TotalParameters(Filters):
    by: sums.By | Literal["town", "period"] = Field(
        "kind",
        description="`town` is `municipality`, and `period` is `month`. A week is named by its Monday.",
    )
    group: str | None = Field(None, description="With `by=region`, a group of regions; by default the first.")


class Side(Schema):
    value: Any
    reports: list[str]


class Incident(schemas.Facts):
    id: str = Field(description="Its `story_id`.")
    title: str
    regions: list[str]
    reports: list[str] = Field(description="Their addresses, oldest first.")
    corrected: list[str] = Field(description="The fields that a person set.")
    sources: dict[str, str] = Field(description="By field, the report that it was taken from.")
    disagreements: dict[str, list[Side]]
    possible_duplicates: list[str]
    former_ids: list[str] = Field(description="Those that were merged into it, and still lead to it.")
    counted_on: datetime.date | None = Field(description="`date`, or else the day of its first report.")
    first_reported: datetime.datetime
    last_reported: datetime.datetime


class Correction(Schema):
    id: str
    action: Action
    story_ids: list[str]
    values: dict[str, Any]
    by: str
    at: datetime.datetime
    undone_by: str | None
    undone_at: datetime.datetime | None


class CorrectedIncident(Incident):
    corrections: list[Correction]


class IncidentPage(schemas.Page):
    total: int
    incidents: list[Incident]


class Total(Schema):
    incidents: int
    dead: int
    injured: int
    arrested: int
    drugs_kg: float
    without_municipality: int = Field(description="The town is unknown, or outside the state.")
    without_date: int = Field(description="Counted on the day of their first report.")


class Row(Total):
    key: str | None = Field(description="Null for the incidents that have no such value.")


class Totals(Schema):
    by: str
    total: Total
    rows: list[Row]
    notices: list[str]


@router.get("/incidents", response={200: IncidentPage, FAILURES: schemas.Problem})
def list_incidents(request: HttpRequest, parameters: Query[PageParameters]) -> dict[str, Any]:
    """One record for each event, newest first."""
    selection, notices = _asked(parameters)
    total, incidents = select(reach_engine(), selection, current().regions())
    end = parameters.offset + parameters.limit
    page = {"total": total, "offset": parameters.offset, "limit": parameters.limit, "has_more": end < total}
    return page | {"incidents": list(islice(incidents, parameters.offset, end)), "notices": notices}


@router.get("/incidents/totals", response={200: Totals, FAILURES: schemas.Problem})
def total_incidents(request: HttpRequest, parameters: Query[TotalParameters]) -> dict[str, Any]:
    """Exact sums of what the press reported. They are no official statistic."""
    selection, notices = _asked(parameters)
    asked = parameters.by
    by: sums.By = "municipality" if asked == "town" else "month" if asked == "period" else asked
    found = sums.totals(reach_engine(), selection, by, current().regions(), parameters.group)
    rows = [{"key": key, **asdict(total)} for key, total in found.rows.items()]
    return {"by": by, "total": found.total, "rows": rows, "notices": notices}


@router.get("/incidents/{incident_id}", response={200: CorrectedIncident, FAILURES: schemas.Problem})
def read_incident(request: HttpRequest, incident_id: str) -> dict[str, Any]:
    """An id that was merged away gives the incident that stayed."""
    engine, regions = reach_engine(), current().regions()
    try:
        story = find_story(engine, incident_id)
    except UnknownError:
        raise HttpError(404, "There is no incident with this id.") from None
    if not (incident := incident_of(story, regions)):
        raise HttpError(404, "It was dismissed." if story.is_dismissed else "This story is no incident.")
    return shown(incident, regions) | {
        "possible_duplicates": [other["id"] for other in likely_duplicates(engine, incident)],
        "corrections": [correction.to_document() for correction in history(engine, story.ids)],
    }


def _asked(filters: Filters) -> tuple[Selection, list[str]]:
    runtime = current()
    request = SearchRequest(text=filters.q, any_word=filters.any, regions=runtime.regions)
    clause = reports_matching(request, runtime.search.zone, runtime.state)
    try:
        selection = Selection(
            reports=clause,
            kinds=tuple(map(read_kind, filters.kind)),
            municipalities=tuple(read_town(t, load_gazetteer(runtime.state)) for t in filters.municipality),
            regions=tuple(read_region(name, runtime.regions()) for name in filters.region),
            roads=tuple(map(read_road, filters.road)),
            since=filters.since,
            until=filters.until,
        )
    except ValueError as error:
        raise InputError(str(error)) from None
    return selection, [*(unknown.english for unknown in unreadable_values(request)), *gaps(reach_engine())]
