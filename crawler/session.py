"""One portal, with the means to fetch it, to read it and to remember it."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache, lru_cache
from importlib.metadata import version

from crawler.discovery.habits import Habits
from crawler.fetch.errors import FetchError
from crawler.fetch.fetcher import Fetcher
from crawler.fetch.site import Reply, Validators
from crawler.options import CrawlOptions, WatchOptions
from crawler.portal import Portal
from crawler.scope import Scope, sites_of
from crawler.state.database import Database
from crawler.state.memory import PortalMemory
from crawler.state.records import mark
from crawler.workers.extractor import Extractor
from ir.urls import url_key


@dataclass(frozen=True)
class Tools:
    database: Database
    fetcher: Fetcher
    extractor: Extractor
    crawl: CrawlOptions
    watch: WatchOptions


class PortalSession:
    def __init__(self, portal: Portal, tools: Tools, listed: Sequence[Portal] = ()) -> None:
        self.portal, self.tools = portal, tools
        self.scope = Scope.of(portal, listed)
        self.page_site, self.source_site = sites_of(portal, self.scope)
        self.memory = PortalMemory(tools.database, portal.url)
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
        return datetime.now(UTC) - self.tools.crawl.max_age

    async def get_page(self, url: str, validators: Validators | None = None) -> Reply:
        return await self.tools.fetcher.get(self.page_site, url, validators)

    def at_home(self, url: str) -> str:
        return self.scope.at_home(url, self.home)

    def is_front(self, key: str) -> bool:
        return key in (self.memory.key, _key_of_home(self.home))

    def note_answer(self) -> None:
        self.memory.update_portal(
            answered_at=time.time(), failing_since=None, failures=0, cause=None, detail=None
        )

    def note_failure(self, error: FetchError) -> None:
        record = self.memory.portal()
        self.memory.update_portal(
            failing_since=record.failing_since or time.time(),
            failures=record.failures + 1,
            cause=error.cause,
            detail=error.detail,
        )

    def _accept_terms(self) -> None:
        """An admin who mends a portal's entry expects what was passed over to be looked at again."""
        portal = self.portal
        terms = f"{mark(self.scope, portal.feeds, self.tools.crawl.max_age, self.reader):x}"
        record = self.memory.portal()
        with self.tools.database.transaction():
            if record.terms not in (None, terms):
                self.memory.reconsider()
                self.memory.reread_since(self.cutoff.timestamp(), self.reader)
            self.memory.update_portal(terms=terms, listed_at=time.time())


_key_of_home = lru_cache(maxsize=1024)(url_key)


@cache
def _release() -> str:
    return version("atalaia")
