"""The sweep's spider: news-please's recursive crawler, given our link policy and our article test."""

from __future__ import annotations

import asyncio
import logging
from collections import deque
from collections.abc import Mapping, Sequence
from itertools import filterfalse
from typing import Any

from newsplease.crawler.spiders.recursive_crawler import RecursiveCrawler

from crawler.clues import FILE_EXTENSIONS
from crawler.job import is_storage_failure
from crawler.portal import Portal
from crawler.posts.account import is_swept_as_portal
from crawler.posts.services import Services
from crawler.session import PortalSession, Tools
from crawler.state.records import Lead
from crawler.sweep.account_sweep import sweep_account
from crawler.sweep.portal_sweep import Page, PortalSweep, Tally

logger = logging.getLogger(__name__)


class _ParseCrawler:
    """What `RecursiveCrawler.parse` calls, in this order. Its `response` is our `Page`."""

    def content_type(self, response: Page) -> bool:
        return True  # what is not HTML was dropped at its headers

    def recursive_requests(
        self, response: Page, spider: SweepSpider, ignore_regex: None, ignore_file_extensions: str
    ) -> list[Lead]:
        return response.sweep.follow_links(response)

    def pass_to_pipeline_if_article(self, response: Page, source_domain: str, original_url: str) -> None:
        response.sweep.count(response)


class _UrlExtractor:
    """news-please has a spider for each site. Ours serves all, so it has no address of its own."""

    def get_allowed_domain(self, url: str) -> str:
        return url

    get_start_url = get_allowed_domain


class _Helper:
    parse_crawler, url_extractor = _ParseCrawler(), _UrlExtractor()


class _Config:
    def section(self, section: str) -> dict[str, str]:
        return {"ignore_file_extensions": FILE_EXTENSIONS}


class SweepSpider(RecursiveCrawler):  # type: ignore[misc]
    """Serves all portals at once. Each has a frontier of its own in the crawl state, in place of
    Scrapy's scheduler, because what to fetch next depends on what the last page turned out to be.
    """

    name = "sweep"

    def __init__(self, **arguments: Any) -> None:
        super().__init__(_Helper(), url="", config=_Config(), ignore_regex=None, **arguments)
        self.start_urls: list[str] = []

    async def sweep(
        self, portals: Sequence[Portal], listed: Sequence[Portal], tools: Tools, tallies: Mapping[str, Tally]
    ) -> None:
        waiting = deque(filter(is_swept_as_portal, portals))

        async def take_turns() -> None:
            while waiting:
                portal = waiting.popleft()
                await self._sweep_portal(portal, listed, tools, tallies[portal.name], services)

        async with Services(tools.crawl) as services, asyncio.TaskGroup() as group:
            for _ in range(min(len(waiting), tools.crawl.parallel_portals)):
                group.create_task(take_turns())
            # Accounts take none of the portals' turns, which a service that hangs would use up.
            for account in filterfalse(is_swept_as_portal, portals):
                group.create_task(self._sweep_portal(account, listed, tools, tallies[account.name], services))

    async def _sweep_portal(
        self, portal: Portal, listed: Sequence[Portal], tools: Tools, tally: Tally, services: Services
    ) -> None:
        try:
            session = PortalSession(portal, tools, listed)
            if is_swept_as_portal(portal):
                await PortalSweep(session, tally, self._parse_page).run()
            else:
                await sweep_account(session, listed, services, tally)
        except Exception as error:
            if is_storage_failure(error):
                raise
            logger.exception("the sweep of %s broke off", portal.name, extra={"portal": portal.name})
            tally.stopped_by = "an error (see the log)"
        tally.is_done = True

    def _parse_page(self, page: Page) -> None:
        deque(self.parse(page), maxlen=0)
