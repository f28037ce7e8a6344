"""Which of a page's requests are made, and on what terms."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Mapping
from dataclasses import dataclass, replace

from crawler.fetch.errors import FetchError
from crawler.fetch.fetcher import Fetcher
from crawler.site import Query, Reply, Site, host_key
from ir.urls import is_web_url

MAX_REQUESTS = 60  # for one page, not counting the scripts that are at hand
_MAX_PAGE_BYTES = 40 * 2**20
_MAX_BODY_BYTES = 64 * 1024  # enough for a query
_MAX_KEPT_BYTES = 24 * 2**20
# A script is reused for a tenth of the time that it has been seen unchanged, within these bounds.
_MIN_KEPT_SECONDS, _MAX_KEPT_SECONDS = 60, 15 * 60
# We say who we are, keep no cookies, and leave the connection to the HTTP client.
_OUR_HEADERS = (
    *("user-agent", "sec-", "cookie", "proxy-", "host", "connection", "keep-alive", "upgrade", "expect"),
    *("content-length", "content-encoding", "transfer-encoding", "accept-", "if-", "range"),
)


@dataclass(frozen=True)
class _Kept:
    reply: Reply
    since: float
    until: float


class ScriptCache:
    """Without it, every page would fetch the portal's whole program again, at a request a second."""

    def __init__(self) -> None:
        self._kept: dict[tuple[str, str], _Kept] = {}

    def fresh(self, portal: str, url: str) -> Reply | None:
        kept = self._kept.get((portal, url))
        return kept.reply if kept and time.monotonic() < kept.until else None

    async def fetch(self, fetcher: Fetcher, site: Site, url: str) -> Reply:
        kept = self._kept.get((site.name, url))
        reply = await fetcher.get(site, url, kept.reply.validators if kept else None, pages_only=False)
        now = since = time.monotonic()
        if kept and (reply.is_unchanged or reply.body == kept.reply.body):
            reply, since = kept.reply, kept.since
        lifetime = min(max((now - since) / 10, _MIN_KEPT_SECONDS), _MAX_KEPT_SECONDS)
        self._kept.pop((site.name, url), None)
        self._kept[site.name, url] = _Kept(reply, since, now + lifetime)
        while sum(len(kept.reply.body) for kept in self._kept.values()) > _MAX_KEPT_BYTES:
            del self._kept[next(iter(self._kept))]
        return reply


class Supply:
    """Answers one page's requests for scripts and data.

    It gets only what it asks of the portal's own hosts, and only by GET, unless it is `wide`. Other hosts
    and POSTs are mostly advertising and audience counters, so they are for a page that is empty without them.
    """

    def __init__(self, fetcher: Fetcher, scripts: ScriptCache, site: Site, page_url: str, wide: bool) -> None:
        """`site.allows` tells the portal's own hosts, and what of them is not excluded."""
        self._fetcher, self._scripts, self._wide = fetcher, scripts, wide
        self._site, self._host = site, host_key(page_url)
        self._asked: dict[tuple[str, bytes | None], asyncio.Task[Reply | None]] = {}
        self._turn = asyncio.Lock()
        self._requests = self._bytes = 0
        self.has_withheld = False  # something that a wide one would have given
        self.is_exhausted = False
        self.failures: dict[str, FetchError] = {}  # by address

    @property
    def is_busy(self) -> bool:
        return self._turn.locked()

    async def get(
        self, url: str, is_script: bool, method: str, headers: Mapping[str, str], body: bytes | None
    ) -> Reply | None:
        """None when it is refused or fails. A repeated request gets the first one's answer."""
        if method not in ("GET", "POST") or len(body or b"") > _MAX_BODY_BYTES or not is_web_url(url):
            return None
        if not self._wide and (method == "POST" or not self._is_own(url)):
            self.has_withheld = True
            return None
        if is_script and (kept := self._scripts.fresh(self._site.name, url)):
            return kept
        if (url, body) not in self._asked:
            if self._requests >= MAX_REQUESTS:
                self.is_exhausted = True
                return None
            self._requests += 1
            sent = tuple(pair for pair in headers.items() if not pair[0].lower().startswith(_OUR_HEADERS))
            query = None if is_script else Query(sent, (body or b"") if method == "POST" else None)
            self._asked[url, body] = asyncio.create_task(self._fetch(url, query))
        await asyncio.wait([task := self._asked[url, body]])
        return None if task.cancelled() else task.result()

    def close(self) -> None:
        self._requests = MAX_REQUESTS
        for task in self._asked.values():
            task.cancel()

    async def _fetch(self, url: str, query: Query | None) -> Reply | None:
        async with self._turn:
            if self._bytes > _MAX_PAGE_BYTES:
                self.is_exhausted = True
                return None
            try:
                if query:
                    reply = await self._fetcher.ask(self._site_for(url), url, query)
                else:
                    reply = await self._scripts.fetch(self._fetcher, self._site_for(url), url)
            except FetchError as error:
                self.has_withheld |= error.cause == "moved" and not self._wide
                self.failures[url] = error
                return None
            self._bytes += len(reply.body)
            return reply

    def _is_own(self, url: str) -> bool:
        host = host_key(url)
        return host == self._host or host.endswith(f".{self._host}") or self._site.allows(url)

    def _site_for(self, url: str) -> Site:
        """That a portal may be at a private address, or go unverified, holds for its listed hosts alone."""
        if self._site.allows(url) or host_key(url) == self._host:
            return self._site

        def allows(target: str) -> bool:
            return host_key(target) != self._host and (self._wide or self._is_own(target))

        named = self._site.named_hosts if self._is_own(url) else frozenset()
        return replace(self._site, allows=allows, named_hosts=named, verify_tls=True)
