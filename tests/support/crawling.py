"""The crawler inside the test's process, up to the outbox: real HTTP, workers and state, and no engine."""

import asyncio
import socket
import time
from contextlib import ExitStack, closing
from datetime import timedelta

import pytest

from crawler.fetch.fetcher import Fetcher
from crawler.fetch.pace import Pace
from crawler.fetch.runtime import running
from crawler.health.assessment import assess
from crawler.options import CrawlOptions, WatchOptions
from crawler.outbox import Outbox
from crawler.portal import Portal
from crawler.rendering.renderer import Renderer
from crawler.session import Tools
from crawler.state.database import open_state
from crawler.sweep.portal_sweep import Tally
from crawler.sweep.spider import SweepSpider
from crawler.workers.extractor import Extractor
from tests.support.portals import serving


class Crawler:
    def __init__(self, database):
        self.database = database

    def sweep(self, *entries, **options):
        """Takes served portals, addresses or Portals, and returns the articles that this sweep sent."""
        self.portals = [
            entry
            if isinstance(entry, Portal)
            else Portal(name=f"p{number}", url=getattr(entry, "url", entry))
            for number, entry in enumerate(entries)
        ]
        self.options = CrawlOptions(
            **{"delay": timedelta(0), "workers": 1, "render_sandbox": False} | options
        )
        self.tallies = {portal.name: Tally(portal.name) for portal in self.portals}
        outbox = Outbox(self.database)
        before = outbox.last_id()
        asyncio.run(self._sweep())
        assert not any("error" in (tally.stopped_by or "") for tally in self.tallies.values())
        self.parcels = [parcel for parcel in outbox.pending(10_000) if parcel.id > before]
        return list({p.article: p.unpack() for p in self.parcels if p.action != "removed"}.values())

    def revisit(self, *entries):
        self.database.execute("UPDATE articles SET revisit_at = 0, hints = 1")
        return self.sweep(*entries)

    def health(self, later=timedelta(0)):
        return assess(self.database, self.portals, self.options, time.time() + later.total_seconds())

    async def _sweep(self):
        async with running(SweepSpider, self.options) as crawler, Extractor(self.options) as extractor:
            fetcher = Fetcher(crawler.engine, Pace(self.database), self.options)
            async with Renderer(fetcher, self.options) as renderer:
                tools = Tools(
                    self.database, fetcher, extractor, self.options, WatchOptions(), renderer=renderer
                )
                await crawler.spider.sweep(self.portals, self.portals, tools, self.tallies)


def titles(things):
    return sorted(thing.title for thing in things)


@pytest.fixture
def crawler(tmp_path, names):
    with closing(open_state(tmp_path)) as database:
        yield Crawler(database)


@pytest.fixture
def serve():
    with ExitStack() as stack:
        yield lambda *args, **options: stack.enter_context(serving(*args, **options))


@pytest.fixture
def portal(serve):
    return serve()


@pytest.fixture
def names(monkeypatch):
    """This process's DNS: a name that the test has not put here does not exist, and nobody is asked."""
    known, resolve = {"localhost": "127.0.0.1"}, socket.getaddrinfo

    def look_up(host, *args, **options):
        if host not in known and not host.startswith("127."):
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return resolve(known.get(host, host), *args, **options)

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    for name in ("http_proxy", "https_proxy", "no_proxy", "all_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    return known
