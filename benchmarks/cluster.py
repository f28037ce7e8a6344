"""Three real nodes and two crawlers that split the list; one node is killed during their sweeps.

An alert on everything goes to a webhook. Afterwards a lone crawler sweeps the same portals, for comparison.

python benchmarks/cluster.py
"""

import json
import tempfile
import threading
import time
from collections import Counter, defaultdict
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path

from atalaia.demo.news import PORTALS
from atalaia.demo.site import Site, make_server
from atalaia.engine.account import open_folder
from atalaia.engine.install import installed_prefix
from atalaia.engine.launch import launch
from crawler.portal import Portal
from crawler.shard import Shard
from ir.engine import ENGINE_ERRORS, EngineOptions, IndexOptions, connect
from tests.support.alerting import add_alert, announced
from tests.support.demo_portals import DemoPortal, shortfall
from tests.support.desk import running_desk
from tests.support.installation import Installation, end, installation
from tests.support.receivers import webhook_server
from tests.support.waiting import free_port, wait_until

SHARDS = ("1/2", "2/2")


@dataclass(frozen=True)
class HeldBackSite(Site):
    """Shows only its oldest day until released, since a portal's first sweep raises no alert."""

    released: threading.Event = field(default_factory=threading.Event)

    def reports(self, now):
        until = self.started - timedelta(days=0 if self.released.is_set() else 5.5)
        return [report for report in super().reports(now) if report.published <= until]


def start_nodes(stack, folder):
    ports = {free_port(): free_port() for _ in range(3)}
    cluster = {
        "discovery.type": "zen",
        "discovery.seed_hosts": [f"127.0.0.1:{port}" for port in ports.values()],
        "cluster.initial_cluster_manager_nodes": [f"local-{port}" for port in ports],
    }
    nodes = {}
    for port, transport in ports.items():
        settings = cluster | {"transport.port": transport}
        nodes[port] = launch(installed_prefix(), open_folder(folder / str(port)), port, "512m", **settings)
        stack.callback(end, nodes[port])
    return nodes


def share_of(url):
    return next(share for share in SHARDS if Shard.parse(share).holds(Portal(name="", url=url)))


def serve_portals(stack, started):
    """Each on an address of its own, chosen so that the crawlers get every other portal."""
    portals = []
    for number, name in enumerate(PORTALS):
        site, host = HeldBackSite(name, started), f"127.0.9.{number + 1}"
        port = free_port(host)
        while share_of(f"http://{host}:{port}") != SHARDS[number % 2]:
            port = free_port(host)
        server = stack.enter_context(make_server(site, port, host))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        stack.callback(server.shutdown)
        portals.append(DemoPortal(site, f"http://{host}:{port}"))
    return portals


def list_portals(atalaia, portals):
    atalaia.list_portals(*({"name": p.name, "url": p.url} for p in portals))


def stories(articles):
    events = defaultdict(list)
    for article in articles:
        events[article.url.rpartition("-")[2]].append(article)
    shared = [event for event in events.values() if len({share_of(a.url) for a in event}) > 1]
    return {
        "articles": len(articles),
        "events": len(events),
        "stories": len({article.story_id for article in articles}),
        "events reported in both shares": len(shared),
        "of which one story": sum(len({article.story_id for article in event}) == 1 for event in shared),
    }


def alerts(articles, webhook):
    """Waits until every story with a new article has been announced, and then for any repetition."""
    story_of = {article.id: article.story_id for article in articles}
    due = {article.story_id for article in articles if not article.backfill}

    def told():
        return Counter(story_of.get(key) for message in announced(webhook) for key in message)

    with suppress(AssertionError):
        wait_until(lambda: due <= told().keys(), 180, interval=1)
    time.sleep(15)
    return {
        "stories to announce": len(due),
        "lost": len(due - told().keys()),
        "repeated": sum(times > 1 for times in told().values()),
        "not due": len(told().keys() - due),
    }


def start_sweeps(crawlers):
    return [atalaia.start("crawl", "--shard", share) for share, atalaia in zip(SHARDS, crawlers, strict=True)]


def main():
    with ExitStack() as stack:
        folder = open_folder(Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="atalaia-nodes-"))))
        nodes = start_nodes(stack, folder)
        urls = ",".join(f"http://127.0.0.1:{port}" for port in nodes)
        engine = stack.enter_context(closing(connect(EngineOptions(url=urls), IndexOptions())))

        def cluster_is_whole():
            with suppress(*ENGINE_ERRORS):
                return engine.client.cluster.health(wait_for_nodes="3", wait_for_status="green", timeout="5s")

        wait_until(cluster_is_whole, 600, interval=2)
        started, crawlers = datetime.now(UTC), []
        portals, webhook = serve_portals(stack, started), stack.enter_context(webhook_server())
        for number in (1, 2):
            atalaia = stack.enter_context(
                closing(Installation(open_folder(folder / f"c{number}"), engine, urls))
            )
            atalaia.env |= {"ATALAIA_INDEX_SHARDS": "3", "ATALAIA_INDEX_REPLICAS": "1"}
            list_portals(atalaia, portals)
            crawlers.append(atalaia)
        first = crawlers[0]
        assert [sweep.wait(900) for sweep in start_sweeps(crawlers)] == [0, 0]
        wait_until(cluster_is_whole, 120)
        with running_desk(engine, first.folder) as desk:
            add_alert(desk.analyst, "", webhook)
        first.env["ATALAIA_ALERTS_BURST"] = "1000"  # a message for a burst does not list every story
        loop = first.start("alerts")
        wait_until(lambda: "delivering alerts" in loop.log.read_text(), 120)

        for portal in portals:
            portal.site.released.set()
        sweeps = start_sweeps(crawlers)
        stored = wait_until(lambda: len(found := first.articles()) >= 90 and len(found), 300, interval=1)
        leader = engine.client.cat.master(h="node", format="json")[0]["node"]
        assert all(sweep.poll() is None for sweep in sweeps)
        nodes[int(leader.removeprefix("local-"))].kill()
        figures = {"stored when the leader was killed": stored, "exits": [s.wait(900) for s in sweeps]}
        figures["leases overtaken"] = sum(s.log.read_text().count("another crawler") for s in sweeps)

        articles = first.articles()
        figures |= shortfall(portals, articles, started)
        figures |= {"two crawlers": stories(articles), "alerts": alerts(articles, webhook)}
        with installation(urls, open_folder(folder / "lone")) as lone:
            list_portals(lone, portals)
            assert lone.run("crawl", timeout=900).returncode == 0
            print(json.dumps(figures | {"one crawler": stories(lone.articles())}))


if __name__ == "__main__":
    main()
