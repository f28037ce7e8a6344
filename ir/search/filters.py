"""Filters as engine clauses: those typed in a query, and those that a request carries."""

from __future__ import annotations

import re
from datetime import datetime

from ir.analysis.words import fold
from ir.article import Document
from ir.regions import Regions
from ir.search.dates import read_period
from ir.search.errors import QueryError
from ir.search.incident_filters import INCIDENT_FIELDS, RegionSource, incident_filter
from ir.search.loose import loosely, matching
from ir.search.request import SearchRequest

# Undated backfill sits on the day it happened to be loaded.
_UNDATED_BACKFILL = {
    "filter": {"term": {"backfill": True}},
    "must_not": {"exists": {"field": "date_publish"}},
}
IN_TRENDS: Document = {"bool": {"must_not": {"bool": _UNDATED_BACKFILL}}}
NOT_A_COPY: Document = {"bool": {"must_not": {"exists": {"field": "copy_of"}}}}

_MAX_VALUE_CHARS = 80
_FLAGS = {"sim": True, "yes": True, "true": True, "nao": False, "no": False, "false": False}


def between(since: datetime | None, until: datetime | None) -> Document:
    bounds = {"gte": since, "lt": until}
    limits = {name: round(instant.timestamp() * 1000) for name, instant in bounds.items() if instant}
    return {"range": {"@timestamp": limits | {"format": "epoch_millis"}}}


def in_story(story_id: str) -> Document:
    """An id that was merged away leads to the story that took it in."""
    return {"bool": {"should": [{"term": {field: story_id}} for field in ("story_id", "former_story_ids")]}}


def request_filters(request: SearchRequest, now: datetime) -> list[Document]:
    chosen = {"portal": request.portals, "topics": request.topics, "municipalities": request.municipalities}
    clauses: list[Document] = [{"terms": {field: list(values)}} for field, values in chosen.items() if values]
    for field, values in request.typed_filters:
        either = [typed_filter(field, value, now, regions=request.regions) for value in values]
        clauses.append({"bool": {"should": either}})
    if request.security is not None:
        clauses.append({"term": {"security": request.security}})
    if request.since or request.until:
        clauses.append(between(request.since, request.until))
    if request.ids is not None:
        clauses.append({"terms": {"id": list(request.ids)}})
    if request.excluded_ids:
        clauses.append({"bool": {"must_not": {"terms": {"id": list(request.excluded_ids)}}}})
    if request.story_id:
        clauses.append(in_story(request.story_id))
    if request.trend_only:
        clauses.append(IN_TRENDS)
    return clauses


def typed_filter(
    field: str, value: str, now: datetime, position: int | None = None, *, regions: RegionSource = Regions
) -> Document:
    if field in INCIDENT_FIELDS:
        return incident_filter(field, value, regions)
    if len(value) > _MAX_VALUE_CHARS:
        raise QueryError("long_value", position, _MAX_VALUE_CHARS)
    if field == "security":
        if fold(value) not in _FLAGS:
            raise QueryError("bad_flag", position, value)
        return {"term": {"security": _FLAGS[fold(value)]}}
    if field == "municipality":
        if value.isdecimal():
            return {"term": {"municipality_codes": value}}
        return matching("municipalities", loosely(value))
    if field == "topic":
        # One word of a slug is enough: "roubo" finds roubo_furto. So is a label such as "Roubo e furto".
        return matching("topics", f"(.*_)?({loosely(slug_words(value))}|{loosely(value)})(_.*)?")
    if field == "portal":
        name = loosely(value)
        host = loosely(re.sub(r"^(https?://)?(www\.)?", "", value))
        either = [matching("portal", name), matching("source_domain", rf"(www\.)?{host}")]
        return {"bool": {"should": either}}
    try:
        return _period(field, value, now)
    except ValueError:
        raise QueryError("bad_date", position, value) from None


def slug_words(label: str) -> str:
    """A topic's label without the connectives that its slug leaves out."""
    return re.sub(r" (?:e|de|contra a) ", " ", label)


def _period(field: str, value: str, now: datetime) -> Document:
    first, dots, last = value.rstrip(",;").partition("..")
    if dots and field != "date":
        raise ValueError(value)
    start, end = read_period(first, now)
    if dots:
        last_start, last_end = read_period(last, now)
        return between(start, last_end or last_start)
    if field == "until":
        return between(None, end or start)
    return between(start, end if field == "date" else None)
