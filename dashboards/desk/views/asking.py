"""What the pages that take a search have in common."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

from django.http import HttpRequest, QueryDict

from dashboards.desk.access import user_of
from dashboards.desk.availability import reach_engine
from dashboards.desk.criteria import Criteria
from dashboards.desk.links import Links
from dashboards.desk.marks import with_stored_marks
from dashboards.desk.models import SavedSearch
from dashboards.desk.periods import CriteriaError, Period
from dashboards.desk.runtime import current
from ir.search.errors import QueryError
from ir.search.feedback import share_a_subject
from ir.search.query import build_query
from ir.search.request import SearchRequest

_CONTEXT_CHARS = 40


@dataclass(frozen=True)
class Mistake:
    """What is wrong with a search and, when one character is at fault, the query cut around it."""

    message: str
    before: str = ""
    culprit: str = ""
    after: str = ""

    @classmethod
    def of(cls, error: QueryError | CriteriaError, text: str) -> Mistake:
        at = error.position if isinstance(error, QueryError) else None
        if at is None:
            return cls(error.portuguese)
        before, after = text[max(0, at - _CONTEXT_CHARS) : at], text[at + 1 : at + _CONTEXT_CHARS]
        return cls(error.portuguese, before, text[at : at + 1], after)


def whole_number(text: object) -> int | None:
    return int(text) if isinstance(text, str) and text.isdecimal() and len(text) < 10 else None


def opened_search(request: HttpRequest, parameters: QueryDict) -> SavedSearch | None:
    """Someone else's is ignored: a shared address carries the criteria, which is all that they need."""
    pk = whole_number(parameters.get("saved"))
    return SavedSearch.objects.filter(pk=pk, owner=user_of(request)).first() if pk else None


def criteria_of(parameters: QueryDict, saved: SavedSearch | None) -> Criteria:
    """The address's search, with the marks that its saved search has by now."""
    criteria = Criteria.parse(parameters)
    return with_stored_marks(criteria, saved.criteria, parameters.getlist("unsaved")) if saved else criteria


def restated(request: HttpRequest, criteria: Criteria, saved: SavedSearch | None = None) -> str | None:
    """The address to go on to, when the query form sent marks with the words that they were made under.

    Marks, and the filter on one story, belong to a subject: they outlast a reworded query but not a new one.
    A saved search keeps its own until the analyst says otherwise.
    """
    if "was" not in request.GET:
        return None
    before, after = (
        SearchRequest(text=text, regions=current().regions) for text in (request.GET["was"], criteria.text)
    )
    build_query(after)  # a slip is shown at once, and the marks wait for its correction
    parameters = request.GET.copy()
    del parameters["was"]
    with suppress(QueryError):  # in the words before, which then tell no subject
        if not (saved or share_a_subject(reach_engine(), before, after)):
            for key in ("relevant", "irrelevant", "drop", "story"):
                parameters.pop(key, None)
    return f"{request.path}?{parameters.urlencode()}"


def period_link(links: Links, now: datetime) -> Callable[[datetime, datetime], str]:
    """For a column of the histogram. The first and last may lie partly outside the period, and are cut."""
    since, until = links.criteria.period.bounds(now)
    return lambda start, end: links.to(
        period=Period.between(max(start, since or start), min(end, until or end))
    )


def first_page_time(seconds: str) -> datetime | None:
    """Later pages show the search as it stood then, or each new article would push one of them along."""
    return (
        datetime.fromtimestamp(float(seconds), UTC) if re.fullmatch(r"\d{10}(\.\d{1,6})?", seconds) else None
    )
