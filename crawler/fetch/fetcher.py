"""Fetches an address within the site's limits: robots.txt, the host's pace, redirects and retries."""

from __future__ import annotations

import asyncio
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from urllib.parse import urljoin, urlsplit

from scrapy import Request
from scrapy.core.engine import ExecutionEngine
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response
from w3lib.url import safe_url_string

from crawler.fetch.errors import FetchError, status_error
from crawler.fetch.handler import too_large
from crawler.fetch.pace import Pace, retry_after
from crawler.fetch.robots import Robots
from crawler.options import CrawlOptions
from crawler.site import Reply, Site, Validators, host_key
from ir.urls import is_web_url

_REDIRECTS = (301, 302, 303, 307, 308)
_MAX_REDIRECTS = 8
_RETRY_PAUSES = (timedelta(seconds=1), timedelta(seconds=3))
_RATE_LIMIT_RETRIES = 4
_RATE_LIMIT_PAUSE = timedelta(seconds=10)  # when the host does not say for how long
_SLOWDOWN_STEP, _MAX_SLOWDOWN = timedelta(seconds=0.5), timedelta(seconds=10)
SOURCE_SIZE_FACTOR = 5
_MAX_CACHED_ROBOTS = 4096


class Fetcher:
    def __init__(self, engine: ExecutionEngine, pace: Pace, options: CrawlOptions) -> None:
        self._engine, self._pace, self._options = engine, pace, options
        self._robots: dict[str, Robots] = {}
        self._slowdowns: dict[str, timedelta] = {}
        self.requests: Counter[str] = Counter()  # by Site.name

    async def get(
        self, site: Site, url: str, validators: Validators | None = None, *, pages_only: bool = True
    ) -> Reply:
        """A reply of status 2xx or 304; anything else raises FetchError.

        With `pages_only`, what is not HTML is dropped at its headers.
        """
        return await self._follow(site, url, validators or Validators(), pages_only, obeys_robots=True)

    async def robots(self, site: Site, url: str) -> Robots:
        """The rules of the address's host. While they cannot be had, nothing else is fetched from it."""
        origin = _origin(url)
        known = self._robots.get(origin)
        if known and known.is_current:
            return known
        # RFC 9309 has redirects followed to any host. The guard against private addresses still holds.
        anywhere = replace(site, allows=lambda _: True)
        try:
            reply = await self._follow(
                anywhere, f"{origin}/robots.txt", Validators(), False, obeys_robots=False
            )
            robots = Robots.parse(reply.body)
        except FetchError as error:
            if error.is_transient or error.cause == "private_address":
                if known and error.status:
                    return known
                raise
            robots = Robots.parse(b"")
        if len(self._robots) >= _MAX_CACHED_ROBOTS:
            del self._robots[next(iter(self._robots))]
        self._robots[origin] = robots
        return robots

    async def _follow(
        self, site: Site, url: str, validators: Validators, pages_only: bool, obeys_robots: bool
    ) -> Reply:
        headers = {"If-None-Match": validators.etag, "If-Modified-Since": validators.last_modified}
        # Some portals set a cookie and redirect to the same page. None outlives its chain of redirects.
        cookies: dict[str, dict[str, str]] = {}
        for _ in range(_MAX_REDIRECTS + 1):
            if not is_web_url(url):
                raise FetchError("bad_address", url[:200])
            if not site.allows(url):
                raise FetchError("moved", url)
            delay = self._options.delay if site.delay is None else site.delay
            if obeys_robots:
                robots = await self.robots(site, url)
                if not robots.allows(url):
                    raise FetchError("robots", url)
                delay = max(delay, robots.delay)
            jar = cookies.setdefault(_origin(url), {})
            headers["Cookie"] = "; ".join(jar.values())
            response = await self._insist(site, self._request(site, url, headers, pages_only), delay)
            if response.status not in _REDIRECTS:
                return _reply(url, response, self._now())
            for cookie in response.headers.getlist("Set-Cookie"):
                pair = cookie.decode("latin-1").partition(";")[0]
                jar[pair.partition("=")[0]] = pair
            url = _redirect_target(url, response)
        raise FetchError("redirect_loop", url)

    def _now(self) -> datetime:
        return datetime.fromtimestamp(self._pace.now(), UTC)

    def _request(self, site: Site, url: str, headers: dict[str, str | None], pages_only: bool) -> Request:
        meta = {
            "site": site,
            "pages_only": pages_only,
            "download_slot": host_key(url),
            "download_timeout": self._options.timeout.total_seconds(),
            "download_maxsize": self._options.max_page_bytes * (1 if pages_only else SOURCE_SIZE_FACTOR),
        }
        sent = {name: value for name, value in headers.items() if value and value.isprintable()}
        parts = urlsplit(url)
        bare = parts._replace(netloc=parts.netloc.rpartition("@")[2], fragment="").geturl()
        try:
            return Request(bare, headers=sent, meta=meta)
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


def _origin(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}"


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
