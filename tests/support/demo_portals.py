"""The demo's portals as a source whose every article is known."""

import threading
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime

from atalaia.demo.news import PORTALS
from atalaia.demo.site import Site, make_server


@dataclass(frozen=True)
class DemoPortal:
    site: Site
    url: str

    @property
    def name(self):
        return self.site.name

    def published(self, until):
        """The addresses of the articles published by then."""
        shown = self.site.reports(datetime.now(UTC))
        return {f"{self.url}{report.path}" for report in shown if report.published <= until}


@contextmanager
def demo_portals(atalaia, count=1, delay="10ms"):
    """Serves and lists the first `count` of them."""
    with ExitStack() as stack:
        portals = []
        for name in PORTALS[:count]:
            site = Site(name, datetime.now(UTC))
            server = stack.enter_context(make_server(site, 0))
            threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
            stack.callback(server.shutdown)
            portals.append(DemoPortal(site, f"http://127.0.0.1:{server.server_port}"))
        atalaia.list_portals(*({"name": p.name, "url": p.url, "delay": delay} for p in portals))
        yield portals


def shortfall(portals, articles, until):
    """How the stored articles differ from those published by `until`. All zero when nothing went wrong."""
    due = set().union(*(portal.published(until) for portal in portals))
    urls = [article.url for article in articles]
    assert due
    return {
        "lost": len(due.difference(urls)),
        "stored twice": len(urls) - len(set(urls)),
        "false versions": sum(article.version > 1 for article in articles),
    }
