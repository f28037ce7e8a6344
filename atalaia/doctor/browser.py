"""The optional browser, which is started and given no page."""

from __future__ import annotations

import asyncio
from collections.abc import Iterator

from atalaia.context import Context
from atalaia.doctor.findings import Finding, failed, ok, skipped
from crawler.options import CrawlOptions
from crawler.rendering.browser import BrowserError, find_browser, running_browser, what_is_missing

INSTALL = (
    "pip install 'atalaia[render]' and apt-get install chromium-headless-shell; "
    "under Compose, set ATALAIA_RENDER=1"
)


def check_browser(context: Context) -> Iterator[Finding]:
    options = context.settings.crawl
    if program := find_browser(options):
        try:
            yield ok(f"Chromium {asyncio.run(_version(program, options))} starts")
        except BrowserError as error:
            yield failed(str(error), "until it starts, no portal that needs JavaScript is read")
    elif options.browser:
        yield failed(what_is_missing(options), f"mend or remove crawl.browser, or {INSTALL}")
    elif waiting := [portal.name for portal in context.portals() if portal.render]:
        yield failed(f"{what_is_missing(options)}, and is needed by {', '.join(waiting)}", INSTALL)
    else:
        yield skipped(f"{what_is_missing(options)}; only portals that need JavaScript miss it")


async def _version(program: str, options: CrawlOptions) -> str:
    async with running_browser(program, options) as browser:
        await browser.new_page()
        return browser.version
