"""What the pages that take a search have in common."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from django.http import HttpRequest, QueryDict

from dashboards.desk.access import user_of
from dashboards.desk.links import Links
from dashboards.desk.models import SavedSearch
from dashboards.desk.periods import CriteriaError, Period
from ir.search.errors import QueryError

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


def period_link(links: Links, now: datetime) -> Callable[[datetime, datetime], str]:
    """For a column of the histogram. The first and last may lie partly outside the period, and are cut."""
    since, until = links.criteria.period.bounds(now)
    return lambda start, end: links.to(
        period=Period.between(max(start, since or start), min(end, until or end))
    )
