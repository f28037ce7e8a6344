"""Newly indexed articles against every alert."""

from __future__ import annotations

import logging
from dataclasses import replace
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet

from dashboards.desk.alerts.arrivals import Arrivals, Arrived
from dashboards.desk.alerts.models import Alert, Notice, Progress, SeenArticle
from dashboards.desk.criteria import Criteria
from dashboards.desk.periods import CriteriaError, Period
from dashboards.desk.runtime import current
from ir.engine import Engine
from ir.search.errors import QueryError
from ir.search.execution import run_searches
from ir.search.query import build_query
from ir.search.request import SearchRequest

logger = logging.getLogger(__name__)

# The engine keeps instants to the millisecond.
_PRECISION = timedelta(milliseconds=1)


def running_alerts() -> QuerySet[Alert]:
    return Alert.objects.filter(is_active=True, search__owner__is_active=True).select_related("search")


def watched(criteria: Criteria) -> Criteria:
    """The words and filters alone. A period would hide an article that is found late."""
    return replace(criteria.without_feedback(), period=Period())


def alert_request(criteria: Criteria, now: datetime) -> SearchRequest:
    return watched(criteria).request(now)


def match_arrivals(arrivals: Arrivals, now: datetime) -> None:
    """Turns matches into notices. An article is marked as seen together with its notices, or not at all."""
    previous = Progress.last()
    starts = [previous] if previous else running_alerts().values_list("active_since", flat=True)
    since = min([now, *starts]) - current().alerts.overlap
    for batch in arrivals.unseen(since):
        found = [
            (alert, arrived)
            for alert in running_alerts()
            for arrived in _matches(arrivals.engine, alert, _news_to(alert, batch, previous), now)
        ]
        with transaction.atomic():
            existing = set(Alert.objects.values_list("pk", flat=True))
            notices = [
                Notice(alert=alert, story_id=arrived.story_id, article_id=arrived.id, found_at=now)
                for alert, arrived in found
                if alert.pk in existing
            ]
            Notice.objects.bulk_create(notices, ignore_conflicts=True)
            seen = [SeenArticle(key=arrived.key, indexed_at=arrived.indexed_at) for arrived in batch]
            SeenArticle.objects.bulk_create(seen, ignore_conflicts=True)
    Progress.objects.update_or_create(pk=1, defaults={"matched_at": now})


def _news_to(alert: Alert, batch: list[Arrived], previous: datetime | None) -> list[Arrived]:
    if previous and alert.active_since <= previous:
        return batch  # unseen at the last round, so it came after the alert whatever its crawler's clock says
    return [arrived for arrived in batch if arrived.indexed_at > alert.active_since - _PRECISION]


def _matches(engine: Engine, alert: Alert, batch: list[Arrived], now: datetime) -> list[Arrived]:
    """Originals come first, so that they and not their copies stand for a story."""
    if not batch:
        return []
    by_id = {arrived.id: arrived for arrived in batch}
    try:
        request = replace(alert_request(alert.search.criteria, now), ids=tuple(by_id))
        body = {
            "query": build_query(request, now, zone=current().search.zone, ranked=False),
            "size": len(batch),
            "sort": [{"@timestamp": "asc"}, {"id": "asc"}],
            "stored_fields": "_none_",
            "docvalue_fields": ["copy_of"],
        }
        hits = run_searches(engine, ["articles"], [body])[0]["hits"]["hits"]
    except (QueryError, CriteriaError) as error:
        _note_problem(alert, error.portuguese)
        return []
    _note_problem(alert, "")
    return [by_id[hit["sort"][1]] for hit in sorted(hits, key=lambda hit: "copy_of" in hit.get("fields", {}))]


def _note_problem(alert: Alert, problem: str) -> None:
    if alert.problem != problem:
        Alert.objects.filter(pk=alert.pk).update(problem=problem)
        if problem:
            logger.warning("an alert's search cannot be run", extra={"alert": alert.pk, "problem": problem})
