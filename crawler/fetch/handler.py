"""Scrapy's download handler: one request, with the guards that must act on the connection itself."""

from __future__ import annotations

import asyncio
import errno
import ssl
from urllib.parse import urlsplit

import aiohttp
from scrapy import Request
from scrapy.core.downloader.handlers.base import BaseDownloadHandler
from scrapy.crawler import Crawler
from scrapy.http import Headers, Response
from yarl import URL

from crawler.fetch.addresses import GuardedResolver, check_literal
from crawler.fetch.errors import FetchError, UnknownIssuerError
from crawler.fetch.heads import MendingConnector
from crawler.site import Site

# A signal that ends the requests under way, which Scrapy would otherwise wait for.
ABORT = object()

_PAGE_TYPES = ("text/html", "application/xhtml", "text/plain")
_MEDIA_TYPES = ("image/", "video/", "audio/", "font/", "application/pdf")
_MAX_HEADER_BYTES = 64 * 1024  # real security policies outgrow the client's default of 8 KB
_KEEP_ALIVE_SECONDS = 10
_UNKNOWN_ISSUER_CODES = (20, 21)  # OpenSSL's


class Peek(aiohttp.Fingerprint):
    """In place of a TLS context, it notes the server's certificate and hangs up before any request."""

    def __init__(self) -> None:
        super().__init__(bytes(32))  # which no certificate has
        self.certificate = b""

    def check(self, transport: asyncio.Transport) -> None:
        if connection := transport.get_extra_info("ssl_object"):
            self.certificate = connection.getpeercert(binary_form=True)
        transport.abort()
        super().check(transport)


class GuardedHandler(BaseDownloadHandler):
    """Reads a request's `site`, `pages_only`, `tls`, `download_maxsize` and `download_timeout` in `meta`."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._tls = ssl.create_default_context()
        # A connection opened under one set of named hosts is never reused under another.
        self._sessions: dict[frozenset[str] | None, aiohttp.ClientSession] = {}
        self._is_closed = False
        self._under_way: set[asyncio.Timeout] = set()
        crawler.signals.connect(self.close, ABORT)

    async def download_request(self, request: Request) -> Response:
        try:
            async with asyncio.timeout(request.meta["download_timeout"]) as deadline:
                self._under_way.add(deadline)
                try:
                    return await self._download(request)
                finally:
                    self._under_way.discard(deadline)
        except (aiohttp.ClientError, OSError, ValueError) as error:
            raise _named(error, request) from error

    async def close(self) -> None:
        self._is_closed = True
        # Closing a session does not wake a request that is reading a body.
        for deadline in self._under_way:
            if not deadline.expired():
                deadline.reschedule(0)
        while self._sessions:
            await self._sessions.popitem()[1].close()

    async def _download(self, request: Request) -> Response:
        site: Site = request.meta["site"]
        url, proxy = URL(request.url, encoded=True), request.meta.get("proxy")
        check_literal(url.raw_host or "", site.named_hosts)
        headers = {name.decode(): values[0].decode("latin-1") for name, values in request.headers.items()}
        proxy_headers = {}
        if proxy:
            await _check_before_proxy(request.url, site)
            # In a tunnel, the request's own headers go to the portal.
            if url.scheme == "https" and "Proxy-Authorization" in headers:
                proxy_headers["Proxy-Authorization"] = headers.pop("Proxy-Authorization")
        async with self._session(None if proxy else site.named_hosts).request(
            request.method,
            url,
            data=request.body or None,
            headers=headers,
            allow_redirects=False,
            ssl=(request.meta.get("tls") or self._tls) if site.verify_tls else False,
            proxy=proxy,
            proxy_headers=proxy_headers or None,
            timeout=aiohttp.ClientTimeout(total=None),  # `download_request` keeps the time
        ) as response:
            received = Headers()
            for name, value in response.raw_headers:
                received.appendlist(name, value)
            is_explained = site.is_service and response.status >= 400 and "json" in response.content_type
            body = await _read(response, request) if 200 <= response.status < 300 or is_explained else b""
            if not body:
                received.pop("Content-Encoding", None)
            return Response(request.url, status=response.status, headers=received, body=body)

    def _session(self, named_hosts: frozenset[str] | None) -> aiohttp.ClientSession:
        if self._is_closed:
            raise FetchError("connection", "the crawler is stopping")
        if named_hosts not in self._sessions:
            resolver = None if named_hosts is None else GuardedResolver(named_hosts)
            self._sessions[named_hosts] = aiohttp.ClientSession(
                connector=MendingConnector(
                    resolver=resolver, limit=0, ttl_dns_cache=300, keepalive_timeout=_KEEP_ALIVE_SECONDS
                ),
                cookie_jar=aiohttp.DummyCookieJar(),
                auto_decompress=False,
                max_field_size=_MAX_HEADER_BYTES,
                max_line_size=_MAX_HEADER_BYTES,
            )
        return self._sessions[named_hosts]


async def _read(response: aiohttp.ClientResponse, request: Request) -> bytes:
    kind = response.headers.get("Content-Type", "").strip().lower()
    if kind.startswith(_MEDIA_TYPES) or (
        request.meta["pages_only"] and kind and not kind.startswith(_PAGE_TYPES)
    ):
        raise FetchError("not_html", kind.partition(";")[0][:80])
    limit: int = request.meta["download_maxsize"]
    if (response.content_length or 0) > limit:
        raise too_large(limit)
    body = bytearray()
    async for chunk in response.content.iter_any():
        body += chunk
        if len(body) > limit:
            raise too_large(limit)
    return bytes(body)


def too_large(limit_bytes: int) -> FetchError:
    return FetchError("too_large", f"more than {limit_bytes / 2**20:.3g} MB")


async def _check_before_proxy(url: str, site: Site) -> None:
    """The proxy resolves the name again, so this is the best that can be done from here."""
    host = urlsplit(url).hostname or ""
    if host in site.named_hosts:
        return
    # Behind a proxy there is often no DNS. That excuses the twin of a named host, and no other.
    is_twin = host.removeprefix("www.") in {name.removeprefix("www.") for name in site.named_hosts}
    try:
        await GuardedResolver(site.named_hosts).resolve(host)
    except OSError as error:
        if not is_twin:
            raise FetchError("dns", host) from error


def _named(error: Exception, request: Request) -> FetchError:
    host = urlsplit(request.url).hostname or ""
    if isinstance(error, aiohttp.ClientSSLError | ssl.SSLError):
        reason = getattr(error, "certificate_error", None) or getattr(error, "os_error", error)
        is_unknown = getattr(reason, "verify_code", None) in _UNKNOWN_ISSUER_CODES
        kind = UnknownIssuerError if is_unknown else FetchError
        return kind("tls", str(getattr(reason, "verify_message", None) or reason)[:200])
    if isinstance(error, aiohttp.ClientHttpProxyError):
        # A gateway error is the proxy's word that the portal did not answer.
        return FetchError("unreachable" if error.status >= 500 else "proxy", f"proxy: HTTP {error.status}")
    if isinstance(error, TimeoutError):
        return FetchError("timeout", f"no full answer in {request.meta['download_timeout']:g} s")
    if isinstance(error, aiohttp.ClientConnectorError):
        if request.meta.get("proxy"):
            return FetchError("proxy", f"{error.host}:{error.port}")
        if isinstance(error, aiohttp.ClientConnectorDNSError):
            return FetchError("dns", host)
        is_refused = error.errno == errno.ECONNREFUSED
        return FetchError("refused" if is_refused else "unreachable", f"{host}:{error.port}")
    if isinstance(error, ValueError):
        return FetchError("bad_address", request.url[:200])
    return FetchError("connection", str(error)[:200] or type(error).__name__)
