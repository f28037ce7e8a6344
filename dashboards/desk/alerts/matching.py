"""Newly indexed articles against every alert."""

from __future__ import annotations

import json
import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet

from dashboards.desk.alerts.arrivals import Arrivals, Arrived
from dashboards.desk.alerts.models import Alert, Notice, Progress, SeenArticle
from dashboards.desk.alerts.sifting import sift
from dashboards.desk.alerts.stories import Story, already_told, stories_of
from dashboards.desk.criteria import Criteria
from dashboards.desk.periods import CriteriaError, Period
from dashboards.desk.renamed_portals import follow_renames
from dashboards.desk.runtime import current
from ir.article import Document
from ir.engine import Engine
from ir.search.errors import QueryError
from ir.search.query import build_query
from ir.search.request import SearchRequest
from ir.search.unknown_names import unreadable_values

logger = logging.getLogger(__name__)

# The engine keeps instants to the millisecond.
_PRECISION = timedelta(milliseconds=1)
# For this long, a report is matched again while its story's other articles lack the facts that it brought.
_SETTLING = timedelta(minutes=1)
_TOO_COMPLEX = QueryError("too_complex").portuguese


def running_alerts() -> QuerySet[Alert]:
    return Alert.objects.filter(is_active=True, search__owner__is_active=True).select_related("search")


def watched(criteria: Criteria) -> Criteria:
    """The words and filters alone. A period would hide an article that is found late."""
    return replace(criteria.without_feedback(), period=Period())


def alert_request(criteria: Criteria, now: datetime) -> SearchRequest:
    return watched(criteria).request(now)


def alert_query(query_string: str, now: datetime) -> tuple[Document | None, str]:
    """The query, if one can be made, and what is wrong with it. One that names a lost region still runs."""
    try:
        request = alert_request(Criteria.parse(query_string), now)
        query = build_query(request, now, zone=current().search.zone, ranked=False)
        return query, " ".join(name.portuguese for name in unreadable_values(request))
    except (QueryError, CriteriaError) as error:
        return None, error.portuguese


def match_arrivals(arrivals: Arrivals, now: datetime) -> None:
    """Turns matches into notices. An article is marked as seen together with its notices, or not at all."""
    previous = Progress.last()
    starts = [previous] if previous else running_alerts().values_list("active_since", flat=True)
    since = min([now, *starts]) - current().alerts.overlap
    for batch in arrivals.unseen(since):
        follow_renames(arrivals.engine)  # the batch may already bear a portal's new name
        news = {alert: ids for alert in running_alerts() if (ids := _news_to(alert, batch, previous, now))}
        stories = stories_of(arrivals.engine, [arrived.id for arrived in batch]) if news else {}
        notices = _notices(arrivals.engine, news, stories, now) if stories else []
        seen = [
            SeenArticle(key=arrived.key, indexed_at=arrived.indexed_at)
            for arrived in batch
            if not _is_settling(arrived, stories.get(arrived.id), now)
        ]
        with transaction.atomic():
            existing = set(Alert.objects.values_list("pk", flat=True))
            Notice.objects.bulk_create([n for n in notices if n.alert.pk in existing], ignore_conflicts=True)
            SeenArticle.objects.bulk_create(seen, ignore_conflicts=True)
    Progress.objects.update_or_create(pk=1, defaults={"matched_at": now})


def _is_settling(arrived: Arrived, story: Story | None, now: datetime) -> bool:
    return story is not None and not story.is_settled and abs(now - arrived.indexed_at) < _SETTLING


def _news_to(alert: Alert, batch: list[Arrived], previous: datetime | None, now: datetime) -> set[str]:
    # Unseen at the last round, an article came after the alert whatever its crawler's clock says. That does
    # not hold when our own clock has been set back: while it was ahead, what had been seen was cleared.
    if previous and alert.active_since <= previous <= now:
        return {arrived.id for arrived in batch}
    return {arrived.id for arrived in batch if arrived.indexed_at > alert.active_since - _PRECISION}


def _notices(
    engine: Engine, news: Mapping[Alert, set[str]], stories: Mapping[str, Story], now: datetime
) -> list[Notice]:
    """`news` has the arrived articles that are new to each alert, and `stories` the story of each."""
    told = already_told(Notice.objects.all(), stories.values())
    notices = []
    for alert, matched in _matches(engine, list(news), stories, now):
        wanted = matched & news[alert]
        for story in dict.fromkeys(story for key, story in stories.items() if key in wanted):
            if (alert.pk, story) not in told:
                first = next(key for key in story.articles if key in wanted)
                notices.append(Notice(alert=alert, story_id=story.id, article_id=first, found_at=now))
    return notices


def _matches(
    engine: Engine, alerts: Sequence[Alert], stories: Mapping[str, Story], now: datetime
) -> Iterator[tuple[Alert, set[str]]]:
    queries, problems = {}, {}
    for alert in alerts:
        query, problems[alert] = alert_query(alert.search.query_string, now)
        if query:
            queries[alert] = query
    # A report can change its story's facts, and so make an earlier report match a query on them.
    on_facts = {alert for alert, query in queries.items() if '"incident.' in json.dumps(query)}
    ids = list({key for story in stories.values() for key in story.articles} if on_facts else stories)
    # One that the engine refused goes alone, or it would have to be picked out again at every arrival.
    refused = [[alert] for alert in queries if alert.problem == _TOO_COMPLEX]
    for group in [[alert for alert in queries if alert.problem != _TOO_COMPLEX], *refused]:
        for alert, found in zip(group, sift(engine, [queries[a] for a in group], ids), strict=True):
            if isinstance(found, QueryError):
                problems[alert] = found.portuguese
            elif found and alert in on_facts:
                yield alert, {key for key, story in stories.items() if not found.isdisjoint(story.articles)}
            elif found:
                yield alert, found
    for alert, problem in problems.items():
        _note_problem(alert, problem)


def _note_problem(alert: Alert, problem: str) -> None:
    if alert.problem != problem:
        Alert.objects.filter(pk=alert.pk).update(problem=problem)
        if problem:
            logger.warning("an alert's search cannot be run", extra={"alert": alert.pk, "problem": problem})
