"""Each collection's figures: its pages, cases, sources and requests."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from dashboards.desk.collections.cases import incidents_by_id
from dashboards.desk.collections.models import Case, Collection, Item
from dashboards.desk.collections.pages import absent
from dashboards.desk.collections.upkeep import catch_up
from ir.engine import Engine
from ir.saved import SaveRequest


@dataclass(frozen=True)
class Overview:
    collection: Collection
    sources: list[tuple[str, int]]  # each one's name and pages, the largest first
    requests: list[SaveRequest]  # the newest first
    # Items whose pages have left the engine. They count nowhere, but stay, in case the pages come back.
    gone: set[str] = field(default_factory=set)
    cases: set[str] = field(default_factory=set)  # by today's ids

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
    items = Item.objects.filter(collection__in=collections)
    rows = list(items.order_by("source").values_list("collection__key", "source", "article_id"))
    gone = absent(engine, {page_id for _, _, page_id in rows})
    counts: Counter[tuple[str, str]] = Counter()
    for key, source, page_id in rows:
        if page_id in gone:
            by_key[key].gone.add(page_id)
        else:
            counts[key, source] += 1
    for (key, source), pages in counts.most_common():
        by_key[key].sources.append((source, pages))
    cases = list(Case.objects.filter(collection__in=collections).values_list("collection__key", "story_id"))
    incidents = incidents_by_id(engine, {story_id for _, story_id in cases}, ("id", "former_ids"))
    for key, story_id in cases:
        if story_id in incidents:
            by_key[key].cases.add(incidents[story_id]["id"])
    return list(by_key.values())


def as_they_stand(engine: Engine, requests: Sequence[SaveRequest]) -> list[SaveRequest]:
    """For showing: each without the pages that have left the engine since it brought them."""
    gone, shown = absent(engine, {key for request in requests for key in request.page_ids}), []
    for request in requests:
        kept = tuple(key for key in request.page_ids if key not in gone)
        is_void = request.scope == "page" and request.page_ids and not kept
        shown.append(replace(request, page_ids=kept, cause="gone" if is_void else request.cause))
    return shown
