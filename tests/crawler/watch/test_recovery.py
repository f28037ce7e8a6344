"""The watch after portals have failed together, on a clock that the test moves."""

import asyncio
import time
from datetime import timedelta

from crawler.fetch.runtime import open_fetcher
from crawler.options import WatchOptions
from crawler.session import PortalSession, Tools
from crawler.watch.portal_watch import Outlook, PortalWatch
from crawler.workers.extractor import Extractor


def test_when_one_answers_again_the_others_do_not_wait_out_their_back_off(crawler, serve, names):
    hosts = ("a.test", "b.test", "c.test", "extinto.test")
    names |= dict.fromkeys(hosts, "127.0.0.1")
    portal = serve()
    portal.fill(1)
    urls = [f"http://{host}:{portal.server_port}/" for host in hosts]
    crawler.sweep(*urls)
    names.clear()
    crawler.sweep(*urls)
    # As after hours of outage, with the last portal dead since long before it.
    crawler.database.execute("UPDATE sources SET failures = 12")
    crawler.database.execute("UPDATE portals SET failing_since = 1 WHERE portal LIKE 'extinto%'")
    names |= dict.fromkeys(hosts, "127.0.0.1")

    async def step(listed, later):
        async with (
            open_fetcher(crawler.database, crawler.options) as fetcher,
            Extractor(crawler.options) as x,
        ):
            tools = Tools(
                crawler.database, fetcher, x, crawler.options, WatchOptions(), lambda: time.time() + later
            )
            for each in listed:
                await PortalWatch(PortalSession(each, tools), Outlook(scale=1))._step()

    first, *others = crawler.portals
    asyncio.run(step(others, 0))
    assert all(report.cause for report in crawler.health())
    asyncio.run(step([first], timedelta(minutes=31).total_seconds()))
    asyncio.run(step(others, 0))
    assert [report.cause for report in crawler.health()] == [None, None, None, "dns"]
