"""Each collection's figures: its pages, sources and requests."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count

from dashboards.desk.collections.models import Collection, Item
from dashboards.desk.collections.upkeep import catch_up
from ir.engine import Engine
from ir.saved import SaveRequest


@dataclass(frozen=True)
class Overview:
    collection: Collection
    sources: list[tuple[str, int]]  # each one's name and pages, the largest first
    requests: list[SaveRequest]  # the newest first

    @property
    def pages(self) -> int:
        return sum(pages for _, pages in self.sources)

    @property
    def pending(self) -> int:
        return sum(request.is_pending for request in self.requests)

    @property
    def failed(self) -> int:
        return sum(request.status == "failed" for request in self.requests)


def overviews(engine: Engine, collections: Sequence[Collection]) -> list[Overview]:
    """Brings the collections up to date first."""
    by_key = {collection.key: Overview(collection, [], []) for collection in collections}
    for request in catch_up(engine, collections):
        by_key[request.collection].requests.append(request)
    counted = Item.objects.filter(collection__in=collections).values_list("collection__key", "source")
    for key, source, pages in counted.annotate(pages=Count("pk")).order_by("-pages", "source"):
        by_key[key].sources.append((source, pages))
    return list(by_key.values())
