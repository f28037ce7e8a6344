"""Filters as engine clauses: those typed in a query, and those that a request carries."""

from __future__ import annotations

import re
from collections.abc import Collection
from datetime import datetime

from ir.analysis.words import fold
from ir.article import Document
from ir.regions import Regions
from ir.search.dates import is_date, read_end, read_period, read_range
from ir.search.errors import QueryError
from ir.search.incident_filters import INCIDENT_FIELDS, RegionSource, incident_filter
from ir.search.loose import loosely, matching
from ir.search.request import SearchRequest
from ir.source_kinds import SOURCE_KIND_LABELS

# Undated backfill sits on the day it happened to be loaded.
UNDATED_BACKFILL: Document = {
    "bool": {"filter": {"term": {"backfill": True}}, "must_not": {"exists": {"field": "date_publish"}}}
}
IN_TRENDS: Document = {"bool": {"must_not": UNDATED_BACKFILL}}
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


def of_source_kinds(kinds: Collection[str]) -> Document:
    """An article that was stored without a kind is a portal's."""
    if "portal" in kinds:
        others = [kind for kind in SOURCE_KIND_LABELS if kind not in kinds]
        return {"bool": {"must_not": {"terms": {"source_kind": others}}}}
    return {"terms": {"source_kind": list(kinds)}}


def request_filters(request: SearchRequest, now: datetime) -> list[Document]:
    chosen = {"portal": request.portals, "topics": request.topics, "municipalities": request.municipalities}
    clauses: list[Document] = [{"terms": {field: list(values)}} for field, values in chosen.items() if values]
    for field, values in request.typed_filters:
        either = [typed_filter(field, value, now, regions=request.regions) for value in values]
        clauses.append({"bool": {"should": either}})
    if request.source_kinds:
        clauses.append(of_source_kinds(request.source_kinds))
    if request.security is not None:
        clauses.append({"term": {"security": request.security}})
    if request.since or request.until:
        clauses.append(between(request.since, request.until))
    if request.ids is not None:
        clauses.append({"terms": {"id": list(request.ids)}})
    clauses += [{"term": {"topics": topic}} for topic in request.required_topics]
    clauses += [{"term": {"municipalities": town}} for town in request.required_municipalities]
    clauses += [{"match": {"title": {"query": word, "analyzer": "pt"}}} for word in request.headline_words]
    if unwanted := _unwanted(request):
        clauses.append({"bool": {"must_not": unwanted}})
    if request.story_id:
        clauses.append(in_story(request.story_id))
    if request.trend_only:
        clauses.append(IN_TRENDS)
    if request.originals_only:
        clauses.append(NOT_A_COPY)
    return clauses


def _unwanted(request: SearchRequest) -> list[Document]:
    excluded = {
        "id": request.excluded_ids + request.excluded_originals,
        "copy_of": request.excluded_originals,
        "story_id": request.excluded_stories,
    }
    clauses: list[Document] = [
        {"terms": {field: list(values)}} for field, values in excluded.items() if values
    ]
    if request.as_of:
        # A later version is written later too, but its article was there.
        later = {"range": {"date_indexed": {"gt": request.as_of.isoformat()}}}
        clauses.append({"bool": {"filter": [later, {"term": {"version": 1}}]}})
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
    if field == "source_kind":
        kind = fold(value).replace("-", "").replace("email", "mail")
        if kind not in SOURCE_KIND_LABELS:
            raise QueryError("bad_source_kind", position, value)
        return of_source_kinds([kind])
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
        wrong = (end for end in value.split("..") if end and not is_date(end))
        raise QueryError("bad_date", position, next(wrong, value)) from None


def slug_words(label: str) -> str:
    """A topic's label without the connectives that its slug leaves out."""
    return re.sub(r" (?:e|de|contra a) ", " ", label)


def _period(field: str, value: str, now: datetime) -> Document:
    first, dots, last = value.rstrip(",;").partition("..")
    if dots and field != "date":
        raise ValueError(value)
    if dots:
        period = read_range(first, last, now)
        return between(period.start, period.end)
    if field == "until":
        return between(None, read_end(first, now))
    start, end = read_period(first, now)
    return between(start, end if field == "date" else None)
