"""The alert loop. All that it must remember is in the database, so it may be killed at any moment."""

from __future__ import annotations

import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import datetime, timedelta
from threading import Event

from django.db import close_old_connections, connection
from django.utils import timezone

from dashboards.desk.alerts import sending, trouble
from dashboards.desk.alerts.arrivals import Arrivals
from dashboards.desk.alerts.forgetting import Forgetting
from dashboards.desk.alerts.matching import match_arrivals
from dashboards.desk.alerts.models import Alert, Delivery, Notice, Progress, SeenArticle
from dashboards.desk.alerts.queueing import queue_messages
from dashboards.desk.availability import reach_engine
from dashboards.desk.briefing.daily import queue_briefings
from dashboards.desk.incidents.upkeep import Upkeep
from dashboards.desk.renamed_portals import follow_renames
from dashboards.desk.runtime import current
from ir.disk import diagnose
from ir.engine import ENGINE_ERRORS, Engine
from ir.health import read_health

logger = logging.getLogger(__name__)

_CHANNELS_AT_ONCE = 16
_TIDY_EVERY = timedelta(hours=1)
# When everything starts together, the crawler needs a moment to report.
_START_UP_GRACE = timedelta(minutes=3)
# Each follow-up keeps a story open for another month, so what was told outlasts a short delivery record.
_REMEMBER_TOLD = timedelta(days=400)
# The desk may stamp an alert after a round has read the clock, and an article may come between two rounds.
_CLOCK_SLACK = timedelta(minutes=1)


class AlertLoop:
    def __init__(self, engine: Engine, stop: Event) -> None:
        self._stop = stop
        self._arrivals = Arrivals(engine)
        self._forgetting = Forgetting(engine)
        self._cases = Upkeep(engine)
        self._away_since: datetime | None = None
        self._up_since: datetime | None = None
        self._tidied_at: datetime | None = None
        # Each channel is served by a thread of its own, so that one that hangs delays no other.
        self._senders = ThreadPoolExecutor(_CHANNELS_AT_ONCE, thread_name_prefix="alerts")
        self._busy: dict[int, Future[None]] = {}

    def run(self) -> None:
        sending.release_claims()
        try:
            while not self._stop.is_set():
                self.round(timezone.now())
                self._stop.wait(current().alerts.interval.total_seconds())
        finally:
            self._stop.set()
            self.close()

    def round(self, now: datetime) -> None:
        close_old_connections()
        for step in (self._follow_clock, self._consult_engine, queue_briefings, self._dispatch, self._tidy):
            _guarded(step, now)

    def close(self) -> None:
        """Waits for the messages that are on their way, so that their outcome is recorded."""
        self._senders.shutdown()

    def _follow_clock(self, now: datetime) -> None:
        """What was stamped while the clock was ahead would otherwise keep things waiting until then."""
        for name in ("active_since", "digested_at"):
            if (ahead := Alert.objects.filter(**{f"{name}__gt": now + _CLOCK_SLACK})).exists():
                ahead.update(**{name: now - _CLOCK_SLACK})
        self._away_since, self._up_since, self._tidied_at = (
            instant and min(instant, now) for instant in (self._away_since, self._up_since, self._tidied_at)
        )

    def _consult_engine(self, now: datetime) -> None:
        try:
            engine = reach_engine()
            follow_renames(engine)
            match_arrivals(self._arrivals, now)
            queue_messages(engine, now)
            self._forgetting.catch_up()
            self._cases.round(now)
            reports = read_health(engine)
        except ENGINE_ERRORS as error:
            if self._away_since is None:
                logger.warning(
                    "alerts are waiting for the engine: %s", diagnose(self._arrivals.engine, error)
                )
            self._away_since, self._up_since = self._away_since or now, None
            trouble.report_engine(self._away_since, now)
            return
        self._away_since, self._up_since = None, self._up_since or now
        trouble.report_engine(None, now)
        patience = current().alerts.crawler_stopped_after
        is_settled = now - self._up_since >= min(_START_UP_GRACE, patience)
        if is_settled or all(now - report.checked_at <= patience for report in reports):
            trouble.report_health(reports, now)

    def _dispatch(self, _: datetime) -> None:
        self._busy = {channel: work for channel, work in self._busy.items() if not work.done()}
        due = (
            sending.due_deliveries(timezone.now()).order_by().values_list("channel_id", flat=True).distinct()
        )
        for channel in set(due) - self._busy.keys():
            self._busy[channel] = self._senders.submit(self._serve, channel)

    def _serve(self, channel: int) -> None:
        try:
            _guarded(sending.drain, channel, self._stop)
        finally:
            connection.close()

    def _tidy(self, now: datetime) -> None:
        if self._tidied_at and now - self._tidied_at < _TIDY_EVERY:
            return
        self._tidied_at, options = now, current().alerts
        if matched_at := Progress.last():
            SeenArticle.objects.filter(indexed_at__lt=matched_at - options.overlap - _TIDY_EVERY).delete()
        told = Notice.objects.filter(is_queued=True)
        told.filter(found_at__lt=now - max(options.keep_record, _REMEMBER_TOLD)).delete()
        over = Delivery.objects.exclude(status__in=sending.WAITING)
        over.filter(queued_at__lt=now - options.keep_record).delete()


def _guarded(step: Callable[..., None], *arguments: object) -> None:
    try:
        step(*arguments)
    except Exception:  # a locked or absent database, most likely; nothing was marked as done
        logger.exception("an alert round failed, and will be repeated")
