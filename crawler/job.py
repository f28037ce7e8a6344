"""What the sweep and the watch are both given, and the frame that both run in."""

from __future__ import annotations

import asyncio
import logging
import signal
import sqlite3
import time
from collections.abc import Callable, Coroutine, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import Any

from crawler.courier import Courier
from crawler.health.assessment import assess
from crawler.indexer import Indexer
from crawler.options import CrawlOptions, WatchOptions
from crawler.portal import Portal
from crawler.shard import Shard
from crawler.state.database import Database, open_state
from crawler.state.memory import PortalMemory
from crawler.state.upkeep import prune
from ir.engine import ENGINE_ERRORS
from ir.health import PortalHealth, publish_health, read_health
from ir.writer import ArticleWriter

logger = logging.getLogger(__name__)

_TICK_SECONDS = 0.25


@dataclass(frozen=True)
class Job:
    data_dir: Path
    writer: ArticleWriter
    listed: Callable[[], Sequence[Portal]]  # every enabled portal, as the list stands now
    crawl: CrawlOptions
    watch: WatchOptions
    shard: Shard

    def portals(self) -> list[Portal]:
        return [portal for portal in self.listed() if self.shard.holds(portal)]

    def health(self, database: Database) -> list[PortalHealth]:
        return assess(database, self.portals(), self.crawl, time.time())

    def publish(self, database: Database) -> None:
        publish_health(self.writer.engine, self.health(database), [portal.name for portal in self.listed()])


class Stop:
    """Set by SIGTERM or Ctrl-C. What was fetched is already in the outbox, so stopping is quick."""

    def __init__(self) -> None:
        self.signal: int | None = None

    @contextmanager
    def listening(self) -> Iterator[None]:
        def note(number: int, _: object) -> None:
            self.signal = number

        before = {number: signal.signal(number, note) for number in (signal.SIGINT, signal.SIGTERM)}
        try:
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)


@contextmanager
def state_and_courier(job: Job, pause: timedelta) -> Iterator[tuple[Database, Courier]]:
    with closing(open_state(job.data_dir, verify=True)) as database:
        prune(database, job.crawl.max_age, time.time())
        if job.writer.engine.is_available():
            with suppress(*ENGINE_ERRORS):  # the courier reports it, and checks again
                Indexer(database, job.writer).check_index()
                _recall_portals(job, database)
        courier = Courier(job.data_dir, job.writer, job.publish, pause)
        courier.start()
        try:
            yield database, courier
        finally:
            courier.stop()


async def supervise(
    work: Coroutine[Any, Any, None], database: Database, courier: Courier, should_stop: Callable[[], bool]
) -> bool:
    """Runs the work until it ends (True) or has to stop (False)."""
    task = asyncio.create_task(work)
    try:
        while not task.done():
            if courier.failure:
                raise courier.failure
            database.require_in_place()
            if should_stop():
                return False
            await asyncio.wait([task], timeout=_TICK_SECONDS)
        task.result()
    except ExceptionGroup as group:
        raise group.exceptions[0] from None
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)
    return True


def is_storage_failure(error: Exception) -> bool:
    """A fault of our own disk or database, which no portal is to be blamed for."""
    is_misuse = isinstance(error, sqlite3.IntegrityError | sqlite3.ProgrammingError | sqlite3.DataError)
    return isinstance(error, sqlite3.DatabaseError | OSError) and not is_misuse


def _recall_portals(job: Job, database: Database) -> None:
    """A portal that the engine knows is not new, though the crawl state was lost or is another shard's.

    What it published after its last stored article is news, and must not pass as backfill.
    """
    engine = job.writer.engine
    memories = {portal.name: PortalMemory(database, portal.url) for portal in job.portals()}
    unknown = {name for name, memory in memories.items() if memory.portal().terms is None}
    # A portal that was only imported has no health report, and its first sweep is still to come.
    names = [report.portal for report in read_health(engine) if report.portal in unknown] if unknown else []
    if not names:
        return
    latest = {
        "terms": {"field": "portal", "size": len(names)},
        "aggs": {"at": {"max": {"field": "@timestamp"}}},
    }
    body = {"size": 0, "query": {"terms": {"portal": names}}, "aggs": {"portals": latest}}
    for bucket in engine.client.search(index=engine.alias("articles"), body=body)["aggregations"]["portals"][
        "buckets"
    ]:
        memories[bucket["key"]].update_portal(first_seen=min(time.time(), bucket["at"]["value"] / 1000))
