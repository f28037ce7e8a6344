"""Notices become messages: one each at once, one for a burst, or one a day."""

from __future__ import annotations

from datetime import datetime

from django.db import transaction

from dashboards.desk.alerts.matching import running_alerts
from dashboards.desk.alerts.messages import MAX_LISTED, Message, list_message, story_message
from dashboards.desk.alerts.models import Alert, Delivery, Frequency
from dashboards.desk.runtime import current
from ir.engine import Engine
from ir.search.lookup import get_articles


def queue_messages(engine: Engine, now: datetime) -> None:
    for alert in running_alerts().filter(frequency=Frequency.IMMEDIATE, notices__is_queued=False).distinct():
        _queue(engine, alert, now)
    for alert in running_alerts().filter(frequency=Frequency.DAILY):
        if alert.next_digest_at <= now:
            _queue(engine, alert, now)


def _queue(engine: Engine, alert: Alert, now: datetime) -> None:
    channels = list(alert.channels.filter(is_active=True))
    if not channels:
        return  # the notices wait until it has one
    waiting = alert.notices.filter(is_queued=False)
    notices = list(waiting.order_by("pk").values_list("pk", "article_id"))
    messages = _messages(engine, alert, [article_id for _, article_id in notices])
    with transaction.atomic():
        if notices and not waiting.filter(pk__lte=notices[-1][0]).update(is_queued=True):
            return  # the alert was deleted meanwhile
        Delivery.objects.bulk_create(m.delivery(channel, alert) for m in messages for channel in channels)
        Alert.objects.filter(pk=alert.pk).update(digested_at=now)


def _messages(engine: Engine, alert: Alert, ids: list[str]) -> list[Message]:
    """An article that has been forgotten since it matched is left out."""
    if not alert.is_daily and len(ids) <= current().alerts.burst:
        return [story_message(alert, article) for article in get_articles(engine, ids)]
    articles = get_articles(engine, ids[:MAX_LISTED])
    total = len(articles) + len(ids[MAX_LISTED:])
    return [list_message(alert, articles, total)] if total else []
