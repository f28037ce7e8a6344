"""Notices become messages: one each at once, one for a burst, or one a day."""

from __future__ import annotations

import uuid
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from django.db import transaction
from django.db.models import Count, Max

from dashboards.desk.alerts.matching import running_alerts
from dashboards.desk.alerts.messages import MAX_LISTED, Message, list_message, story_message
from dashboards.desk.alerts.models import Alert, Delivery, Notice
from dashboards.desk.alerts.pacing import Pace
from dashboards.desk.alerts.stories import Story, already_told, slices, stories_of
from dashboards.desk.runtime import current
from ir.article import Article
from ir.engine import Engine
from ir.search.lookup import get_articles


@dataclass
class _Turn:
    """An alert whose time has come, with its waiting notices sorted."""

    alert: Alert
    news: list[Notice] = field(default_factory=list)
    repeats: list[Notice] = field(default_factory=list)  # of a story that has since joined another of its own
    forgotten: list[Notice] = field(default_factory=list)
    batch: uuid.UUID | None = None  # set when the news go as one message

    @property
    def quoted(self) -> list[str]:
        return [notice.article_id for notice in self.news[: MAX_LISTED if self.batch else None]]


def queue_messages(engine: Engine, now: datetime) -> None:
    """Asks the engine once for all the alerts, however many they are."""
    options, paces = current().alerts, _paces(now)
    due = _due(now, paces)
    stories = stories_of(engine, {notice.article_id for notices in due.values() for notice in notices})
    told = already_told(Notice.objects.filter(is_queued=True), stories.values())
    turns = [_sorted(alert, notices, stories, told) for alert, notices in due.items()]
    for turn in turns:
        if turn.alert.is_daily or not paces[turn.alert.pk].has_room_for(len(turn.news), options):
            turn.batch = uuid.uuid4()
    quoted = list({key for turn in turns for key in turn.quoted})
    articles = {article.id: article for article in get_articles(engine, quoted)}
    for turn in turns:
        _queue(turn, _messages(turn, articles), now)


def _paces(now: datetime) -> dict[int, Pace]:
    paces: dict[int, Pace] = defaultdict(Pace)
    recent = Notice.objects.filter(queued_at__gt=now - current().alerts.burst_window, queued_at__lte=now)
    for row in recent.values("alert_id", "batch").annotate(stories=Count("pk"), at=Max("queued_at")):
        if row["batch"]:
            paces[row["alert_id"]].lists.append(row["at"])
        else:
            paces[row["alert_id"]].singles = row["stories"]
    return paces


def _due(now: datetime, paces: Mapping[int, Pace]) -> dict[Alert, list[Notice]]:
    """The notices of an alert without a channel wait until it has one."""
    options, waiting = current().alerts, Notice.objects.filter(is_queued=False)
    counts = dict(waiting.values_list("alert_id").annotate(Count("pk")))

    def is_due(alert: Alert) -> bool:
        if alert.is_daily:
            return alert.next_digest_at <= now
        count, pace = counts.get(alert.pk, 0), paces[alert.pk]
        return count > 0 and (pace.has_room_for(count, options) or pace.may_list(now, options))

    alerts = running_alerts().filter(channels__is_active=True).distinct()
    return {alert: list(waiting.filter(alert=alert).order_by("pk")) for alert in alerts if is_due(alert)}


def _sorted(
    alert: Alert, notices: Sequence[Notice], stories: Mapping[str, Story], told: set[tuple[int, Story]]
) -> _Turn:
    turn = _Turn(alert)
    for notice in notices:
        story = stories.get(notice.article_id)
        if story is None:
            turn.forgotten.append(notice)
        elif (alert.pk, story) in told:
            turn.repeats.append(notice)
        else:
            turn.news.append(notice)
            told.add((alert.pk, story))
    return turn


def _messages(turn: _Turn, stored: Mapping[str, Article]) -> list[Message]:
    articles = [stored[key] for key in turn.quoted if key in stored]
    if not turn.alert.is_daily and (turn.batch is None or len(turn.news) == 1):
        return [story_message(turn.alert, article) for article in articles]
    total = len(articles) + len(turn.news[MAX_LISTED:])
    return [list_message(turn.alert, articles, total, turn.batch)] if total else []


@transaction.atomic
def _queue(turn: _Turn, messages: Sequence[Message], now: datetime) -> None:
    alert = turn.alert
    channels = list(alert.channels.filter(is_active=True))
    if not channels or not Alert.objects.filter(pk=alert.pk).update(digested_at=now):
        return  # it lost its channels, or was deleted, meanwhile
    for some in slices([notice.pk for notice in turn.news]):
        Notice.objects.filter(pk__in=some).update(is_queued=True, queued_at=now, batch=turn.batch)
    for some in slices([notice.pk for notice in turn.forgotten]):
        Notice.objects.filter(pk__in=some).update(is_queued=True)
    for some in slices([notice.pk for notice in turn.repeats]):
        Notice.objects.filter(pk__in=some).delete()
    Delivery.objects.bulk_create(m.delivery(channel, alert) for m in messages for channel in channels)
