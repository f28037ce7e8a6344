"""What a portal lists and was not stored shows in its health, and each address can be explained."""

import time
from datetime import timedelta

from crawler.health.explanation import explain_address
from crawler.portal import Portal
from tests.support.portals import Answer


def explained(crawler, url):
    return explain_address(crawler.database, crawler.portals, url, crawler.options, time.time())


def test_a_low_coverage_is_a_cause_with_its_reason_and_examples(crawler, portal, monkeypatch):
    monkeypatch.setattr("crawler.fetch.fetcher._RETRY_PAUSES", ())
    stories, portal.has_feed = portal.fill(10, old=5), True
    portal.routes |= {story.path: Answer(status=404) for story in stories[:3]}
    portal.routes[stories[3].path] = Answer(status=500)
    unwanted = portal.publish(path="/share/homem-e-preso-no-centro")
    portal.routes["/novidades.rss"] = portal.feed(stories)
    old, excluded = portal.publish(24 * 30), portal.publish(path="/esporte/9001")
    portal.routes["/sitemap.xml"] = portal.sitemap(portal.stories)
    crawler.sweep(Portal(name="p", url=portal.url, exclude=("/esporte/",)))

    (health,) = crawler.health()
    assert (health.status, health.cause, health.listed, health.missed) == ("warning", "low_coverage", 11, 5)
    assert (health.coverage, health.missed_reason) == (0.545, "not_found")
    assert set(health.missed_examples) == {portal.origin + story.path for story in stories[:3]}
    assert health.missed_label == "Página não encontrada"
    assert crawler.health(timedelta(days=8))[0].coverage is None

    asked = [stories[0], stories[3], stories[5], unwanted, old, excluded]
    found = [explained(crawler, f"{portal.origin}{story.path}?utm_source=x") for story in asked]
    reasons = ["not_found", "server_error", "in_outbox", "unwanted", "listed_as_old", "excluded"]
    assert [explanation.reason for explanation in found] == reasons
    assert found[0].listed_in.endswith("/novidades.rss")
    assert found[1].retry_at is not None
    assert explained(crawler, f"{portal.url}nunca-vista").reason == "not_seen"
    assert explained(crawler, "https://outro.test/a").reason == "not_listed"


def test_what_still_waits_its_turn_is_missed_only_after_hours(crawler, portal):
    portal.fill(10)
    crawler.sweep(portal, max_pages=14)
    assert [(health.cause, health.missed) for health in crawler.health()] == [(None, 0)]
    (later,) = crawler.health(timedelta(hours=5))
    assert (later.cause, later.listed, later.missed_reason) == ("low_coverage", 10, "waiting")


def test_an_article_listed_under_changing_addresses_counts_once(crawler, portal):
    tokens = (f"v{number}x" for number in range(10_000))
    portal.teaser = lambda story: f'<a href="{story.path}?origem={next(tokens)}">{story.title}</a>'
    portal.fill(8)
    crawler.sweep(portal)
    crawler.sweep(portal)
    assert [(health.listed, health.missed) for health in crawler.health()] == [(8, 0)]


def test_a_footers_dead_links_are_not_missed_news(crawler, portal):
    portal.fill(3)
    portal.menu = '<a href="/politica-de-privacidade-e-cookies">Política de privacidade e cookies</a>'
    crawler.sweep(portal)
    assert [(health.listed, health.missed) for health in crawler.health()] == [(3, 0)]
