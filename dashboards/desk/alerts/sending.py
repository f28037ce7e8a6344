"""The queue of deliveries: claim, send, record, and try again later."""

from __future__ import annotations

import logging
from datetime import datetime, timedelta
from threading import Event

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from dashboards.desk.alerts import transport
from dashboards.desk.alerts.failures import DeliveryError
from dashboards.desk.alerts.models import Channel, Delivery, Status
from dashboards.desk.runtime import current

logger = logging.getLogger(__name__)

# A claim whose holder died lapses after this.
_CLAIM = timedelta(seconds=3 * transport.SEND_TIMEOUT_SECONDS)
# Between reading the clock and reading the row, another thread may have set its wait.
_SLACK = timedelta(seconds=5)
WAITING = (Status.PENDING, Status.SENDING)


def due_deliveries(now: datetime) -> QuerySet[Delivery]:
    # More time left than the whole wait means that the clock was set back.
    is_due = Q(due_at__lte=now) | Q(due_at__gt=F("wait") + (now + _SLACK))
    is_running = Q(alert=None) | Q(alert__is_active=True, alert__search__owner__is_active=True)
    waiting = Delivery.objects.filter(status__in=WAITING, channel__is_active=True)
    held = waiting.filter(~is_due, holds_channel=True).values("channel_id")
    return waiting.filter(is_due, is_running).exclude(channel_id__in=held)


def release_claims() -> None:
    """At start-up. Whether an interrupted message arrived is unknown, and twice is better than never."""
    Delivery.objects.filter(status=Status.SENDING).update(status=Status.PENDING, due_at=timezone.now())


def drain(channel_id: int, stop: Event) -> None:
    """Sends a channel's due messages, oldest first, until one reaches nobody."""
    while not stop.is_set():
        now = timezone.now()
        due = due_deliveries(now).filter(channel_id=channel_id)
        delivery = due.select_related("channel").order_by("due_at", "pk").first()
        if delivery is None or delivery.channel is None:
            return
        row = Delivery.objects.filter(pk=delivery.pk)
        claim = {"status": Status.SENDING, "due_at": now + _CLAIM, "wait": _CLAIM, "holds_channel": False}
        if not row.filter(attempts=delivery.attempts).update(attempts=F("attempts") + 1, **claim):
            continue
        if failure := _attempt(delivery.channel, delivery):
            _postpone(delivery, failure)
            if not delivery.reached:
                return
            continue
        now = timezone.now()
        row.update(status=Status.SENT, sent_at=now, error="")
        if delivery.attempts:  # the channel is back, so the others need not sit out their waits
            others = Delivery.objects.filter(channel_id=channel_id, status=Status.PENDING, unanswered=0)
            others.filter(due_at__gt=now).update(due_at=now)


def send_now(channel: Channel, delivery: Delivery) -> bool:
    """For tests sent from the desk: tried once while the user waits, and recorded like the rest."""
    try_once(channel, delivery)
    delivery.save()
    return not delivery.error


def try_once(channel: Channel, delivery: Delivery) -> None:
    """Leaves the outcome in a delivery that is not stored yet."""
    delivery.error, delivery.attempts = str(_attempt(channel, delivery) or ""), 1
    delivery.status = Status.FAILED if delivery.error else Status.SENT
    delivery.sent_at = None if delivery.error else timezone.now()


def send_again(deliveries: QuerySet[Delivery]) -> int:
    """Those that failed, to whoever has yet to get them. Returns how many."""
    now = timezone.now()
    failed = deliveries.filter(status=Status.FAILED)
    return failed.update(status=Status.PENDING, queued_at=now, due_at=now, refused={}, unanswered=0)


def _attempt(channel: Channel, delivery: Delivery) -> DeliveryError | None:
    facts = {"channel": channel.name, "delivery": str(delivery.key), "kind": delivery.kind}
    try:
        transport.send(channel.url, delivery)
    except DeliveryError as error:
        logger.warning("could not deliver to %s: %s", channel.name, error, extra=facts)
        return error
    except Exception as error:  # one of Apprise's many services must not end the others' deliveries
        logger.exception("could not deliver to %s", channel.name, extra=facts)
        return DeliveryError(f"Erro inesperado ({type(error).__name__}); veja o log dos alertas.")
    logger.info("delivered to %s", channel.name, extra=facts)
    return None


def _postpone(delivery: Delivery, failure: DeliveryError) -> None:
    options, now = current().alerts, timezone.now()
    wait = min(options.first_retry * 2 ** min(delivery.attempts, 16), options.longest_retry)
    if failure.is_unanswered:  # each attempt may be one more copy in somebody's inbox
        wait = options.longest_retry * 4 ** min(delivery.unanswered, 8)
    wait = max(wait, failure.retry_after or wait)
    is_over = failure.is_permanent or now - delivery.queued_at > options.give_up_after
    Delivery.objects.filter(pk=delivery.pk).update(
        status=Status.FAILED if is_over else Status.PENDING,
        error=str(failure),
        due_at=now + wait,
        wait=wait,
        holds_channel=failure.retry_after is not None,
        unanswered=delivery.unanswered + failure.is_unanswered,
    )
