"""Fetches an address within the site's limits: robots.txt, the host's pace, redirects and retries."""

from __future__ import annotations

import asyncio
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

from scrapy import Request
from scrapy.core.engine import ExecutionEngine
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response
from w3lib.url import safe_url_string

from crawler.fetch.chains import Chains
from crawler.fetch.cookies import Cookies
from crawler.fetch.errors import FetchError, UnknownIssuerError, status_error
from crawler.fetch.handler import Peek, too_large
from crawler.fetch.pace import Pace, retry_after, until_reset
from crawler.fetch.robots import Robots
from crawler.options import CrawlOptions
from crawler.site import Query, Reply, Site, Validators, host_key
from ir.urls import is_web_url

_REDIRECTS = (301, 302, 303, 307, 308)
_REDIRECTS_WITH_BODY = (307, 308)
_MAX_REDIRECTS = 8
_RETRY_PAUSES = (timedelta(seconds=1), timedelta(seconds=3))
_RATE_LIMIT_RETRIES = 4
_RATE_LIMIT_PAUSE = timedelta(seconds=10)  # when the host does not say for how long
_SLOWDOWN_STEP, _MAX_SLOWDOWN = timedelta(seconds=0.5), timedelta(seconds=10)
SOURCE_SIZE_FACTOR = 5
_MAX_CACHED_ROBOTS = 4096
# After one of these, robots.txt is left alone for half as long as it has been failing, within these bounds.
_COSTLY_CAUSES = ("server_error", "connection", "timeout", "rate_limited")
_MIN_OUTAGE_SECONDS, _MAX_OUTAGE_SECONDS = 10, 5 * 60
# Sent when we hold no copy. It costs nothing, and shows up a server that answers 304 to any condition.
_MATCHING_NOTHING = Validators('"none"', "Thu, 01 Jan 1970 00:00:01 GMT")
_NO_QUERY = Query()


class _Outage(NamedTuple):
    """Of a host's robots.txt."""

    error: FetchError
    since: float
    until: float


class Fetcher:
    def __init__(self, engine: ExecutionEngine, pace: Pace, options: CrawlOptions) -> None:
        self._engine, self._pace, self._options = engine, pace, options
        self._robots: dict[str, Robots] = {}
        self._outages: dict[str, _Outage] = {}
        self._slowdowns: dict[str, timedelta] = {}
        self._always_unchanged: set[str] = set()  # hosts whose 304 means nothing
        self._chains = Chains()
        self.requests: Counter[str] = Counter()  # by Site.name

    async def get(
        self, site: Site, url: str, validators: Validators | None = None, *, pages_only: bool = True
    ) -> Reply:
        """A reply of status 2xx, or 304 if there are validators; anything else raises FetchError.

        With `pages_only`, what is not HTML is dropped at its headers.
        """
        host = host_key(url) if is_web_url(url) else ""
        if host not in self._always_unchanged:
            known = validators if validators and any(validators) else None
            etag, date = known or (Validators() if site.is_service else _MATCHING_NOTHING)
            conditions = {"If-None-Match": etag, "If-Modified-Since": date}
            reply = await self._follow(site, url, conditions, pages_only=pages_only)
            if known or not reply.is_unchanged:
                return reply
            self._always_unchanged.add(host)
        reply = await self._follow(site, url, {"Cache-Control": "no-cache"}, pages_only=pages_only)
        if reply.is_unchanged:
            raise FetchError("server_error", "HTTP 304, 'not modified', in place of the page", reply.status)
        return replace(reply, validators=Validators())  # so that no other process relies on them

    async def ask(self, site: Site, url: str, query: Query) -> Reply:
        """For a page's script. What the query holds is sent to the address's own host alone."""
        return await self._follow(site, url, {}, query=query)

    async def robots(self, site: Site, url: str) -> Robots:
        """The rules of the address's host. Until they have been had, nothing else is fetched from it."""
        origin = _origin(url)
        known, outage = self._robots.get(origin), self._outages.get(origin)
        if known and known.is_current:
            return known
        if outage is None or not outage.since <= self._pace.now() < outage.until:
            try:
                return await self._read_robots(site, origin)
            except FetchError as error:
                if error.cause not in _COSTLY_CAUSES:
                    raise
                now = self._pace.now()
                since = outage.since if outage and outage.since <= now else now
                pause = min(max((now - since) / 2, _MIN_OUTAGE_SECONDS), _MAX_OUTAGE_SECONDS)
                outage = self._outages[origin] = _Outage(error, since, now + pause)
        if known:
            return known
        raise FetchError(outage.error.cause, f"robots.txt: {outage.error.detail}", outage.error.status)

    async def _read_robots(self, site: Site, origin: str) -> Robots:
        # RFC 9309 has redirects followed to any host. The guard against private addresses still holds.
        anywhere = replace(site, allows=lambda _: True)
        try:
            reply = await self._follow(anywhere, f"{origin}/robots.txt", {}, obeys_robots=False)
            robots = Robots.parse(reply.body)
        except FetchError as error:
            if error.is_transient or error.cause == "private_address":
                raise
            robots = Robots.parse(b"")
        if len(self._robots) >= _MAX_CACHED_ROBOTS:
            del self._robots[next(iter(self._robots))]
        self._robots[origin] = robots
        self._outages.pop(origin, None)
        return robots

    async def _follow(
        self,
        site: Site,
        url: str,
        headers: Mapping[str, str | None],
        *,
        pages_only: bool = False,
        obeys_robots: bool = True,
        query: Query = _NO_QUERY,
    ) -> Reply:
        cookies = Cookies()
        for _ in range(_MAX_REDIRECTS + 1):
            if not is_web_url(url):
                raise FetchError("bad_address", url[:200])
            if not site.allows(url):
                raise FetchError("moved", url)
            delay = self._options.delay if site.delay is None else site.delay
            if obeys_robots and not site.has_token:
                robots = await self.robots(site, url)
                if not robots.allows(url):
                    raise FetchError("robots", url)
                delay = max(delay, robots.delay)
            sent = {**dict(query.headers), **headers, "Cookie": cookies.header(url)}
            request = self._request(site, url, sent, pages_only, query.body)
            try:
                response = await self._insist(site, request, delay)
            except UnknownIssuerError:
                if not await self._complete_chain(site, request, delay):
                    raise
                continue
            if response.status not in _REDIRECTS:
                return _reply(url, response, self._now())
            cookies.take(url, response.headers.getlist("Set-Cookie"))
            host, url = host_key(url), _redirect_target(url, response)
            if not is_web_url(url) or host_key(url) != host:
                query = _NO_QUERY
            elif response.status not in _REDIRECTS_WITH_BODY:
                query = replace(query, body=None)
        raise FetchError("redirect_loop", url)

    async def _complete_chain(self, site: Site, request: Request, delay: timedelta) -> bool:
        async def peek() -> bytes:
            seen = Peek()
            await self._pace.wait(host_key(request.url), delay)
            with suppress(FetchError):  # it always hangs up
                await self._download(request.replace(meta=request.meta | {"tls": seen}))
            return seen.certificate

        async def fetch(url: str) -> bytes:
            # Authorities publish over http. Over https, each certificate could ask for yet another.
            plain = replace(site, allows=lambda target: target.startswith("http://"))
            return (await self._follow(plain, url, {}, obeys_robots=False)).body

        return await self._chains.complete(_origin(request.url), peek, fetch)

    def _now(self) -> datetime:
        return datetime.fromtimestamp(self._pace.now(), UTC)

    def _request(
        self, site: Site, url: str, headers: Mapping[str, str | None], pages_only: bool, body: bytes | None
    ) -> Request:
        meta = {
            "site": site,
            "pages_only": pages_only,
            "tls": self._chains.context_for(_origin(url)),
            "download_slot": host_key(url),
            "download_timeout": self._options.timeout.total_seconds(),
            "download_maxsize": self._options.max_page_bytes * (1 if pages_only else SOURCE_SIZE_FACTOR),
        }
        sent = {name: value for name, value in headers.items() if value and value.isprintable()}
        parts = urlsplit(url)
        bare = parts._replace(netloc=parts.netloc.rpartition("@")[2], fragment="").geturl()
        try:
            return Request(bare, method="GET" if body is None else "POST", body=body, headers=sent, meta=meta)
        except ValueError as error:
            raise FetchError("bad_address", url[:200]) from error

    async def _insist(self, site: Site, request: Request, delay: timedelta) -> Response:
        host = host_key(request.url)
        pauses, refusals = list(_RETRY_PAUSES), 0
        while True:
            await self._pace.wait(host, delay + self._slowdowns.get(host, timedelta(0)))
            self.requests[site.name] += 1
            try:
                response = await self._download(request.copy())
            except FetchError as error:
                if error.cause != "connection" or not pauses:
                    raise
                await asyncio.sleep(pauses.pop(0).total_seconds())
                continue
            if response.status < 400:
                if host in self._slowdowns:
                    self._slowdowns[host] *= 0.98
                return response
            failure = status_error(response.status, _header(response, "cf-mitigated") == "challenge")
            asked = retry_after(_header(response, "Retry-After"), self._now())
            failure.body = response.body
            if site.is_service and failure.cause == "rate_limited":
                reset = _header(response, "X-RateLimit-Reset") or _header(response, "RateLimit-Reset")
                self._pace.hold(host, asked or until_reset(reset, self._now()) or _RATE_LIMIT_PAUSE)
                raise failure
            if failure.cause == "rate_limited" or (failure.cause == "server_error" and asked):
                self._pace.hold(host, _RATE_LIMIT_PAUSE if asked is None else asked)
                slower = self._slowdowns.get(host, timedelta(0)) + _SLOWDOWN_STEP
                self._slowdowns[host] = min(slower, _MAX_SLOWDOWN)
                refusals += 1
                if refusals > _RATE_LIMIT_RETRIES:
                    raise failure
            elif failure.cause == "server_error" and pauses:
                await asyncio.sleep(pauses.pop(0).total_seconds())
            else:
                raise failure

    async def _download(self, request: Request) -> Response:
        # Scrapy does not expect a download to be cancelled, so it is left to end by itself.
        download = asyncio.ensure_future(self._engine.download_async(request))
        download.add_done_callback(lambda done: done.cancelled() or done.exception())
        try:
            return await asyncio.shield(download)
        except FetchError:
            raise
        except IgnoreRequest as error:  # only the decompressor raises it
            raise too_large(request.meta["download_maxsize"]) from error
        except Exception as error:  # each decompressor has errors of its own
            raise FetchError("connection", f"unreadable answer: {error!r}"[:200]) from error


@lru_cache(maxsize=256)
def _origin(url: str) -> str:
    parts = urlsplit(safe_url_string(url))  # one spelling of an international name
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"


def _header(response: Response, name: str) -> str | None:
    value = response.headers.get(name)
    return value.decode("latin-1") if value else None


def _redirect_target(url: str, response: Response) -> str:
    location = response.headers.get("Location")
    if not location:
        raise FetchError("not_found", f"HTTP {response.status} without an address", response.status)
    try:
        return urljoin(url, safe_url_string(location))
    except ValueError as error:
        raise FetchError("bad_address", location.decode("latin-1")[:200]) from error


def _reply(url: str, response: Response, now: datetime) -> Reply:
    if response.status >= 300 and response.status != 304:
        raise status_error(response.status)
    validators = Validators(_header(response, "ETag"), _header(response, "Last-Modified"))
    content_type = _header(response, "Content-Type")
    return Reply(url, response.status, response.body, content_type, validators, now)
