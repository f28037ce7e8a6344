"""A source that is not a portal, built on nothing but the session and `store_article`."""

import asyncio
import json
import time
from datetime import datetime, timedelta

import pytest

from crawler.fetch.errors import FetchError
from crawler.fetch.runtime import open_fetcher
from crawler.health.assessment import assess
from crawler.intake.store import store_article
from crawler.options import CrawlOptions, WatchOptions
from crawler.outbox import Outbox
from crawler.portal import Portal
from crawler.session import PortalSession, Tools
from ir.article import Article
from tests.support.portals import Answer, redirect

OPTIONS = CrawlOptions(delay=timedelta(0))


async def read_notes(session):
    try:
        reply = await session.get_source(f"{session.portal.url}notas.json")
    except FetchError as error:
        session.note_failure(error)
        return []
    session.note_answer()
    notes = (Article(**note, date_download=reply.fetched_at) for note in json.loads(reply.body))
    return [store_article(session, note) for note in notes]


@pytest.fixture
def read(crawler, portal):
    listed = Portal(name="Bombeiros", url=portal.url, city="Toledo")

    async def run(clock):
        async with open_fetcher(crawler.database, OPTIONS) as fetcher:
            tools = Tools(crawler.database, fetcher, None, OPTIONS, WatchOptions(), clock)
            return await read_notes(PortalSession(listed, tools))

    def read(answer, clock=time.time):
        portal.routes["/notas.json"] = answer
        results = asyncio.run(run(clock))
        return results, assess(crawler.database, [listed], OPTIONS, time.time())[0]

    return read


def notes(portal, text):
    body = json.dumps([{"url": f"{portal.url}nota/1", "title": "Incêndio no centro", "maintext": text}])
    return Answer(body, headers={"Content-Type": "application/json"})


def test_it_inherits_the_portals_name_backfill_repeats_and_versions(crawler, portal, read):
    results = [read(notes(portal, text))[0] for text in ("Sem feridos.", "Sem feridos.", "Dois feridos.")]
    assert results == [["new"], ["known"], ["updated"]]
    first, second = Outbox(crawler.database).pending(10)
    article = second.unpack()
    assert (article.portal, article.portal_city, article.backfill) == ("Bombeiros", "Toledo", True)
    assert (second.action, article.id) == ("changed", first.article)
    assert first.unpack().date_download == article.date_download < article.date_modify
    assert crawler.database.value("SELECT revisit_at FROM articles") is None  # it is no page to fetch


def test_it_inherits_the_guards_and_health(portal, serve, read):
    assert read(notes(portal, "Sem feridos."))[1].status == "ok"
    elsewhere = serve()
    assert read(redirect(elsewhere.url))[1].cause == "moved"
    assert (elsewhere.hits, portal.paths()[0]) == ([], "/robots.txt")


def test_the_state_keeps_the_time_of_the_clock_that_it_was_given(crawler, portal, read):
    then = datetime.fromisoformat("2020-01-01T00:00Z").timestamp()
    read(notes(portal, "Sem feridos."), lambda: then)
    for column, table in (("answered_at", "portals"), ("seen_at", "pages"), ("queued_at", "outbox")):
        assert crawler.database.value(f"SELECT {column} FROM {table}") == then
