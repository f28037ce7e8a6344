"""Lends the browser to one page after another. It starts when first needed, and ends when left idle."""

from __future__ import annotations

import asyncio
import logging
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Self

from crawler.fetch.errors import FetchError
from crawler.fetch.fetcher import Fetcher
from crawler.fetch.handler import too_large
from crawler.options import CrawlOptions
from crawler.rendering.browser import BrowserError, find_browser, running_browser, what_is_missing
from crawler.rendering.supply import ScriptCache, Supply
from crawler.site import Reply, Site, Validators
from crawler.workers.pool import WorkError

if TYPE_CHECKING:
    from playwright.async_api import Browser

logger = logging.getLogger(__name__)

_IDLE_SECONDS = 45
_PAGES_PER_BROWSER = 200  # its memory, and Playwright's, only grow
_RESTART_SECONDS = 5 * 60  # after it failed to start
_CLOSE_SECONDS = 10


@dataclass(frozen=True)
class Rendering:
    reply: Reply  # it has no validators, since its data may change while its markup does not
    failures: dict[str, FetchError]  # of the page's requests, by address
    has_withheld: bool  # see `Supply`
    is_cut_short: bool


class _Run:
    """One life of the browser, in a task of its own, so that no cancelled page leaves it half started."""

    def __init__(self, program: str, options: CrawlOptions) -> None:
        self.browser: asyncio.Future[Browser] = asyncio.get_running_loop().create_future()
        self.pages = self.open_pages = 0
        self.used_at = time.monotonic()
        self.is_ending = False
        self.task = asyncio.create_task(self._live(program, options))

    async def _live(self, program: str, options: CrawlOptions) -> None:
        try:
            async with running_browser(program, options) as browser:
                self.browser.set_result(browser)
                while browser.is_connected() and not self.is_ending:
                    await asyncio.sleep(0.1)
                    is_idle = time.monotonic() - self.used_at > _IDLE_SECONDS
                    self.is_ending |= not self.open_pages and (is_idle or self.pages >= _PAGES_PER_BROWSER)
                self.is_ending = True
        except Exception as error:  # Playwright's own program may be broken, in ways that it does not name
            if not self.browser.done():
                self.browser.set_exception(BrowserError(str(error) or repr(error)))
                self.browser.exception()  # there may be nobody left to ask for it
        finally:
            self.is_ending = True


class Renderer:
    """An async context manager."""

    def __init__(self, fetcher: Fetcher, options: CrawlOptions) -> None:
        self._fetcher, self._options = fetcher, options
        self._scripts, self._turns = ScriptCache(), asyncio.Semaphore(options.render_pages)
        self._run: _Run | None = None
        self._failure, self._failed_at = "", 0.0

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._run:
            self._run.is_ending = True
            await self._run.task

    def why_unavailable(self) -> str | None:
        """What is not installed. Whether it starts is known only by trying."""
        return None if find_browser(self._options) else what_is_missing(self._options)

    async def render(self, site: Site, plain: Reply, *, wide: bool, scrolls: bool) -> Rendering:
        """Raises BrowserError when there is none, WorkError past a cap, and FetchError for a huge page."""
        async with self._turns:
            run = await self._current_run()
            run.pages, run.open_pages = run.pages + 1, run.open_pages + 1
            supply = Supply(self._fetcher, self._scripts, site, plain.url, wide)
            try:
                markup = await self._show(await self._browser_of(run), plain, supply, scrolls)
            finally:
                supply.close()
                run.open_pages, run.used_at = run.open_pages - 1, time.monotonic()
        if len(body := f"<!doctype html>{markup}".encode()) > self._options.max_page_bytes:
            raise too_large(self._options.max_page_bytes)
        reply = replace(plain, body=body, content_type="text/html; charset=utf-8", validators=Validators())
        return Rendering(reply, supply.failures, supply.has_withheld, supply.is_exhausted)

    async def _current_run(self) -> _Run:
        while self._run and self._run.is_ending and not self._run.task.done():
            await asyncio.wait([self._run.task])  # two at once would double the memory
        if self._run is None or self._run.is_ending:
            if self._failure and time.monotonic() - self._failed_at < _RESTART_SECONDS:
                raise BrowserError(self._failure)
            if not (program := find_browser(self._options)):
                raise BrowserError(what_is_missing(self._options))
            self._run = _Run(program, self._options)
        return self._run

    async def _browser_of(self, run: _Run) -> Browser:
        try:
            return await asyncio.shield(run.browser)
        except BrowserError as error:
            logger.warning("%s", error)
            self._failure, self._failed_at = str(error), time.monotonic()
            raise

    async def _show(self, browser: Browser, plain: Reply, supply: Supply, scrolls: bool) -> str:
        # Playwright is optional, and takes memory from its import on.
        from playwright.async_api import Error

        from crawler.rendering.tab import Tab, blank_context

        options = self._options
        try:
            context = await blank_context(browser)
            try:
                tab = Tab(plain, supply)
                return await tab.show(context, options.render_timeout, options.max_page_bytes, scrolls)
            finally:
                supply.close()
                with suppress(Error, TimeoutError):
                    await asyncio.wait_for(context.close(), _CLOSE_SECONDS)
        except Error as error:
            detail = error.message.splitlines()[0][:150]
            if "crashed" in detail or "closed" in detail:
                detail = f"its scripts crashed the browser, or took more than {options.render_memory_mb} MB"
            raise WorkError("crashed", detail) from error
