"""What a list or a map is of: a search, a collection, or a search within a collection."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import datetime
from urllib.parse import urlencode

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse

from dashboards.desk.access import user_of
from dashboards.desk.collections.models import Collection
from dashboards.desk.collections.pages import KINDS
from dashboards.desk.criteria import Criteria
from ir.search.request import SearchRequest


@dataclass(frozen=True)
class Scope:
    criteria: Criteria
    collection: Collection | None = None
    source: str = ""

    @classmethod
    def of(cls, request: HttpRequest, pk: int | None) -> Scope:
        if pk is None:
            return cls(Criteria.parse(request.GET))
        source = request.GET.get("source", "").replace("\0", "")
        return cls(Criteria.parse(request.GET), readable(request, pk), source)

    @property
    def query_string(self) -> str:
        return urlencode(self.criteria.parameters() + ([("source", self.source)] if self.source else []))

    @property
    def is_narrowed(self) -> bool:
        return bool(self.criteria.text or self.source)

    def request(self, now: datetime) -> SearchRequest:
        request = replace(self.criteria.request(now), collapse=False, facets=False, histogram=False)
        if self.collection is None:
            return request
        items = self.collection.items.filter(**{"source": self.source} if self.source else {})
        return replace(request, ids=tuple(items.values_list("article_id", flat=True)), kinds=KINDS)

    def url(self, view: str, *arguments: str) -> str:
        """One of the map's views, which exist both for searches and for collections."""
        return reverse(
            f"collections:{view}", args=[*([self.collection.pk] if self.collection else []), *arguments]
        )


def readable(request: HttpRequest, pk: int) -> Collection:
    """Someone else's private collection is not found, even by an admin."""
    return get_object_or_404(Collection.visible_to(user_of(request)), pk=pk)


def writable(request: HttpRequest, pk: int) -> Collection:
    """For changing what it holds."""
    return get_object_or_404(Collection.editable_by(user_of(request)), pk=pk)


def owned(request: HttpRequest, pk: int) -> Collection:
    """For renaming, sharing and deleting it."""
    return get_object_or_404(Collection.owned_by(user_of(request)), pk=pk)
