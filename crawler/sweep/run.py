"""One sweep, from taking its turn to the last article's delivery."""

from __future__ import annotations

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta

from crawler.fetch.fetcher import Fetcher
from crawler.fetch.pace import Pace
from crawler.fetch.runtime import running
from crawler.job import Job, Stop, state_and_courier, supervise
from crawler.outbox import Outbox
from crawler.portal import Portal
from crawler.rendering.renderer import Renderer
from crawler.session import Tools
from crawler.state.database import Database, is_damage
from crawler.sweep.portal_sweep import Tally
from crawler.sweep.spider import SweepSpider
from crawler.sweep.turn import take_turn
from crawler.workers.extractor import Extractor
from ir.engine import ENGINE_ERRORS
from ir.errors import AtalaiaError
from ir.health import PortalHealth

logger = logging.getLogger(__name__)

# Every write ends in a refresh, so articles are gathered for a moment first.
_DELIVERY_PAUSE = timedelta(seconds=2)


@dataclass
class SweepReport:
    """Filled in while the sweep runs, so that its progress can be shown."""

    tallies: dict[str, Tally]
    health: list[PortalHealth] = field(default_factory=list)
    pending: int = 0
    quarantined: int = 0
    trouble: str | None = None  # why articles are pending
    signal: int | None = None
    was_superseded: bool = False

    @classmethod
    def of(cls, portals: Sequence[Portal]) -> SweepReport:
        return cls({portal.name: Tally(portal.name) for portal in portals})


def run_sweep(
    job: Job, portals: Sequence[Portal], report: SweepReport, prepare: Callable[[], object]
) -> None:
    """`prepare` is called once it is this sweep's turn, if the engine is there."""
    stop = Stop()
    with take_turn(job.data_dir, job.shard.lock_name("sweep")) as is_superseded:
        if job.writer.engine.is_available():
            try:
                prepare()
            except ENGINE_ERRORS as error:
                logger.warning("could not bring the indices up to date: %s", error)

        def should_stop() -> bool:
            report.signal, report.was_superseded = stop.signal, is_superseded()
            return report.was_superseded or report.signal is not None

        with stop.listening():
            try:
                _attempt(job, portals, report, should_stop)
            except sqlite3.DatabaseError as error:
                if not is_damage(error):
                    mend = "free some space and sweep again; nothing that was fetched is lost"
                    raise AtalaiaError(
                        f"cannot write the crawl state in {job.data_dir} ({error}); {mend}"
                    ) from error
                _attempt(job, portals, report, should_stop)  # opening it again sets it aside


def _attempt(
    job: Job, portals: Sequence[Portal], report: SweepReport, should_stop: Callable[[], bool]
) -> None:
    with state_and_courier(job, _DELIVERY_PAUSE) as (database, courier):
        asyncio.run(supervise(_crawl(job, database, portals, report), database, courier, should_stop))
        report.pending = courier.drain(database, job.crawl.engine_wait, should_stop)
        report.trouble, report.quarantined = courier.trouble, Outbox(database).backlog().quarantined
        report.health = job.health(database)
        if not report.was_superseded and job.writer.engine.is_available():
            with suppress(*ENGINE_ERRORS):  # it is published again within the minute
                job.publish(database)


async def _crawl(job: Job, database: Database, portals: Sequence[Portal], report: SweepReport) -> None:
    async with (
        running(SweepSpider, job.crawl) as crawler,
        Extractor(job.crawl, job.crawl.workers) as extractor,
    ):
        fetcher = Fetcher(crawler.engine, Pace(database), job.crawl)
        assert isinstance(crawler.spider, SweepSpider)
        async with Renderer(fetcher, job.crawl) as renderer:
            tools = Tools(database, fetcher, extractor, job.crawl, job.watch, renderer=renderer)
            await crawler.spider.sweep(portals, job.listed(), tools, report.tallies)
