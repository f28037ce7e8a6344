"""The demo's portals as a source whose every article is known."""

import threading
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime

from atalaia.demo.news import PORTALS
from atalaia.demo.site import Site, make_server
from ir.facts import COUNTS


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


def wrong_incidents(reports, incidents):
    """How the listed incidents differ from the events behind the demo's reports, which are by address."""
    events = {}
    for url, report in sorted(reports.items(), key=lambda item: item[1].published):
        events.setdefault(report.event, {})[url] = report
    faults = []
    for told in events.values():
        found = [incident for incident in incidents if told.keys() & set(incident["reports"])]
        first, *_, last = [*told.values()] * 2
        if not last.truth:  # news that is no incident, or that may be taken for one
            faults += [("counted twice", first.title)] * (len(found) > 1)
        elif [set(incident["reports"]) for incident in found] != [told.keys()]:
            faults.append(("not one incident", list(told), [incident["reports"] for incident in found]))
        else:
            read = {name: f"{found[0][name]}".removesuffix(".0") for name in (*COUNTS, *last.truth)}
            truth = dict.fromkeys(COUNTS, "0") | last.truth
            faults += [
                (name, read[name], truth[name], found[0]["reports"])
                for name in truth
                if read[name] != truth[name]
            ]
    return faults
