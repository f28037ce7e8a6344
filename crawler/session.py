"""One portal, with the means to fetch it, to read it and to remember it."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from importlib.metadata import version

from crawler.fetch.errors import FetchError
from crawler.fetch.fetcher import Fetcher
from crawler.options import CrawlOptions, WatchOptions
from crawler.outbox import Outbox
from crawler.portal import Portal
from crawler.rendering.renderer import Renderer
from crawler.scope import Scope, Terms, sites_of
from crawler.site import Reply, Validators, key_of
from crawler.state.database import Database
from crawler.state.habits import Habits
from crawler.state.memory import PortalMemory
from crawler.state.records import Clock, mark
from crawler.workers.extractor import Extractor

# The watch may take this long to find out that a quiet portal fails too.
_TOGETHER_SECONDS = 15 * 60


@dataclass(frozen=True)
class Tools:
    database: Database
    fetcher: Fetcher
    extractor: Extractor
    crawl: CrawlOptions
    watch: WatchOptions
    clock: Clock = time.time
    renderer: Renderer | None = None  # without one, no page is examined for its scripts


class PortalSession:
    def __init__(
        self, portal: Portal, tools: Tools, listed: Sequence[Portal] = (), terms: Terms | None = None
    ) -> None:
        """With `terms`, it serves an analyst's request: every page within them is read, and none sampled."""
        self.portal, self.tools, self.is_saving = portal, tools, terms is not None
        self.scope = terms.scope if terms else Scope.of(portal, listed)
        self.page_site, self.source_site = (terms.site, terms.site) if terms else sites_of(portal, self.scope)
        self.memory = PortalMemory(tools.database, portal.url, tools.clock)
        self.outbox = Outbox(tools.database, tools.clock)
        self.reader = f"{_release()}:{mark(sorted(portal.selectors.items()), str(portal.timezone)):x}"
        self.home = self.memory.portal().home or portal.url
        self._accept_terms()
        self.habits = Habits(self.memory)
        # By key, the few pages that a source says were last changed at exactly midnight UTC.
        self.midnights: dict[str, datetime] = {}

    @property
    def requests(self) -> int:
        return self.tools.fetcher.requests[self.portal.name]

    @property
    def cutoff(self) -> datetime:
        """What was published before this is not collected."""
        return datetime.fromtimestamp(self.memory.now(), UTC) - self.tools.crawl.max_age

    async def get_page(self, url: str, validators: Validators | None = None) -> Reply:
        return await self.tools.fetcher.get(self.page_site, url, validators)

    async def get_source(self, url: str, validators: Validators | None = None) -> Reply:
        """A feed, a sitemap or a service's reply, under the same pace, robots.txt and guards as a page."""
        return await self.tools.fetcher.get(self.source_site, url, validators, pages_only=False)

    def at_home(self, url: str) -> str:
        return self.scope.at_home(url, self.home)

    def is_front(self, key: str) -> bool:
        return key in (self.memory.key, key_of(self.home))

    def note_answer(self) -> None:
        if since := self.memory.portal().failing_since:
            # Portals that failed together mostly come back together, and should not wait out their back-off.
            self.memory.hurry_failing_sources(since - _TOGETHER_SECONDS)
        self.memory.update_portal(
            answered_at=self.memory.now(), failing_since=None, failures=0, cause=None, detail=None
        )

    def note_failure(self, error: FetchError) -> None:
        record = self.memory.portal()
        self.memory.update_portal(
            failing_since=record.failing_since or self.memory.now(),
            failures=record.failures + 1,
            cause=error.cause,
            detail=error.detail,
        )

    def _accept_terms(self) -> None:
        """An admin who mends a portal's entry expects what was passed over to be looked at again."""
        portal = self.portal
        terms = f"{mark(self.scope, portal.feeds, self.tools.crawl.max_age, self.reader):x}"
        terms += "" if portal.render is None else f":{portal.render}"
        record = self.memory.portal()
        with self.tools.database.transaction():
            if record.terms not in (None, terms):
                self.memory.reconsider()
                self.memory.reread_since(self.cutoff.timestamp(), self.reader)
            self.memory.update_portal(terms=terms, listed_at=self.memory.now())


@cache
def _release() -> str:
    return version("atalaia")
