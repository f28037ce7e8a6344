"""A short sweep of one portal that stores nothing, to show an admin what would be found."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from posixpath import commonpath
from urllib.parse import urljoin, urlsplit

from crawler import clues
from crawler.discovery.sources import Poll
from crawler.extract.records import Extraction
from crawler.fetch.runtime import open_fetcher
from crawler.health.assessment import assess
from crawler.health.causes import CAUSES
from crawler.intake.reader import PageReader
from crawler.intake.visitor import Visit, Visitor
from crawler.options import CrawlOptions, WatchOptions
from crawler.outbox import Outbox
from crawler.portal import Portal
from crawler.posts.account import is_swept_as_portal
from crawler.posts.services import Services
from crawler.rendering.renderer import Renderer
from crawler.scope import Scope
from crawler.session import PortalSession, Tools
from crawler.site import Reply, host_key, key_of
from crawler.state.database import Database
from crawler.state.records import Lead
from crawler.sweep.account_sweep import sweep_account
from crawler.sweep.portal_sweep import Page, PortalSweep, Tally
from crawler.workers.extractor import Extractor
from ir.article import Article
from ir.health import PortalHealth
from ir.probing import ProbedSource, ProbeReport
from ir.urls import is_web_url

SAMPLES = 3
_TRIED_FOR_COVERAGE = 10
_MAX_REQUESTS = 30
_MAX_TIME = timedelta(seconds=45)
_MAX_TIMEOUT = timedelta(seconds=15)
# An admin is waiting, and the requests are few. Crawl-delay and the portal's own `delay` still hold.
_MAX_DELAY = timedelta(seconds=0.5)


@dataclass(frozen=True)
class Findings:
    health: PortalHealth
    home: str  # where the front page answered
    polls: list[Poll]
    samples: list[Article]
    tally: Tally
    wider: str | None  # where the front page's articles are, when none lies under the probed address

    def report(self, portal: Portal) -> ProbeReport:
        # A usual address that was tried in vain is no news.
        polls = [
            p for p in self.polls if not p.error or p.source.kind == "front" or p.source.url in portal.feeds
        ]
        return ProbeReport(
            health=self.health,
            address="/".join(self.home.split("/", 3)[:3] + portal.url.split("/", 3)[3:]),
            wider=self.wider,
            sources=tuple(_probed(poll, portal) for poll in polls),
            samples=tuple(self.samples),
            passed_over=dict((self.tally.reasons + Counter(too_old=self.tally.results["old"])).most_common()),
        )


async def probe_portal(portal: Portal, options: CrawlOptions) -> Findings:
    tally = Tally(portal.name)

    def parse(page: Page) -> None:
        page.follow_and_count()
        if tally.results["new"] >= SAMPLES and tally.results.total() >= _TRIED_FOR_COVERAGE:
            tally.stopped_by = "enough samples"

    async with _trial(portal, options) as session:
        database, polls = session.tools.database, []
        if is_swept_as_portal(portal):
            await (sweep := PortalSweep(session, tally, parse)).run()
            polls = list(sweep.survey.polls.values())
        else:
            async with Services(options) as services:
                await sweep_account(session, (), services, tally)
        session.memory.update_portal(swept_at=time.time())
        (health,) = assess(database, [portal], options, time.time())
        samples = {parcel.article: parcel.unpack() for parcel in Outbox(database).pending(SAMPLES)}
    wider = None if samples else _wider_address(session.scope, polls)
    return Findings(health, session.home, polls, list(samples.values()), tally, wider)


async def try_address(portal: Portal, url: str, options: CrawlOptions) -> Visit:
    """What a sweep would make of one page, if the front page led to it."""
    async with _trial(portal, options) as session:
        return await Visitor(session).visit(Lead(url=url, key=key_of(url), origin="front", parent=""))


async def read_page(portal: Portal, url: str, options: CrawlOptions) -> tuple[Reply, Extraction | None]:
    """One page as a sweep reads it, whatever its age. Raises FetchError or WorkError."""
    async with _trial(portal, options) as session:
        return await PageReader(session).read(Lead(url=url, key=key_of(url), origin="front", parent=""))


@asynccontextmanager
async def _trial(portal: Portal, options: CrawlOptions) -> AsyncIterator[PortalSession]:
    options = replace(
        options,
        max_pages=_MAX_REQUESTS,
        max_time=_MAX_TIME,
        timeout=min(options.timeout, _MAX_TIMEOUT),
        delay=min(options.delay, _MAX_DELAY),
    )
    with closing(Database(None)) as database:
        async with (
            open_fetcher(database, options) as fetcher,
            Extractor(options) as extractor,
            Renderer(fetcher, options) as renderer,
        ):
            tools = Tools(database, fetcher, extractor, options, WatchOptions(), renderer=renderer)
            yield PortalSession(portal, tools)


def _probed(poll: Poll, portal: Portal) -> ProbedSource:
    source, error = poll.source, poll.error
    return ProbedSource(
        kind=source.kind,
        url=source.url,
        entries=poll.entries or 0,
        newest=datetime.fromtimestamp(source.newest, portal.timezone) if source.newest else None,
        error=str(error) if error else None,
        error_label=CAUSES[error.cause].cause_label.format(detail=error.detail) if error else None,
    )


def _wider_address(scope: Scope, polls: list[Poll]) -> str | None:
    """An address copied from the browser is often that of a landing page, such as /site/capa/."""
    links = [link for poll in polls if poll.page for link in poll.page.links if is_web_url(link.url)]
    articles = [
        link.url
        for link in links
        if host_key(link.url) == scope.host and clues.article_odds(link.url, link.text) >= 0.5
    ]
    if not articles or any(map(scope.contains, articles)):
        return None
    shared = commonpath([f"{scope.path}/", *(urlsplit(url).path or "/" for url in articles)]).rstrip("/")
    return None if shared == scope.path else urljoin(articles[0], f"{shared}/")
