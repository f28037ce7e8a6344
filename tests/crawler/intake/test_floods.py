import time
from datetime import UTC, datetime, timedelta

import pytest

from crawler.intake import floods
from crawler.intake.store import store_article
from crawler.options import CrawlOptions, WatchOptions
from crawler.portal import Portal
from crawler.session import PortalSession, Tools
from crawler.state.records import Lead
from tests.support.articles import make_article

HOUR, DAY = 3600, 86_400


class Newsroom:
    """A portal that has published `daily` articles for a week, on a clock that the test moves."""

    def __init__(self, database, daily):
        self.now, self._count = time.time() - 7 * DAY, 0
        tools = Tools(database, None, None, CrawlOptions(), WatchOptions(), lambda: self.now)
        self._session = PortalSession(Portal(name="Gazeta", url="https://gazeta.example/"), tools)
        self._session.memory.update_portal(filled=True)
        assert self.alerting(7 * daily, over=7 * DAY) == 7 * daily

    def queue(self, count, origin):
        with self._session.memory.database.transaction():
            for url in (f"https://gazeta.example/arquivo/{number}" for number in range(count)):
                self._session.memory.save_lead(Lead(url=url, key=url, origin=origin, parent=""), urgent=False)

    def alerting(self, count, over, origin="feed"):
        """Stores that many, evenly over those seconds, and returns how many are not backfill."""
        news = 0
        with self._session.memory.database.transaction():
            for _ in range(count):
                self.now, self._count = self.now + over / count, self._count + 1
                url, at = f"https://gazeta.example/{self._count}", datetime.fromtimestamp(self.now, UTC)
                article = make_article(url=url, date_publish=at, date_download=at)
                store_article(self._session, article, lead=Lead(url=url, key=url, origin=origin, parent=""))
                news += not self._session.memory.article(article.id).backfill
        return news


@pytest.mark.parametrize(("daily", "in_an_hour"), [(5, 150), (600, 240)])
def test_a_busy_morning_is_news(crawler, daily, in_an_hour):
    assert Newsroom(crawler.database, daily).alerting(2 * in_an_hour, over=2 * HOUR) == 2 * in_an_hour


def test_what_a_portal_published_while_we_were_down_is_news(crawler):
    newsroom = Newsroom(crawler.database, 150)
    newsroom.now += 3 * DAY
    assert newsroom.alerting(450, over=450) == 450


def test_catching_up_is_news_even_when_it_takes_hours(crawler):
    newsroom = Newsroom(crawler.database, 300)
    newsroom.now += 3 * DAY
    assert newsroom.alerting(900, over=2.5 * HOUR) == 900


@pytest.mark.parametrize(("waiting", "alerting"), [(1000, 50), (40, 100)])
def test_articles_of_one_time_are_a_flood_as_soon_as_many_more_wait(crawler, waiting, alerting):
    newsroom = Newsroom(crawler.database, 24)
    newsroom.queue(waiting, origin="sitemap")
    assert newsroom.alerting(100, over=100, origin="sitemap") == alerting
    assert newsroom.alerting(1, over=1, origin="feed") == 1


def test_a_flood_that_trickles_in_is_cut_short_and_spares_other_news(crawler):
    newsroom = Newsroom(crawler.database, 24)
    assert newsroom.alerting(2000, over=2 * HOUR, origin="sitemap") == 200
    assert newsroom.alerting(1, over=1, origin="feed") == 1
    assert newsroom.alerting(1, over=600, origin="sitemap") == 1


def test_a_feeds_flood_is_backfill_from_its_first_article_and_shows_in_health(crawler, portal, monkeypatch):
    monkeypatch.setattr(floods, "_LEAST_ARTICLES", 20)
    portal.has_feed, portal.front_size = True, 0
    portal.routes["/novidades.rss"] = lambda _: portal.feed(portal.stories)
    portal.fill(3)
    crawler.sweep(portal)
    for _ in range(40):
        portal.publish(0.01)
    begun = crawler.sweep(portal, max_pages=10)
    news = portal.publish(0)
    articles = begun + crawler.sweep(portal)
    assert (len(articles), [article.title for article in articles if not article.backfill]) == (
        41,
        [news.title],
    )
    (report,) = crawler.health()
    assert (report.status, report.cause, "40" in report.cause_label) == ("warning", "flood", True)
    assert report.usual_24h < 2
    assert crawler.health(timedelta(hours=25))[0].cause is None


def test_the_last_hours_news_alerts_though_listed_with_a_flood(crawler, portal, monkeypatch):
    monkeypatch.setattr(floods, "_LEAST_ARTICLES", 20)
    portal.has_feed, portal.front_size = True, 0
    portal.routes["/novidades.rss"] = lambda _: portal.feed(portal.stories)
    portal.fill(3)
    crawler.sweep(portal)
    for _ in range(25):
        portal.publish(3)
    news = portal.publish(0)
    articles = crawler.sweep(portal)
    assert (len(articles), [each.title for each in articles if not each.backfill]) == (26, [news.title])
