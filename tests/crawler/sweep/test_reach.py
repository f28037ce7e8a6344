"""The sweep finds every recent article, however the portal shows them, and little else."""

import gzip
import random
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from crawler.portal import Portal
from tests.support.crawling import titles
from tests.support.portals import Answer, never_answers, redirect, xml


def test_walks_numbered_pages_to_the_end_of_the_week(crawler, portal):
    recent = portal.fill(34, old=150)
    articles = crawler.sweep(portal)
    assert titles(articles) == titles(recent)
    assert all(article.backfill for article in articles)
    assert len(portal.hits) < 2 * len(recent)


def test_a_second_sweep_makes_a_few_conditional_requests_and_a_third_finds_the_news(crawler, portal):
    portal.has_feed = True
    for number in range(20):
        portal.fill(2, old=2, section=f"editoria{chr(97 + number)}")
    assert len(crawler.sweep(portal)) == 40
    portal.hits.clear()
    assert crawler.sweep(portal) == []
    assert len(portal.hits) <= 15
    assert {hit.status for hit in portal.hits if hit.path != "/robots.txt"} == {304}
    news = portal.publish(0.1)
    assert [(article.title, article.backfill) for article in crawler.sweep(portal)] == [(news.title, False)]


def test_finds_articles_behind_short_anchors_and_opaque_addresses(crawler, portal):
    portal.teaser = lambda story: f'<div><b>{story.title}</b> <a href="{story.path}">Leia</a></div>'
    recent, _ = portal.fill(25, old=60), random.seed(1)
    for story in portal.stories:
        story.path = "/n/" + "".join(random.choices("abcdefgh", k=7))
    assert titles(crawler.sweep(portal)) == titles(recent)
    assert len(portal.hits) < 3.5 * len(recent)


def test_finds_recent_articles_in_a_listing_that_is_not_by_date(crawler, portal):
    recent = portal.fill(15, old=15)
    random.Random(4).shuffle(portal.stories)
    assert titles(crawler.sweep(portal)) == titles(recent)


def test_follows_articles_that_only_link_to_each_other(crawler, portal):
    recent = portal.fill(12, old=20)
    for story, older in zip(portal.stories, portal.stories[1:], strict=False):
        story.extra = f'<nav><a href="{older.path}">Anterior</a></nav>'
    portal.front_size, portal.routes["/cidade/"] = 1, Answer(status=404)
    assert titles(crawler.sweep(portal)) == titles(recent)
    assert crawler.tallies["p0"].results["old"] == 1


@pytest.mark.parametrize("order", [1, -1])
def test_reads_an_undated_sitemap_from_its_recent_end(crawler, portal, order):
    recent = portal.fill(15, old=400)
    portal.front_size, portal.routes["/cidade/"] = 2, Answer(status=404)
    portal.routes["/sitemap.xml"] = portal.sitemap(portal.stories[::order], dated=False)
    assert titles(crawler.sweep(portal)) == titles(recent)
    assert len(portal.hits) < 3.5 * len(recent)


def test_reads_a_sitemap_part_served_as_html_and_skips_the_old_part(crawler, portal):
    recent, packed = portal.fill(4, old=3), portal.publish()
    parts = {"?p=1": portal.stories[-1], "?p=2": recent[-1], ".gz": packed}
    entries = "".join(
        f"<sitemap><loc>{portal.url}sitemap.xml{name}</loc><lastmod>{story.published:%Y-%m-%d}</lastmod></sitemap>"
        for name, story in parts.items()
    )
    portal.routes |= {
        "/": portal.page("Portal", '<div id="app"></div>').replace("/cidade/", "#"),
        "/cidade/": Answer(status=404),
        "/robots.txt": f"Sitemap: {portal.url}indice",
        "/indice": xml(f"<sitemapindex>{entries}</sitemapindex>"),
        "/sitemap.xml?p=2": portal.sitemap(recent).body,
        "/sitemap.xml.gz": xml(gzip.compress(portal.sitemap([packed]).body.encode()), "application/gzip"),
    }
    assert titles(crawler.sweep(portal)) == titles([*recent, packed])
    assert "/sitemap.xml?p=1" not in portal.paths()


def test_an_unadvertised_broken_feed_dates_an_undated_page(crawler, portal):
    story = portal.publish(3)
    portal.routes["/feed/"] = xml(portal.feed().body.replace("Notícias", "A\x0b & B&nbsp;"))
    published, story.published = story.published, None
    (article,) = crawler.sweep(portal)
    assert (article.date_publish, article.date_source) == (published, "feed")


@pytest.mark.parametrize("is_listed_late", [False, True])
def test_a_sitemap_shows_midnight_utc_to_be_a_real_time_for_good(crawler, portal, is_listed_late):
    midnight = datetime.now(UTC).replace(hour=0, minute=0, second=0, microsecond=0) - timedelta(days=2)
    story = portal.publish(published=midnight)
    portal.routes["/robots.txt"] = f"Sitemap: {portal.url}sitemap.xml"
    if is_listed_late:
        portal.routes["/sitemap.xml"] = portal.sitemap([story], dated=False)
        assert [article.date_precision for article in crawler.sweep(portal)] == ["day"]
    portal.routes["/sitemap.xml"] = portal.sitemap([story])
    (article,) = crawler.sweep(portal)
    assert (article.date_publish, article.date_precision) == (midnight, "minute")

    portal.routes["/sitemap.xml"] = portal.sitemap([story], dated=False)
    story.title += " hoje"
    assert [article.date_publish for article in crawler.revisit(portal)] == [midnight]


def test_a_midnight_that_leaves_the_day_standing_is_not_fetched_at_every_sweep(crawler, portal):
    midnight = datetime.now(UTC).replace(hour=0, minute=0, second=0, microsecond=0) - timedelta(days=2)
    story = portal.publish(published=midnight, path=f"/{midnight:%Y/%m/%d}/obra-na-ponte")
    portal.routes["/robots.txt"] = f"Sitemap: {portal.url}sitemap.xml"
    articles = []
    for _ in range(4):
        portal.publish()
        portal.routes["/sitemap.xml"] = portal.sitemap(portal.stories)
        articles += crawler.sweep(portal)
    assert {article.date_precision for article in articles if article.title == story.title} == {"day"}
    assert portal.paths().count(story.path) <= 2


def test_a_stale_feed_is_noticed_and_the_pages_are_followed(crawler, portal):
    recent, portal.has_feed = portal.fill(3, old=4), True
    portal.routes["/novidades.rss"] = portal.feed(portal.stories[3:])
    assert titles(crawler.sweep(portal)) == titles(recent)
    assert [(report.status, report.cause) for report in crawler.health()] == [("ok", "stale_feed")]


def test_a_bad_link_costs_only_itself(crawler, portal):
    portal.menu = (
        '<a href="sms:190">a</a><a href="http://[x]/">b</a><a href="http://a:b/">c</a><a href="file:///x">'
    )
    recent = portal.fill(2)
    assert titles(crawler.sweep(portal)) == titles(recent)


def test_an_endless_calendar_and_a_silent_server_are_bounded_and_hold_up_nobody(crawler, portal, serve):
    def month(handler):
        number = int(handler.path.partition("=")[2])
        links = [f'<a href="/eventos?d={40 * number + day}">{day}</a>' for day in range(1, 31)]
        return portal.page("Eventos", " ".join(links) + f'<a href="/eventos?d={number + 1}">Próximo</a>')

    recent, silent = portal.fill(3), serve()
    portal.menu, portal.routes["/eventos"] = '<a href="/eventos?d=1">Eventos</a>', month
    silent.routes["/robots.txt"] = never_answers
    assert titles(crawler.sweep(portal, silent, timeout=timedelta(seconds=3))) == titles(recent)
    assert sum("eventos" in path for path in portal.paths()) <= 10
    assert [report.cause for report in crawler.health()] == [None, "timeout"]


def test_tag_pages_are_left_once_they_yield_nothing(crawler, portal):
    recent = portal.fill(3, old=60)
    portal.menu = "".join(f'<a href="/tag/t{n}/">Tema</a>' for n in range(30))
    portal.routes |= {f"/tag/t{n}/": portal.listing(portal.stories[n + 20 : n + 22]) for n in range(30)}
    assert titles(crawler.sweep(portal)) == titles(recent)
    assert sum("/tag/" in path for path in portal.paths()) <= 4


def test_a_portal_that_answers_only_on_www_is_crawled_however_it_is_listed(crawler, portal, names):
    names |= {"www.gazeta.test": "127.0.0.1", "gazeta.test": "127.0.0.1"}
    bare, www = (f"http://{prefix}gazeta.test:{portal.server_port}" for prefix in ("", "www."))
    recent, answer = portal.fill(3), portal.answer
    portal.teaser = lambda story: f'<a href="{bare}{story.path}">{story.title}</a>'
    portal.answer = lambda h: answer(h) if h.headers["Host"].startswith("www.") else redirect(www + h.path)
    assert sorted(article.url for article in crawler.sweep(bare)) == [www + story.path for story in recent]
    assert sum(hit.status == 301 for hit in portal.hits) == 2  # robots.txt and the front page


def test_a_regional_edition_stays_within_its_path(crawler, serve):
    portal = serve(root="/pr/norte")
    recent = portal.fill(3)
    elsewhere = [
        portal.publish(path="/pr/norte-pioneiro/materia/7001"),
        portal.publish(path="/sp/materia/7002"),
    ]
    portal.routes |= {
        "/robots.txt": f"Sitemap: {portal.origin}/tudo.xml",
        "/tudo.xml": portal.sitemap(portal.stories),
    }
    assert titles(crawler.sweep(portal)) == titles(recent)
    assert not {"/", *(story.path for story in elsewhere)} & set(portal.paths())


def test_nothing_leaves_the_portal(crawler, portal, serve):
    outside, recent = serve("127.0.0.2"), portal.fill(2)
    portal.menu = f'<a href="/amigo">Amigo</a> <a href="{outside.url}">Outro</a> <a href="/salto">Salto</a>'
    portal.routes |= {
        "/amigo": redirect(outside.url),
        "/salto": f'<html><head><meta http-equiv="refresh" content="0; url={outside.url}"></head></html>',
        "/robots.txt": f"Sitemap: {outside.url}sitemap.xml",
    }
    assert titles(crawler.sweep(portal)) == titles(recent)
    assert outside.hits == []


def test_security_headlines_are_fetched_first(crawler, portal):
    portal.fill(5)
    story = portal.publish(150, title="Polícia prende suspeito de assalto em posto do centro")
    assert crawler.sweep(portal)[0].title == story.title


def test_a_sweep_that_hits_its_page_limit_is_carried_on_by_the_next(crawler, portal):
    recent = portal.fill(25)
    first = crawler.sweep(portal, max_pages=20)
    assert (crawler.tallies["p0"].stopped_by, len(portal.hits)) == ("page limit", 20)
    assert titles(first + crawler.sweep(portal)) == titles(recent)
    assert all(portal.paths().count(story.path) == 1 for story in recent)


def test_a_mended_entry_brings_back_what_was_passed_over(crawler, portal):
    kept, excluded, old = portal.publish(), portal.publish(path="/esporte/9001"), portal.publish(24 * 20)
    assert titles(crawler.sweep(Portal(name="p", url=portal.url, exclude=("/esporte/",)))) == [kept.title]
    assert excluded.path not in portal.paths()
    assert titles(crawler.sweep(portal, max_age=timedelta(days=30))) == titles([excluded, old])


def test_an_article_that_fails_for_a_while_is_not_lost(crawler, portal):
    story, failures = portal.publish(), [Answer(status=502)] * 3
    portal.routes[story.path] = lambda _: failures.pop() if failures else portal.story_page(story)
    assert titles(crawler.sweep(portal)) == [story.title]


def test_a_huge_page_and_a_video_are_refused_with_the_reason(crawler, portal):
    small, huge, video = portal.fill(3)
    portal.routes[huge.path] = "<p>x</p>" * 2_400_000
    portal.routes[video.path] = Answer(bytes(1000), headers={"Content-Type": "video/mp4"})
    assert titles(crawler.sweep(portal)) == [small.title]
    assert crawler.tallies["p0"].reasons == {"too_large": 1, "not_html": 1}


def test_a_parameter_that_changes_at_every_visit_is_learned_to_be_noise(crawler, portal):
    tokens = (f"v{number}x" for number in range(10_000))
    portal.teaser = lambda story: f'<a href="{story.path}?origem={next(tokens)}">{story.title}</a>'
    recent = portal.fill(14, old=10)
    assert titles(crawler.sweep(portal)) == titles(recent)
    portal.hits.clear()
    assert crawler.sweep(portal) == []
    assert len(portal.hits) <= 15


def test_follows_a_listing_whose_next_link_has_no_usual_name(crawler, portal):
    recent = portal.fill(27, old=3)
    for number in range(10):
        onward = f'<a href="/cidade/f/{number + 2}">Continuar</a>'
        path = f"/cidade/f/{number + 1}" if number else "/cidade/"
        portal.routes[path] = portal.listing(portal.stories[3 * number : 3 * number + 3], onward)
    assert titles(crawler.sweep(portal, max_depth=3)) == titles(recent)


@pytest.mark.parametrize("days_ago", [0, 400])
def test_a_sitemap_with_one_date_on_everything_is_not_believed(crawler, portal, days_ago):
    recent = portal.fill(15, old=100)

    def stamped(_):
        stamp = datetime.now(UTC) - timedelta(days=days_ago)
        return portal.sitemap([replace(story, updated=stamp) for story in portal.stories])

    portal.routes["/sitemap.xml"] = stamped
    assert titles(crawler.sweep(portal)) == titles(recent)
    assert len(portal.hits) < 3.5 * len(recent)
    portal.hits.clear()
    crawler.sweep(portal)
    assert len(portal.hits) <= 15


@pytest.mark.parametrize("place", ["before", "after"])
def test_a_block_of_old_articles_on_every_page_does_not_end_the_listing(crawler, portal, place):
    recent, listing, draw = portal.fill(45, old=80), portal.listing, random.Random(2)

    def with_old_ones(stories, onward=""):
        block = draw.sample(portal.stories[60:], 4)
        return listing(block + stories if place == "before" else stories + block, onward)

    portal.listing = with_old_ones
    assert titles(crawler.sweep(portal)) == titles(recent)


@pytest.mark.parametrize("anchor", ["{}", "Veja toda a programação do dia {}"])
def test_a_calendar_whose_links_look_like_articles_is_escaped(crawler, portal, anchor):
    def day(handler):
        number = int(handler.path.rpartition("/")[2])
        links = (f'<a href="/dia/{number + 31 * step}">{anchor.format(step)}</a>' for step in range(1, 31))
        return portal.page("Programação", " ".join(links))

    recent, answer = portal.fill(3), portal.answer
    portal.menu = '<a href="/dia/20260101">Programação</a>'
    portal.answer = lambda handler: (day if handler.path.startswith("/dia/") else answer)(handler)
    assert titles(crawler.sweep(portal, max_pages=100)) == titles(recent)
    assert sum("/dia/" in path for path in portal.paths()) <= 10


def test_reads_a_sitemap_that_robots_txt_names_after_many_others(crawler, portal):
    stories, portal.front_size, portal.routes["/"] = portal.fill(2), 0, "<p>Em breve</p>"
    portal.routes["/robots.txt"] = "".join(f"Sitemap: {portal.url}mapa{n}.xml\n" for n in range(12))
    portal.routes["/mapa11.xml"] = portal.sitemap(stories)
    assert titles(crawler.sweep(portal)) == titles(stories)


def test_a_links_query_is_sent_in_its_pages_encoding(crawler, portal):
    story = portal.publish(path="/ler.php?editoria=pol%EDcia&id=4810")
    front = f'<h3><a href="/ler.php?editoria=polícia&amp;id=4810">{story.title}</a></h3>'
    portal.routes["/"] = Answer(
        front.encode("latin-1"), headers={"Content-Type": "text/html; charset=latin1"}
    )
    assert [article.url for article in crawler.sweep(portal)] == [portal.origin + story.path]
