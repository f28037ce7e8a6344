"""Three real nodes and two crawlers that split the list; one node is killed during their sweeps.

python benchmarks/cluster.py
"""

import json
import tempfile
import threading
from collections import defaultdict
from contextlib import ExitStack, closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from atalaia.demo.news import PORTALS
from atalaia.demo.site import Site, make_server
from atalaia.engine.account import open_folder
from atalaia.engine.install import installed_prefix
from atalaia.engine.launch import launch
from crawler.portal import Portal
from crawler.shard import Shard
from ir.engine import ENGINE_ERRORS, EngineOptions, IndexOptions, connect
from tests.support.demo_portals import DemoPortal, shortfall
from tests.support.installation import Installation, end
from tests.support.waiting import free_port, wait_until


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


def serve_portals(stack):
    """Each on an address of its own, since crawlers split the list by host."""
    portals = []
    for number, name in enumerate(PORTALS, 1):
        site, host = Site(name, datetime.now(UTC)), f"127.0.9.{number}"
        server = stack.enter_context(make_server(site, 0, host))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        stack.callback(server.shutdown)
        portals.append(DemoPortal(site, f"http://{host}:{server.server_port}"))
    return portals


def stories_across_crawlers(articles):
    """Of the events that both crawlers found a report of, how many are one story."""
    events = defaultdict(list)
    for article in articles:
        events[article.url.rpartition("-")[2]].append(article)
    first = Shard.parse("1/2")
    shared = [e for e in events.values() if len({first.holds(Portal(name="", url=a.url)) for a in e}) == 2]
    joined = sum(len({article.story_id for article in event}) == 1 for event in shared)
    return {"events seen by both crawlers": len(shared), "of which one story": joined}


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
        portals, started, crawlers = serve_portals(stack), datetime.now(UTC), []
        for number in (1, 2):
            atalaia = stack.enter_context(
                closing(Installation(open_folder(folder / f"c{number}"), engine, urls))
            )
            atalaia.env |= {"ATALAIA_INDEX_SHARDS": "3", "ATALAIA_INDEX_REPLICAS": "1"}
            atalaia.list_portals(*({"name": p.name, "url": p.url} for p in portals))
            crawlers.append(atalaia)
        assert crawlers[0].run("status").returncode == 0
        wait_until(cluster_is_whole, 120)

        sweeps = [atalaia.start("crawl", "--shard", f"{n}/2") for n, atalaia in enumerate(crawlers, 1)]
        stored = wait_until(
            lambda: len(found := crawlers[0].articles()) >= 60 and len(found), 300, interval=1
        )
        leader = engine.client.cat.master(h="node", format="json")[0]["node"]
        assert all(sweep.poll() is None for sweep in sweeps)
        nodes[int(leader.removeprefix("local-"))].kill()
        statuses = [sweep.wait(900) for sweep in sweeps]

        articles = crawlers[0].articles()
        figures = {
            "stored when the leader was killed": stored,
            "exit statuses": statuses,
            "articles": len(articles),
        }
        print(json.dumps(figures | shortfall(portals, articles, started) | stories_across_crawlers(articles)))


if __name__ == "__main__":
    main()
