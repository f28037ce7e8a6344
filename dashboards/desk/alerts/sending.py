"""The queue of deliveries: claim, send, record, and try again later."""

from __future__ import annotations

import logging
from datetime import datetime, timedelta
from threading import Event

from django.db.models import F, QuerySet
from django.utils import timezone

from dashboards.desk.alerts import transport
from dashboards.desk.alerts.models import Channel, Delivery, Status
from dashboards.desk.runtime import current

logger = logging.getLogger(__name__)

# A claim whose holder died lapses after this.
_CLAIM = timedelta(seconds=3 * transport.SEND_TIMEOUT_SECONDS)
WAITING = (Status.PENDING, Status.SENDING)


def due_deliveries(now: datetime) -> QuerySet[Delivery]:
    return Delivery.objects.filter(status__in=WAITING, due_at__lte=now, channel__is_active=True)


def release_claims() -> None:
    """At start-up. Whether an interrupted message arrived is unknown, and twice is better than never."""
    Delivery.objects.filter(status=Status.SENDING).update(status=Status.PENDING, due_at=timezone.now())


def drain(channel_id: int, stop: Event) -> None:
    """Sends a channel's due messages, oldest first, until one fails."""
    while not stop.is_set():
        now = timezone.now()
        due = due_deliveries(now).filter(channel_id=channel_id)
        delivery = due.select_related("channel").order_by("due_at", "pk").first()
        if delivery is None or delivery.channel is None:
            return
        claim = {"status": Status.SENDING, "due_at": now + _CLAIM, "attempts": F("attempts") + 1}
        if not Delivery.objects.filter(pk=delivery.pk, attempts=delivery.attempts).update(**claim):
            continue
        if error := _attempt(delivery.channel, delivery):
            _postpone(delivery, error)
            return
        now = timezone.now()
        Delivery.objects.filter(pk=delivery.pk).update(status=Status.SENT, sent_at=now, error="")
        if delivery.attempts:  # the channel is back, so the others need not sit out their waits
            Delivery.objects.filter(channel_id=channel_id, status=Status.PENDING).update(due_at=now)


def send_now(channel: Channel, delivery: Delivery) -> bool:
    """For tests sent from the desk: tried once while the user waits, and recorded like the rest."""
    delivery.error, delivery.attempts = _attempt(channel, delivery), 1
    delivery.status = Status.FAILED if delivery.error else Status.SENT
    delivery.sent_at = None if delivery.error else timezone.now()
    delivery.save()
    return not delivery.error


def _attempt(channel: Channel, delivery: Delivery) -> str:
    """What went wrong, or nothing."""
    facts = {"channel": channel.name, "delivery": str(delivery.key), "kind": delivery.kind}
    try:
        transport.send(channel.url, delivery)
    except transport.DeliveryError as error:
        logger.warning("could not deliver to %s: %s", channel.name, error, extra=facts)
        return str(error)
    except Exception as error:  # one of Apprise's many services must not end the others' deliveries
        logger.exception("could not deliver to %s", channel.name, extra=facts)
        return f"unexpected {type(error).__name__}; see the log"
    logger.info("delivered to %s", channel.name, extra=facts)
    return ""


def _postpone(delivery: Delivery, error: str) -> None:
    options, now = current().alerts, timezone.now()
    wait = min(options.first_retry * 2 ** min(delivery.attempts, 16), options.longest_retry)
    status = Status.FAILED if now - delivery.queued_at > options.give_up_after else Status.PENDING
    Delivery.objects.filter(pk=delivery.pk).update(status=status, error=error, due_at=now + wait)
