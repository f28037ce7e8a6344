"""Takes forgotten articles out of the delivery record, and out of the messages that have yet to go."""

from __future__ import annotations

from collections.abc import Set
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import chain

from dashboards.desk.alerts.messages import MAX_LISTED, leave_out
from dashboards.desk.alerts.models import Delivery, Status
from ir.engine import Engine
from ir.search.execution import run_searches

# Times MAX_LISTED and two marks each, within the engine's window of hits.
_BATCH = 150
_NEVER, _ALWAYS = datetime.min.replace(tzinfo=UTC), datetime.max.replace(tzinfo=UTC)


@dataclass
class Forgetting:
    """Follows the marks in the engine, because `atalaia forget` may run where the desk's database is not."""

    engine: Engine
    _marks: tuple[int, float | None] | None = None
    _checked_up_to: int = 0

    def catch_up(self) -> None:
        """Reads the whole record when the marks have changed, and otherwise only the new messages."""
        marks = self._fingerprint()
        if marks != self._marks:
            self._marks, self._checked_up_to = marks, 0
        record = Delivery.objects.select_related("alert__search").order_by("pk")
        while marks[0] and (batch := list(record.filter(pk__gt=self._checked_up_to)[:_BATCH])):
            forgotten = self._forgotten_among(set(chain.from_iterable(map(_quoted, batch))))
            for delivery in batch:
                if gone := {
                    key for key in _quoted(delivery) if delivery.created_at < forgotten.get(key, _NEVER)
                }:
                    _erase(delivery, gone)
            self._checked_up_to = batch[-1].pk

    def _fingerprint(self) -> tuple[int, float | None]:
        body = {"size": 0, "track_total_hits": True, "aggs": {"last": {"max": {"field": "date_forgotten"}}}}
        (reply,) = run_searches(self.engine, ["forgotten"], [body])
        return reply["hits"]["total"]["value"], reply["aggregations"]["last"]["value"]

    def _forgotten_among(self, ids: Set[str]) -> dict[str, datetime]:
        """Each with the end of the messages to erase. A thread that only lost a post may be quoted again."""
        body = {"query": {"terms": {"id": list(ids)}}, "size": 2 * len(ids)}
        hits = run_searches(self.engine, ["forgotten"], [body])[0]["hits"]["hits"]
        marks = [hit["_source"] for hit in hits]
        redacted = {mark["id"]: datetime.fromisoformat(mark["date_forgotten"]) for mark in marks}
        return redacted | {hit["_id"]: _ALWAYS for hit in hits if hit["_id"] in ids}


def _quoted(delivery: Delivery) -> set[str]:
    return {article["id"] for article in delivery.articles}


def _erase(delivery: Delivery, forgotten: Set[str]) -> None:
    row = Delivery.objects.filter(pk=delivery.pk)
    # A full list also links to the stories that did not fit, so it still has something to say.
    if _quoted(delivery) <= forgotten and len(delivery.articles) < MAX_LISTED:
        row.filter(status__in=(Status.PENDING, Status.FAILED)).delete()
    leave_out(delivery, forgotten)
    row.update(subject=delivery.subject, body=delivery.body, articles=delivery.articles)
