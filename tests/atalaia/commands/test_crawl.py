"""`atalaia crawl` and `atalaia quarantine` as real processes, through faults."""

import resource
import threading

import psutil
import pytest

from crawler.outbox import Backlog, backlog
from crawler.state.database import FILE_NAME
from ir.health import read_health
from tests.support.crawling import titles
from tests.support.gateway import gateway
from tests.support.installation import wipe
from tests.support.portals import serving
from tests.support.waiting import free_port, wait_until


@pytest.fixture
def portal(atalaia):
    atalaia.env |= {"ATALAIA_CRAWL_DELAY": "0s", "ATALAIA_CRAWL_ENGINE_WAIT": "1s"}
    with serving() as portal:
        atalaia.list_portals({"name": "Gazeta", "url": portal.url, "city": "Londrina"})
        yield portal


def crawl(atalaia, *arguments, status=0, **options):
    done = atalaia.run("crawl", *arguments, **options)
    assert (done.returncode, "Traceback" in done.stderr) == (status, False), done.stderr
    return done


def fetches(portal, stories):
    return [portal.paths().count(story.path) for story in stories]


def stall_at(portal, story):
    """The first request for the story is never answered. The event tells when it has come."""
    reached = threading.Event()

    def stall(_):
        del portal.routes[story.path]
        reached.set()
        portal.closing.wait(120)

    portal.routes[story.path] = stall
    return reached


def test_stores_the_news_reports_a_failing_portal_and_refills_a_wiped_engine(atalaia, portal):
    recent = portal.fill(4, old=2)
    atalaia.list_portals(
        {"name": "Gazeta", "url": portal.url}, {"name": "Fora", "url": f"127.0.0.1:{free_port()}"}
    )
    assert "did you mean 'Gazeta'" in crawl(atalaia, "--portal", "Gazetta", status=2).stderr
    rows = [line.split() for line in crawl(atalaia).stdout.splitlines()]
    assert [row[:3] for row in rows[1:]] == [["Gazeta", "ok", "4"], ["Fora", "failing", "0"]]
    assert titles(atalaia.articles()) == titles(recent)
    assert [(r.portal, r.cause) for r in read_health(atalaia.engine)] == [
        ("Fora", "refused"),
        ("Gazeta", None),
    ]
    wipe(atalaia.engine)
    crawl(atalaia, "--portal", "gazeta")
    assert titles(atalaia.articles()) == titles(recent)
    assert all(article.backfill for article in atalaia.articles())


def test_with_the_engine_away_or_busy_articles_wait_and_are_not_fetched_again(atalaia, portal, engine_url):
    recent = portal.fill(10)
    with gateway(engine_url) as door:
        atalaia.env["ATALAIA_ENGINE_URL"] = door.url
        for door.mode in ("away", "busy"):
            assert "10 articles are pending" in crawl(atalaia, status=1).stderr
        atalaia.env["ATALAIA_CRAWL_ENGINE_WAIT"], door.mode = "60s", "away"
        sweep = atalaia.start("crawl")
        wait_until(lambda: "wait in the outbox" in sweep.log.read_text())
        door.mode = "open"
        assert sweep.wait(90) == 0
    assert titles(atalaia.articles()) == titles(recent)
    assert (set(fetches(portal, recent)), backlog(atalaia.data)) == ({1}, Backlog(0, 0))


def test_a_killed_sweep_leaves_no_worker_or_lock_and_the_next_carries_on(atalaia, portal):
    recent = portal.fill(16)
    reached = stall_at(portal, recent[3])
    sweep = atalaia.start("crawl")
    assert reached.wait(90)
    workers = psutil.Process(sweep.pid).children()
    sweep.kill()
    assert workers
    wait_until(lambda: all(not w.is_running() or w.status() == psutil.STATUS_ZOMBIE for w in workers), 10)
    crawl(atalaia)
    assert [(a.title, a.version) for a in atalaia.articles()] == [(story.title, 1) for story in recent]
    assert sorted(fetches(portal, recent)) == [1] * 15 + [2]


def test_a_new_sweep_stops_the_running_one_and_carries_on(atalaia, portal):
    recent = portal.fill(6)
    reached = stall_at(portal, recent[2])
    first = atalaia.start("crawl")
    assert reached.wait(90)
    assert "asking it to stop" in crawl(atalaia).stderr
    assert first.wait(30) == 0
    assert "stopped for a later sweep" in first.log.read_text()
    assert titles(atalaia.articles()) == titles(recent)
    assert sorted(fetches(portal, recent)) == [1] * 5 + [2]


def test_after_a_full_disk_and_a_corrupt_state_every_article_is_stored_once(atalaia, portal):
    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (700_000, 700_000))

    recent = portal.fill(30)
    assert "free some space" in crawl(atalaia, status=1, preexec_fn=little_room).stderr
    crawl(atalaia)
    assert titles(atalaia.articles()) == titles(recent)
    (atalaia.data / FILE_NAME).write_bytes(b"not a database" * 1000)
    news = portal.publish(0.1)
    assert "set aside" in crawl(atalaia).stderr
    stored = atalaia.articles()
    assert (titles(stored), {article.version for article in stored}) == (titles([*recent, news]), {1})
    assert [article.title for article in stored if not article.backfill] == [news.title]


def test_a_rejected_article_is_quarantined_with_its_reason_and_can_be_retried(atalaia, portal):
    plain, signed = portal.fill(2)
    signed.head = '<meta name="author" content="Ana Souza">'
    client, pipeline = atalaia.engine.client, f"{atalaia.engine.prefix}-picky"
    assert atalaia.json_lines("export") == []  # makes the indices
    convert = {"convert": {"field": "authors", "type": "integer"}}
    client.ingest.put_pipeline(id=pipeline, body={"processors": [convert]})
    try:
        client.indices.put_settings(
            index=atalaia.engine.alias("articles"), body={"default_pipeline": pipeline}
        )
        assert "1 articles are in quarantine" in crawl(atalaia).stderr
        assert titles(atalaia.articles()) == [plain.title]
        (row,) = atalaia.json_lines("quarantine", "list", "--json")
        assert (row["url"], "Ana Souza" in row["reason"]) == (portal.origin + signed.path, True)
        assert atalaia.run("quarantine", "retry").returncode == 1
        client.indices.put_settings(index=atalaia.engine.alias("articles"), body={"default_pipeline": None})
    finally:
        client.ingest.delete_pipeline(id=pipeline)
    assert atalaia.run("quarantine", "retry", row["url"]).returncode == 0
    assert titles(atalaia.articles()) == titles([plain, signed])
    assert (fetches(portal, [signed]), backlog(atalaia.data)) == ([1], Backlog(0, 0))


def test_shards_split_the_list_and_keep_each_others_health(atalaia, portal):
    with serving() as second, serving() as third:
        portals = (portal, second, third)
        stories = [each.publish() for each in portals]
        atalaia.list_portals(*({"name": f"p{n}", "url": each.url} for n, each in enumerate(portals)))
        sweeps = [atalaia.start("crawl", "--shard", shard) for shard in ("1/2", "2/2")]
        assert [sweep.wait(120) for sweep in sweeps] == [0, 0]
    assert titles(atalaia.articles()) == titles(stories)
    assert [each.paths().count("/") for each in portals] == [1, 1, 1]
    assert atalaia.engine.client.indices.exists_alias(name=atalaia.engine.alias("leases"))
    assert [report.status for report in read_health(atalaia.engine)] == ["ok"] * 3


def test_an_article_is_collected_again_once_it_is_no_longer_forgotten(atalaia, portal):
    stored_first, barred_first = stories = portal.fill(2)
    urls = [portal.origin + story.path for story in stories]
    assert atalaia.run("forget", urls[1]).returncode == 0
    crawl(atalaia)
    assert titles(atalaia.articles()) == [stored_first.title]
    assert (atalaia.run("forget", urls[0]).returncode, atalaia.articles()) == (0, [])
    assert atalaia.run("forget", "--undo", *urls).returncode == 0
    crawl(atalaia)
    assert titles(atalaia.articles()) == titles([stored_first, barred_first])
