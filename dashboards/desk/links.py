"""The links and hidden fields by which a page changes one thing in its search and keeps the rest."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.urls import reverse

from dashboards.desk.criteria import SORTS, Criteria
from dashboards.desk.marks import changed_marks
from dashboards.desk.models import SavedSearch
from dashboards.desk.periods import PRESETS, Period


class Link(NamedTuple):
    label: str
    url: str
    is_current: bool = False


@dataclass(frozen=True)
class Links:
    page: str  # the name of a URL
    criteria: Criteria
    saved: SavedSearch | None = None  # the one that the page has open

    def to(self, criteria: Criteria | None = None, **changes: Any) -> str:
        criteria = criteria or self.criteria
        changed = replace(criteria, **changes) if changes else criteria
        return f"{self._path}?{urlencode(self._parameters(changed))}"

    def narrowed(self, facet: str, value: str) -> str:
        if self.saved is None:
            return _narrowed(self.page, self.criteria, facet, value)
        return self.to(self.criteria.narrowed(facet, value))

    def periods(self) -> list[Link]:
        chosen = self.criteria.period.preset
        return [
            Link(label, self.to(period=Period(key)), key == chosen) for key, (label, _) in PRESETS.items()
        ]

    def sorts(self) -> list[Link]:
        return [Link(label, self.to(sort=key), key == self.criteria.order) for key, label in SORTS.items()]

    def filters(self) -> list[Link]:
        return [Link(label, self.to(without)) for label, without in self.criteria.filters()]

    def unfiltered(self) -> str:
        return self.to(self.criteria.without_filters())

    def all_time(self) -> str:
        return self.to(period=Period())

    def any_word(self) -> str:
        return self.to(any_word=True)

    def other_folding(self) -> str:
        return self.to(unfolded=not self.criteria.unfolded)

    def query_string(self) -> str:
        return urlencode(self.fields())

    def fields(self) -> list[tuple[str, str]]:
        return self._parameters(self.criteria)

    def fields_beside_query(self) -> list[tuple[str, str]]:
        return self._parameters(replace(self.criteria, text="", any_word=False, security=False))

    def fields_beside_period(self) -> list[tuple[str, str]]:
        return self._parameters(replace(self.criteria, period=Period(None)))

    def _parameters(self, criteria: Criteria) -> list[tuple[str, str]]:
        if self.saved is None:
            return criteria.parameters()
        return [
            *criteria.parameters(),
            ("saved", str(self.saved.pk)),
            *(("unsaved", m) for m in self._unsaved),
        ]

    @cached_property
    def _path(self) -> str:
        return reverse(self.page)

    @cached_property
    def _unsaved(self) -> tuple[str, ...]:
        return changed_marks(self.criteria, self.saved.criteria) if self.saved else ()


# The panorama links each of 399 towns, and analysts mostly open the same few panoramas.
@lru_cache(maxsize=4096)
def _narrowed(page: str, criteria: Criteria, facet: str, value: str) -> str:
    return Links(page, criteria).to(criteria.narrowed(facet, value))
