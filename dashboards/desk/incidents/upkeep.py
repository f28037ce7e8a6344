"""Keeps reviews in step with incidents that change, merge or leave the archive."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime, timedelta

from dashboards.desk.incidents.following import tell_changes
from dashboards.desk.incidents.models import Review, State, Watermark
from ir.article import Document
from ir.batching import batched
from ir.engine import Engine
from ir.incidents.selection import among, ids_of

# A change is dated before it can be found, and by the clock of the machine that wrote it.
_OVERLAP = timedelta(minutes=5)
_MARK_EVERY = timedelta(minutes=1)
_TIDY_EVERY = timedelta(hours=1)
# An engine that was wiped fills again, and most stories then have the ids that they had.
_KEEP_ORPHANS = timedelta(days=30)
_AT_ONCE = 500
_INHERITED = ("state", "assignee_id", "facts", "facts_key")


@dataclass
class Upkeep:
    """The alert loop's share."""

    engine: Engine
    _tidied_at: datetime | None = None

    def round(self, now: datetime) -> None:
        catch_up(self.engine, now)
        tell_changes(self.engine)
        if self._tidied_at is None or abs(now - self._tidied_at) >= _TIDY_EVERY:
            drop_orphans(self.engine, now)
            self._tidied_at = now


def catch_up(engine: Engine, now: datetime) -> None:
    """Marks the confirmed incidents that changed. One that took another in inherits its review."""
    mark = Watermark.objects.get_or_create(pk=1, defaults={"at": now})[0].at
    recent = {"range": {"date_changed": {"gte": (min(mark, now) - _OVERLAP).isoformat()}}}
    revised = [{"range": {"version": {"gt": 1}}}, {"exists": {"field": "former_ids"}}]
    query = {"bool": {"filter": recent, "should": revised, "minimum_should_match": 1}}
    if Review.objects.exists():
        found = engine.every("incidents", query, ("id", "former_ids", "facts_key"))
        for batch in batched(found, _AT_ONCE):
            _compare(batch)
    if abs(now - mark) >= _MARK_EVERY:
        Watermark.objects.update(at=now)


def _compare(incidents: list[Document]) -> None:
    ids = [key for incident in incidents for key in ids_of(incident)]
    reviews = {key: review for key, review in Review.objects.in_bulk(ids).items() if review.version}
    for incident in incidents:
        own = reviews.get(incident["id"])
        if own and own.inherited_from and own.inherited_from not in incident["former_ids"]:
            _give_back(own)
        elif own:
            if (
                own.state == State.CONFIRMED
                and not own.has_changed
                and own.facts_key != incident["facts_key"]
            ):
                Review.objects.filter(pk=own.pk, version=own.version).update(has_changed=True)
        elif former := next((reviews[key] for key in incident["former_ids"] if key in reviews), None):
            Review.objects.get_or_create(pk=incident["id"])
            kept = {name: getattr(former, name) for name in _INHERITED} | {"inherited_from": former.pk}
            Review.objects.filter(pk=incident["id"], version=0).update(version=1, has_changed=True, **kept)


def _give_back(review: Review) -> None:
    """The merge that brought the review was undone."""
    blank = {name: getattr(Review(), name) for name in (*_INHERITED, "inherited_from", "has_changed")}
    Review.objects.filter(pk=review.pk, version=review.version).update(version=0, **blank)


def drop_orphans(engine: Engine, now: datetime) -> None:
    """Notes and reviews go with their story's last article: at once if it was forgotten, else in time."""
    for ids in batched(list(Review.objects.values_list("pk", flat=True)), _AT_ONCE):
        missing = set(ids)
        for field in ("story_id", "former_story_ids"):
            if missing:
                missing.difference_update(*engine.distinct("articles", field, among(field, [*missing]), 1000))
        reviews = Review.objects.filter(pk__in=ids)
        reviews.exclude(pk__in=missing).exclude(missing_since=None).update(missing_since=None)
        if missing:
            forgotten = [mark["id"] for mark in engine.every("forgotten", among("id", [*missing]), ["id"])]
            reviews.filter(pk__in=forgotten).delete()
            reviews.filter(missing_since__lt=now - _KEEP_ORPHANS).delete()
            reviews.filter(pk__in=missing, missing_since=None).update(missing_since=now)
