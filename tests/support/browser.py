"""Debian's Chromium, kept from reaching anything but loopback."""

from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.support.system import require

OFFLINE_ARGUMENTS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-pings",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]
PATIENCE_MS = 30_000


@contextmanager
def chromium():
    executable = require("chromium")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable, args=OFFLINE_ARGUMENTS)
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def watched_page(browser, url, cookie=None, **options):
    """A page on the desk at `url`. Fails on a script error, a policy violation or a request elsewhere."""
    defaults = {"base_url": url, "locale": "pt-BR", "viewport": {"width": 1280, "height": 900}}
    context = browser.new_context(**defaults | options)
    context.set_default_timeout(PATIENCE_MS)
    if cookie:
        context.add_cookies([cookie])
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    page.on("request", lambda sent: sent.url.startswith((url, "data:", "blob:")) or faults.append(sent.url))
    try:
        yield page
    finally:
        context.close()
    assert not faults, faults
