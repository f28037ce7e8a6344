"""The browser's process: finding it, starting it shut off from the network, and capping its memory."""

from __future__ import annotations

import asyncio
import logging
import os
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING

import psutil

from crawler.options import CrawlOptions

if TYPE_CHECKING:
    from playwright.async_api import Browser

logger = logging.getLogger(__name__)

# The shell is Chromium without its interface, and takes about half the memory.
_PROGRAMS = (
    "chromium-headless-shell",
    "chrome-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
)
_ARGUMENTS = (
    # No name or number resolves, so whatever escapes interception (a socket, a prefetch) has nowhere to go.
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    # WebRTC sends datagrams without the resolver. The shell and the full browser name the switch differently.
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    # Nothing is drawn, and each process saved is tens of megabytes.
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
    # Most attacks on a browser go through its optimising compilers, which also take memory.
    "--js-flags=--no-turbofan --no-maglev --optimize-for-size",
)
# Ours holds the engine's password.
_PASSED_VARIABLES = ("PATH", "HOME", "TMPDIR", "LD_LIBRARY_PATH", "FONTCONFIG_PATH")
_WEIGH_SECONDS = 0.2
_CLOSE_SECONDS = 5


class BrowserError(Exception):
    """The message says, for an admin, why there is no browser to use."""


def find_browser(options: CrawlOptions) -> str | None:
    """The program's path, if both it and Playwright are installed."""
    names = (options.browser,) if options.browser else _PROGRAMS
    return next(filter(None, map(shutil.which, names)), None) if find_spec("playwright") else None


def what_is_missing(options: CrawlOptions) -> str:
    if not find_spec("playwright"):
        return "Playwright is not installed"
    return (
        f"crawl.browser names no program: {options.browser}"
        if options.browser
        else "Chromium is not installed"
    )


@asynccontextmanager
async def running_browser(program: str, options: CrawlOptions) -> AsyncIterator[Browser]:
    from playwright.async_api import Error, async_playwright

    is_sandboxed = options.render_sandbox and os.geteuid() != 0
    if options.render_sandbox and not is_sandboxed:
        logger.warning("the browser has no sandbox, which Chromium does not give to root")
    async with async_playwright() as playwright:
        try:
            browser = await playwright.chromium.launch(
                executable_path=program,
                args=[*_ARGUMENTS, *(() if is_sandboxed else ("--no-zygote",))],
                chromium_sandbox=is_sandboxed,
                env={name: os.environ[name] for name in _PASSED_VARIABLES if name in os.environ},
                handle_sigint=False,
                handle_sigterm=False,
            )
            session = await browser.new_browser_cdp_session()
            listed = (await session.send("SystemInfo.getProcessInfo"))["processInfo"]
            main = psutil.Process(next(entry["id"] for entry in listed if entry["type"] == "browser"))
        except (Error, psutil.Error) as error:
            is_sandbox = is_sandboxed and "sandboxing failed" in str(error).lower()
            why = "its sandbox is refused here; see crawl.render_sandbox" if is_sandbox else str(error)
            raise BrowserError(f"{program} did not start: {why.splitlines()[0][:150]}") from error
        scales = asyncio.create_task(_cap_memory(main, options.render_memory_mb * 2**20))
        try:
            yield browser
        finally:
            scales.cancel()
            try:
                await asyncio.wait_for(browser.close(), _CLOSE_SECONDS)
            except (Error, TimeoutError):
                with suppress(psutil.Error):
                    main.kill()


async def _cap_memory(main: psutil.Process, limit_bytes: int) -> None:
    """Each page has a process of its own, so ending the largest spares the others."""
    while True:
        await asyncio.sleep(_WEIGH_SECONDS)
        with suppress(psutil.Error):
            sizes = await asyncio.to_thread(_sizes, main)
            if sum(sizes.values()) > limit_bytes:
                max(sizes, key=sizes.__getitem__).kill()


def _sizes(main: psutil.Process) -> dict[psutil.Process, int]:
    """Without what is shared, which is mostly the program's own file."""
    usages = {process: process.memory_info() for process in (main, *main.children(recursive=True))}
    return {process: usage.rss - getattr(usage, "shared", 0) for process, usage in usages.items()}
