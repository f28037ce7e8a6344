import pytest

from crawler.state.database import FILE_NAME
from ir.health import read_health
from ir.indices import ensure_indices
from tests.support.crawling import titles
from tests.support.portals import Answer, serving
from tests.support.waiting import wait_until

ADDED = (
    "Mais tarde, a concessionária informou que a pista foi liberada nos dois sentidos e que ninguém se feriu."
)


@pytest.fixture
def portal(atalaia):
    atalaia.env |= {
        "ATALAIA_CRAWL_DELAY": "0s",
        "ATALAIA_WATCH_POLLS_PER_MINUTE": "200",
        "ATALAIA_WATCH_MIN_INTERVAL": "0.5s",
        "ATALAIA_WATCH_MAX_INTERVAL": "2s",
        "ATALAIA_WATCH_FIRST_REVISIT": "1s",
    }
    ensure_indices(atalaia.engine)
    with serving() as portal:
        portal.has_feed = True
        atalaia.list_portals({"name": "Gazeta", "url": portal.url})
        yield portal


def stored(atalaia, story, **fields):
    def is_stored():
        matches = (a for a in atalaia.articles() if a.title == story.title)
        return next((a for a in matches if all(getattr(a, k) == v for k, v in fields.items())), None)

    return wait_until(is_stored, 90)


def test_follows_news_edits_removals_and_the_list(atalaia, portal):
    earlier = portal.publish(30)
    watch = atalaia.start("watch")
    assert stored(atalaia, earlier).backfill
    edited, removed = portal.publish(0), portal.publish(0)
    assert not stored(atalaia, edited).backfill
    stored(atalaia, removed)
    edited.paragraphs.append(ADDED)
    portal.routes[removed.path] = Answer(status=404)
    assert ADDED in stored(atalaia, edited, version=2).maintext
    assert [ADDED in hit["_source"]["maintext"] for hit in atalaia.engine.scan("versions")] == [False]
    wait_until(lambda: stored(atalaia, removed, version=1).date_removed)
    assert any(hit.status == 304 and hit.path.endswith(".rss") for hit in portal.hits)

    with serving() as added:
        story = added.publish()
        atalaia.list_portals({"name": "Nova", "url": added.url})
        stored(atalaia, story, portal="Nova")
        portal.hits.clear()
        assert "already running" in atalaia.run("watch").stderr
        (atalaia.config / "portals.yaml").write_text("portals:\n\t- oops")
        stored(atalaia, added.publish(0))
        wait_until(lambda: [report.portal for report in read_health(atalaia.engine)] == ["Nova"])
    watch.terminate()
    assert (watch.wait(30), portal.hits) == (0, [])
    assert "Traceback" not in watch.log.read_text()


def test_outlasts_a_frozen_feed_a_failing_portal_and_a_lost_state(atalaia, portal):
    stories = [portal.publish(30)]
    watch = atalaia.start("watch")
    stored(atalaia, stories[0])
    portal.routes["/novidades.rss"] = portal.feed()
    stories.append(portal.publish(2))
    stored(atalaia, stories[-1])

    answer, portal.answer = portal.answer, lambda _: Answer(status=403)
    wait_until(lambda: "blocked" in watch.log.read_text())
    stories.append(portal.publish(1))
    portal.answer = answer
    stored(atalaia, stories[-1])

    wait_until(lambda: read_health(atalaia.engine))
    for path in atalaia.data.glob(f"{FILE_NAME}*"):
        path.unlink()
    stories.append(portal.publish(0))
    assert not stored(atalaia, stories[-1]).backfill
    assert (titles(atalaia.articles()), watch.poll()) == (titles(stories), None)


def test_a_sweep_beside_the_watch_still_goes_all_the_way(atalaia, portal):
    recent = portal.fill(25)
    atalaia.start("watch")
    stored(atalaia, recent[-1])
    assert atalaia.run("crawl").returncode == 0
    assert titles(atalaia.articles()) == titles(recent)
    assert all(article.backfill for article in atalaia.articles())
