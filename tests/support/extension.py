"""The extension in real Chromium, opened as its user opens it: by the toolbar button."""

from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.support.browser import OFFLINE_ARGUMENTS, PATIENCE_MS
from tests.support.system import require
from tests.support.waiting import free_port, wait_until


class Extension:
    def __init__(self, playwright, context, port, folder):
        self._playwright, self._port, self.tab = playwright, port, context.pages[0]
        self._devtools = context.browser.new_browser_cdp_session()
        self._id = self._devtools.send("Extensions.loadUnpacked", {"path": str(folder)})["id"]

    def options(self):
        self.tab.goto(f"chrome-extension://{self._id}/options.html")
        return self.tab

    @contextmanager
    def popup(self, url):
        """Goes to `url` and presses the toolbar button, which is what grants `activeTab`."""
        self.tab.goto(url)
        tab = next(target for target in self._targets("tab") if target["url"] == self.tab.url)
        self._devtools.send("Extensions.triggerAction", {"id": self._id, "targetId": tab["targetId"]})
        wait_until(self._popups)
        # Playwright does not notice a popup opening, but a new connection finds it among the pages.
        browser = self._playwright.chromium.connect_over_cdp(f"http://127.0.0.1:{self._port}")
        try:
            (popup,) = (page for page in browser.contexts[0].pages if page.url.endswith("/popup.html"))
            yield popup
            popup.close()
        finally:
            browser.close()

    def _popups(self):
        return [target for target in self._targets("page") if target["url"].endswith("/popup.html")]

    def _targets(self, kind):
        return self._devtools.send("Target.getTargets", {"filter": [{"type": kind}]})["targetInfos"]


@contextmanager
def installed_extension(folder, profile):
    executable, port = require("chromium"), free_port()
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        context = playwright.chromium.launch_persistent_context(
            profile,
            executable_path=executable,
            args=[
                *OFFLINE_ARGUMENTS,
                "--enable-unsafe-extension-debugging",
                f"--remote-debugging-port={port}",
            ],
            ignore_default_args=["--disable-extensions"],
        )
        try:
            yield Extension(playwright, context, port, folder)
        finally:
            context.close()
