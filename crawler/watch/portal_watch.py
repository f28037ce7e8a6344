"""The watch of one portal: poll what is due, fetch what is new, revisit what is young."""

from __future__ import annotations

import asyncio
import logging
from dataclasses import dataclass, replace
from datetime import timedelta

from crawler.discovery.agenda import Agenda
from crawler.discovery.sources import SourcePoller
from crawler.discovery.survey import Survey
from crawler.fetch.errors import NETWORK_CAUSES
from crawler.intake.visitor import Visit, Visitor
from crawler.rates import estimate, publications_of
from crawler.session import PortalSession
from crawler.state.records import SourceRecord
from crawler.watch.budget import Demand
from crawler.watch.coverage import demands
from ir.urls import url_key

logger = logging.getLogger(__name__)

_MAX_BACKOFF = timedelta(minutes=30)
_SURVEY_EVERY = timedelta(hours=12)
_REPLAN_SECONDS = 120
_NAP_SECONDS = 5
# Sources are judged on this many of the latest articles. Of backfill, only the very newest are
# still on the front page.
_JUDGED_NEWS, _JUDGED_BACKFILL = 20, 6


@dataclass
class Outlook:
    """What the watch as a whole tells each portal's."""

    scale: float | None = None  # see `budget`
    is_cut_off: bool = False
    is_outdated: bool = True


class PortalWatch:
    def __init__(self, session: PortalSession, outlook: Outlook) -> None:
        self._session, self._memory, self._outlook = session, session.memory, outlook
        self._visitor = Visitor(session)
        self._agenda = Agenda(session, urgent=True)
        self._poller = SourcePoller(session, self._visitor.reader, self._agenda)
        self.demands: dict[str, Demand] = {}
        self._hurried: set[str] = set()  # sources to poll as soon as the floor allows
        self._planned_at = 0.0
        self._surveyed_at = 0.0

    async def run(self) -> None:
        while True:
            await asyncio.sleep(await self._step())

    async def _step(self) -> float:
        """Does the most urgent thing, and returns the seconds until there may be another."""
        now = self._memory.now()
        if self._needs_survey(now):
            await self._survey()
        if abs(now - self._planned_at) > _REPLAN_SECONDS:
            self._plan(now)
        source, wait = self._next_poll(now)
        if source and wait <= 0:
            await self._poll(source)
            # One fetch follows each poll, so that a slow host's polls cannot starve its articles.
            await self._fetch_next()
            return 0
        if await self._fetch_next():
            return 0
        self._agenda.reset()
        self._visitor.rest()
        if self._memory.portal().cause not in NETWORK_CAUSES:
            self._agenda.resume()
            if await self._fetch_next():
                return 0
            if record := self._memory.next_revisit(now):
                self._log(record.url, await self._visitor.revisit(record))
                return 0
        return min(wait, _NAP_SECONDS)

    def _needs_survey(self, now: float) -> bool:
        """The sweep looks for sources too, so this is needed only where none has run lately."""
        record = self._memory.portal()
        if now - max(self._surveyed_at, record.swept_at or 0) < _SURVEY_EVERY.total_seconds():
            return False
        return not record.cause or self._memory.source(self._memory.key) is None

    async def _survey(self) -> None:
        front = await Survey(self._session, self._poller).run()
        self._planned_at = 0
        if front.error:
            logger.warning("%s: %s", self._session.portal.name, front.error)
        else:
            self._surveyed_at = self._memory.now()

    def _plan(self, now: float) -> None:
        session, publications = self._session, publications_of(self._memory, now)
        since = self._memory.portal().first_seen - session.tools.crawl.max_age.total_seconds()
        rate = estimate(publications, since, now, session.portal.timezone).at(now)
        articles = self._memory.latest_addresses(_JUDGED_NEWS, backfill=False)
        articles += self._memory.latest_addresses(
            max(0, _JUDGED_BACKFILL - len(articles) // 2), backfill=True
        )
        newest = max((at for publication in publications if (at := publication.at)), default=None)
        self.demands = demands(self._memory.sources(), articles, rate, newest, session.tools.watch)
        self._planned_at, self._outlook.is_outdated = now, True

    def _next_poll(self, now: float) -> tuple[SourceRecord | None, float]:
        scale, sources = self._outlook.scale, self._memory.sources()
        if scale is None:
            return None, 0.5
        waits = []
        for source in sources:
            if source.polled_at is None and source.kind != "listing":
                return source, 0
            if demand := self.demands.get(source.key):
                interval = self._backed_off(demand, scale, source.failures)
                if source.key in self._hurried:
                    interval = demand.floor_seconds
                polled_at = source.polled_at or 0
                waits.append((source, polled_at + interval - now if polled_at <= now + 1 else 0))
        return min(waits, key=lambda pair: pair[1], default=(None, _NAP_SECONDS))

    def _backed_off(self, demand: Demand, scale: float, failures: int) -> float:
        """A failure is looked into soon, then less and less often, but never abandoned."""
        if not failures:
            return demand.interval_seconds(scale)
        longest = max(demand.ceiling_seconds, 0 if self._outlook.is_cut_off else _MAX_BACKOFF.total_seconds())
        return min(longest, demand.floor_seconds * (1 << min(failures - 1, 20)))

    async def _poll(self, source: SourceRecord) -> None:
        session, failures = self._session, source.failures
        self._hurried.discard(source.key)
        was_unread, before = source.polled_at is None, self._memory.portal()
        if source.kind == "front":
            poll = await Survey(session, self._poller).poll_front()
            if poll.error and poll.error.cause != before.cause:
                logger.warning("%s: %s", session.portal.name, poll.error)
            elif before.cause and not poll.error:
                logger.info("%s answers again", session.portal.name)
            await self._visitor.impostors.review(before)
        else:
            poll = await self._poller.poll(source)
            if poll.error is None:
                self._memory.update_portal(answered_at=self._memory.now())
            # Only the front page says whether the portal as a whole is down, or back.
            if (poll.error and not failures and not before.cause) or (failures and not poll.error):
                self._hurried.add(self._memory.key)
        if was_unread or bool(poll.error) != bool(failures):
            self._planned_at = 0
        # If the source relied on most still lacks what this one found, it will be relied on less.
        main = next(iter(self.demands), source.key)
        if main != source.key and any(lead.is_news and not lead.visited_at for lead in poll.queued):
            self._hurried.add(main)

    async def _fetch_next(self) -> bool:
        if (lead := self._agenda.pop()) is None:
            return False
        visit = await self._visitor.visit(replace(lead, url=self._session.at_home(lead.url)))
        self._agenda.report(lead, visit)
        if visit.result == "new":
            self._planned_at = min(self._planned_at, self._memory.now() - _REPLAN_SECONDS + _NAP_SECONDS)
        self._log(lead.url, visit)
        return True

    def _log(self, url: str, visit: Visit) -> None:
        if visit.result in ("new", "updated", "removed"):
            record = self._memory.article_at(url_key(url))
            is_backfill = visit.result == "new" and record is not None and record.backfill
            logger.log(
                logging.DEBUG if is_backfill else logging.INFO,
                "%s: %s article %s",
                self._session.portal.name,
                visit.result,
                url,
            )
