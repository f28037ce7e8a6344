"""One page in the browser, from its plain markup to what its scripts made of it."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from datetime import timedelta

from playwright.async_api import Browser, BrowserContext, Error, Page, Route

from crawler.extract.decoding import decode
from crawler.rendering.supply import Supply
from crawler.site import Reply
from crawler.workers.pool import WorkError

# `sandbox` forbids downloads, windows, dialogs and forms. What is not named may not load at all, and with
# only these schemes no socket opens.
_POLICY = (
    "sandbox allow-scripts allow-same-origin; default-src 'none'; worker-src 'none'; "
    "script-src http: https: data: blob: 'unsafe-inline' 'unsafe-eval'; "
    "style-src http: https: 'unsafe-inline'; connect-src http: https: data: blob:"
)
# No policy covers it, and sites ask whether it exists before they use it.
_WITHOUT_WEBRTC = "delete window.RTCPeerConnection; delete window.webkitRTCPeerConnection;"
_MEASURE = """() => {
    const text = (document.body?.innerText ?? "").length;
    return `${text} ${document.links.length} ${document.querySelectorAll("*").length}`;
}"""
_SCROLL = "() => scrollTo(0, document.documentElement.scrollHeight)"
_MARKUP = """limit => {
    const roots = [];
    const gather = root => root.querySelectorAll("*").forEach(element => {
        if (element.localName === "noscript") element.remove();
        if (element.shadowRoot) roots.push(element.shadowRoot), gather(element.shadowRoot);
    });
    gather(document);
    for (const root of roots.reverse()) root.host.insertAdjacentHTML("afterbegin", root.innerHTML);
    return document.documentElement.outerHTML.slice(0, limit + 1).toWellFormed();
}"""
_LOOK_SECONDS = 0.15
# In looks, which a busy host takes longer over, as it does over the scripts.
_QUIET_LOOKS = 3  # with nothing fetched or changed, the page is ready
_PATIENT_LOOKS = 20  # the same, while it has fetched no data: it may be waiting for a timer
_RESTLESS_LOOKS = 50  # a carousel never rests
# Waiting for the portal's pace is not the page's fault, but others are waiting for the browser.
_MAX_FETCHING = timedelta(minutes=3)


async def blank_context(browser: Browser) -> BrowserContext:
    """Nothing is carried from one page to the next."""
    return await browser.new_context(
        accept_downloads=False,
        service_workers="block",
        locale="pt-BR",
        viewport={"width": 1280, "height": 1600},
    )


class Tab:
    def __init__(self, plain: Reply, supply: Supply) -> None:
        self._plain, self._supply = plain, supply
        self._is_served = self._has_data = False
        self._answered = 0

    async def show(self, context: BrowserContext, timeout: timedelta, max_chars: int, scrolls: bool) -> str:
        """The page's markup once it is at rest. Raises WorkError."""
        await context.add_init_script(_WITHOUT_WEBRTC)
        await context.route("**/*", self._answer)
        reading = asyncio.create_task(self._read(await context.new_page(), max_chars, scrolls))
        running = fetching = 0.0
        try:
            while not (await asyncio.wait([reading], timeout=_LOOK_SECONDS))[0]:
                if self._supply.is_busy:
                    fetching += _LOOK_SECONDS
                elif (running := running + _LOOK_SECONDS) > timeout.total_seconds():
                    raise WorkError("hung", f"its scripts ran for more than {timeout.total_seconds():g} s")
                if fetching > _MAX_FETCHING.total_seconds():
                    self._supply.is_exhausted = True
                    self._supply.close()
            return reading.result()
        finally:
            reading.cancel()
            await asyncio.gather(reading, return_exceptions=True)

    async def _read(self, page: Page, max_chars: int, scrolls: bool) -> str:
        await page.goto(self._plain.url, wait_until="commit", timeout=0)
        await self._rest(page, _PATIENT_LOOKS)
        if scrolls:  # once, for the boxes that fill as they come into view
            await page.evaluate(_SCROLL)
            await self._rest(page, _QUIET_LOOKS)
        return str(await page.evaluate(_MARKUP, max_chars))

    async def _rest(self, page: Page, patience: int) -> None:
        last, quiet, idle = None, 0, 0
        while quiet < (_QUIET_LOOKS if self._has_data else patience) and idle < _RESTLESS_LOOKS:
            await asyncio.sleep(_LOOK_SECONDS)
            if self._supply.is_busy:
                continue
            state = (await page.evaluate(_MEASURE), self._answered)
            quiet = quiet + 1 if state == last and not self._supply.is_busy else 0
            last, idle = state, idle + 1

    async def _answer(self, route: Route) -> None:
        kind = route.request.resource_type
        with suppress(Error):  # the page has closed
            if kind == "document" and not self._is_served:
                self._is_served = True
                headers = {"Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": _POLICY}
                await route.fulfill(headers=headers, body=decode(self._plain.body, self._plain.content_type))
            elif kind == "document":
                # The page stays as it is. Following a script to another address is how a challenge is passed.
                await route.fulfill(status=204)
            elif kind == "stylesheet":
                # Bundlers give up on a part whose styles fail to load.
                await route.fulfill(content_type="text/css", headers={"Access-Control-Allow-Origin": "*"})
            elif kind in ("script", "xhr", "fetch"):
                await self._relay(route, is_script=kind == "script")
            else:
                await route.abort()

    async def _relay(self, route: Route, is_script: bool) -> None:
        sent = route.request
        reply = await self._supply.get(sent.url, is_script, sent.method, sent.headers, sent.post_data_buffer)
        self._answered += 1
        self._has_data |= not is_script and reply is not None
        if reply:
            await route.fulfill(status=reply.status, content_type=reply.content_type, body=reply.body)
        elif (failure := self._supply.failures.get(sent.url)) and failure.status:
            await route.fulfill(status=failure.status)
        else:
            await route.abort()
