"""Quick versions of benchmarks/faults.py: whatever goes wrong, each article ends up stored once."""

import random
import time
from datetime import UTC, datetime

from tests.support.demo_portals import demo_portals, shortfall
from tests.support.gateway import gateway
from tests.support.waiting import wait_until


def test_sweeps_killed_at_random_moments_lose_nothing(atalaia):
    rng, started = random.Random(7), datetime.now(UTC)
    with demo_portals(atalaia, 2, delay="100ms") as portals:
        for command in ("crawl", "watch", "crawl"):
            before = len(atalaia.articles())
            process = atalaia.start(command)
            deadline = time.monotonic() + 8
            wait_until(lambda: len(atalaia.articles()) > before or time.monotonic() > deadline)  # noqa: B023
            time.sleep(rng.uniform(0, 1))
            process.kill()
            process.wait()
        assert atalaia.run("crawl").returncode == 0
        assert not any(shortfall(portals, atalaia.articles(), started).values())


def test_an_engine_that_is_busy_or_never_confirms_gets_each_article_once(atalaia, engine_url):
    started = datetime.now(UTC)
    with gateway(engine_url) as engine, demo_portals(atalaia) as portals:
        atalaia.env |= {"ATALAIA_ENGINE_URL": engine.url, "ATALAIA_CRAWL_ENGINE_WAIT": "1s"}
        for engine.mode in ("busy", "mute"):
            done = atalaia.run("crawl")
            if engine.mode == "busy":
                assert done.returncode == 1 and "pending" in done.stderr
        engine.mode = "open"
        assert atalaia.run("crawl").returncode == 0
        assert not any(shortfall(portals, atalaia.articles(), started).values())
        (status,) = atalaia.json_lines("status", "--json")
        assert status["outbox"] == {"pending": 0, "quarantined": 0}
