"""The watch of all portals, until it is stopped."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Sequence
from contextlib import ExitStack
from datetime import timedelta

from filelock import FileLock, Timeout

from crawler.fetch.runtime import open_fetcher
from crawler.health.outage import cut_off_hosts
from crawler.job import Job, Stop, is_storage_failure, state_and_courier, supervise
from crawler.portal import Portal
from crawler.posts.account import Account, is_swept_as_portal
from crawler.posts.services import Services
from crawler.rendering.renderer import Renderer
from crawler.scope import Scope
from crawler.session import PortalSession, Tools
from crawler.site import host_key
from crawler.state.database import Database, is_damage
from crawler.state.memory import PortalMemory
from crawler.state.upkeep import prune
from crawler.watch.budget import fit_scale
from crawler.watch.portal_watch import Outlook, PortalWatch
from crawler.workers.extractor import Extractor
from ir.errors import AtalaiaError

logger = logging.getLogger(__name__)

_DELIVERY_PAUSE = timedelta(seconds=0.5)
_LAST_DELIVERY_SECONDS = 3
_DISK_RETRY_SECONDS = 10
_ERROR_PAUSE_SECONDS = 60
_REFIT_SECONDS_PER_PORTAL = 0.04
_PRUNE_SECONDS = 6 * 3600


def run_watch(job: Job) -> None:
    lock, stop = FileLock(job.data_dir / f"{job.shard.lock_name('watch')}.lock"), Stop()
    try:
        lock.acquire(timeout=_LAST_DELIVERY_SECONDS)
    except Timeout as error:
        raise AtalaiaError(f"a watch is already running on {job.data_dir}") from error
    with ExitStack() as stack, stop.listening():
        stack.callback(lock.release)
        while stop.signal is None:
            try:
                _attempt(job, stop)
            except Exception as error:
                if not is_storage_failure(error):
                    raise
                # Opening a damaged state again sets it aside. A full disk has to be waited out.
                pause = 1 if is_damage(error) else _DISK_RETRY_SECONDS
                logger.error("cannot use the crawl state (%s); trying again in %d s", error, pause)
                resume_at = time.monotonic() + pause
                while stop.signal is None and time.monotonic() < resume_at:
                    time.sleep(0.2)


def _attempt(job: Job, stop: Stop) -> None:
    with state_and_courier(job, _DELIVERY_PAUSE) as (database, courier):
        asyncio.run(supervise(_watch(job, database), database, courier, lambda: stop.signal is not None))
        deadline = time.monotonic() + _LAST_DELIVERY_SECONDS
        courier.drain(database, timedelta(0), lambda: time.monotonic() > deadline)


async def _watch(job: Job, database: Database) -> None:
    async with (
        open_fetcher(database, job.crawl, urgent=True) as fetcher,
        Extractor(job.crawl) as extractor,
        Services(job.crawl) as services,
        Renderer(fetcher, job.crawl) as renderer,
        asyncio.TaskGroup() as group,
    ):
        tools = Tools(database, fetcher, extractor, job.crawl, job.watch, renderer=renderer)
        await _Watch(job, tools, services, group).run()


class _Watch:
    def __init__(self, job: Job, tools: Tools, services: Services, group: asyncio.TaskGroup) -> None:
        self._job, self._tools, self._services, self._group = job, tools, services, group
        self._outlook = Outlook()
        self._listed: Sequence[Portal] | None = None
        self._tasks: dict[str, tuple[Portal, Scope, asyncio.Task[None]]] = {}
        self._watches: dict[str, PortalWatch] = {}

    async def run(self) -> None:
        pruned_at, fitted_at = time.monotonic(), 0.0
        while True:
            if (listed := self._job.listed()) != self._listed:
                self._follow(listed)
                fitted_at = 0
            await asyncio.sleep(1)
            if (
                self._outlook.is_outdated
                and time.monotonic() - fitted_at > len(listed) * _REFIT_SECONDS_PER_PORTAL
            ):
                self._refit()
                fitted_at = time.monotonic()
            if time.monotonic() - pruned_at > _PRUNE_SECONDS:
                for portal, *_ in self._tasks.values():
                    PortalMemory(self._tools.database, portal.url).update_portal(listed_at=time.time())
                prune(self._tools.database, self._job.crawl.max_age, time.time())
                pruned_at = time.monotonic()

    def _follow(self, listed: Sequence[Portal]) -> None:
        """Only the portals whose entry changed are started anew. Accounts are, as they link to any."""
        self._listed, self._outlook.is_outdated = listed, True
        wanted = {p.name: (p, Scope.of(p, listed)) for p in listed if self._job.shard.holds(p)}
        for name, (portal, scope, task) in list(self._tasks.items()):
            if wanted.get(name) != (portal, scope) or not is_swept_as_portal(portal):
                task.cancel()
                del self._tasks[name]
                self._watches.pop(name, None)
        for name, (portal, scope) in wanted.items():
            if name not in self._tasks:
                self._tasks[name] = (
                    portal,
                    scope,
                    self._group.create_task(self._keep_watching(portal, listed)),
                )
        logger.info("watching %d portals", len(wanted))

    async def _keep_watching(self, portal: Portal, listed: Sequence[Portal]) -> None:
        while True:
            try:
                session = PortalSession(portal, self._tools, listed)
                if is_swept_as_portal(portal):
                    self._watches[portal.name] = PortalWatch(session, self._outlook)
                    await self._watches[portal.name].run()
                else:
                    await Account(session, listed, self._services).watch()
            except Exception as error:
                if is_storage_failure(error):
                    raise
                logger.exception("the watch of %s broke off, and starts again in a minute", portal.name)
                await asyncio.sleep(_ERROR_PAUSE_SECONDS)

    def _refit(self) -> None:
        demands = [demand for watch in self._watches.values() for demand in watch.demands.values()]
        self._outlook.scale = fit_scale(demands, self._job.watch.polls_per_minute * len(self._watches) / 60)
        urls = [portal.url for portal, *_ in self._tasks.values()]
        records = {host_key(url): PortalMemory(self._tools.database, url).portal() for url in urls}
        self._outlook.is_cut_off, self._outlook.is_outdated = bool(cut_off_hosts(records)), False
