import threading
from datetime import UTC, datetime

import pytest

from atalaia.archive.relabelling import Relabeller
from crawler.portal import Portal
from dashboards.desk.criteria import Criteria
from ir.article import Article
from ir.health import PortalHealth, publish_health
from ir.search.lookup import get_article
from ir.urls import article_id
from ir.writer import Arrival
from tests.support.alerting import add_alert, announced
from tests.support.articles import make_article
from tests.support.collections import Collector
from tests.support.desk import running_desk
from tests.support.portals import serving
from tests.support.receivers import webhook_server
from tests.support.waiting import wait_until

GAZETA, TRIBUNA = "https://gazeta.example/", "https://tribuna.example/"


class Archive:
    def __init__(self, writer):
        self.writer, self.engine = writer, writer.engine

    def add(self, url, **fields):
        article = make_article(url=url, **fields)
        self.writer.write([Arrival(article)])
        return article

    def follow(self, *portals):
        """As a new run does. Returns each stored article by its address."""
        relabeller = Relabeller(self.writer, lambda: list(portals))
        relabeller.catch_up(threading.Event())
        self.labelling = relabeller.writer
        return {
            hit["_source"]["url"]: Article.from_document(hit["_source"])
            for hit in self.engine.scan("articles")
        }

    def names(self, *portals):
        return [article.portal for _, article in sorted(self.follow(*portals).items())]


@pytest.fixture
def archive(writer):
    return Archive(writer)


def test_a_rename_reaches_stored_and_late_articles_and_makes_no_version_or_alert(archive):
    url = archive.add(f"{GAZETA}1", portal="Gazeta").url
    before = archive.follow(Portal(name="Gazeta", url=GAZETA))[url]
    renamed = Portal(name="Folha", url=GAZETA)
    after = archive.follow(renamed)[url]
    assert after.to_document() == before.to_document() | {"portal": "Folha"}

    late = make_article(url=f"{GAZETA}2", portal="Gazeta")  # from the outbox, or a sweep that began earlier
    archive.labelling.write([Arrival(late)])
    assert get_article(archive.engine, late.id).portal == "Folha"
    archive.add(f"{GAZETA}3", portal="Gazeta")  # from an old export
    assert archive.names(renamed) == ["Folha"] * 3
    assert archive.names(Portal(name="gazeta.example", url=GAZETA)) == ["gazeta.example"] * 3


def test_portals_may_trade_names_and_move_and_one_that_left_keeps_its_own(archive):
    north = f"{GAZETA}norte/"
    for url, name in ((GAZETA, "A"), (north, "Norte"), (TRIBUNA, "B")):
        archive.add(f"{url}1", portal=name)
    archive.follow(
        Portal(name="A", url=GAZETA), Portal(name="B", url=TRIBUNA), Portal(name="Norte", url=north)
    )
    traded = Portal(name="B", url=GAZETA), Portal(name="A", url=TRIBUNA)
    assert archive.names(*traded) == archive.names(*traded) == ["B", "Norte", "A"]
    archive.follow(traded[0], Portal(name="A", url="https://nova.example/"))
    assert archive.names(traded[0], Portal(name="Nova", url="https://nova.example/")) == [
        "B",
        "Norte",
        "Nova",
    ]


def test_city_and_tags_reach_a_portal_with_the_default_name_and_its_places(archive):
    url = archive.add(f"{GAZETA}1", title="Polícia prende ladrão em Palmas").url
    imported = archive.add("https://www.tribuna.example/1", portal_city="Toledo", portal_tags=("acervo",)).url

    def labels(**listed):
        stored = archive.follow(
            Portal(name="gazeta.example", url=GAZETA, **listed), Portal(name="T", url=TRIBUNA)
        )
        assert (stored[imported].portal, stored[imported].portal_city) == ("T", "Toledo")
        return stored[url].portal_city, stored[url].portal_tags, stored[url].municipalities

    assert labels(city="Palmas", tags=("sul",)) == ("Palmas", ("sul",), ("Palmas",))
    assert labels(city="Cambé", tags=("rádio",))[:2] == ("Cambé", ("rádio",))
    assert labels() == (None, (), ())


def test_a_rename_made_along_with_the_upgrade_is_followed(archive):
    archive.add(f"{GAZETA}1", portal="Gazeta")
    report = PortalHealth(portal="Gazeta", url=GAZETA, status="ok", checked_at=datetime.now(UTC))
    publish_health(archive.engine, [report], ["Gazeta"])
    assert archive.names(Portal(name="Folha", url=GAZETA)) == ["Folha"]


def test_saved_searches_and_collections_follow_once(archive, tmp_path):
    article = archive.add(f"{GAZETA}1", portal="Gazeta")
    archive.follow(Portal(name="Gazeta", url=GAZETA), Portal(name="Tribuna", url=TRIBUNA))
    with running_desk(archive.engine, tmp_path) as desk:
        from dashboards.desk.collections.models import Item
        from dashboards.desk.renamed_portals import follow_renames

        def followed(search):
            for _ in range(2):
                follow_renames(archive.engine)
            search.refresh_from_db()
            return search.criteria

        Collector(desk, desk.analyst).create(articles=[article])
        search = add_alert(desk.analyst, "q=roubo -portal:tribuna&portal=Gazeta&relevant=a").search
        broken = add_alert(desk.analyst, "q=portal:(Gazeta").search
        archive.follow(Portal(name="Tribuna", url=GAZETA), Portal(name="Voz", url=TRIBUNA))
        since = add_alert(desk.analyst, "portal=Tribuna").search
        from_old_tab = add_alert(desk.analyst, "portal=Gazeta").search

        assert followed(search) == Criteria.parse('q=roubo -portal:"Voz"&portal=Tribuna&relevant=a')
        assert followed(since).portals == followed(from_old_tab).portals == ("Tribuna",)
        assert followed(broken).text == "portal:(Gazeta"
        assert Item.objects.get().source == "Tribuna"


def test_an_alert_on_a_portal_outlasts_its_renaming_by_a_sweep_and_under_the_watch(atalaia):
    def names():
        return [(article.portal, article.portal_city) for article in atalaia.articles()]

    with serving() as portal, webhook_server() as webhook:

        def list_as(name, **more):
            atalaia.list_portals({"name": name, "url": portal.url, "delay": 0, **more})

        portal.fill(2)
        list_as("Gazeta")
        assert atalaia.run("crawl").returncode == 0
        with running_desk(atalaia.engine, atalaia.folder) as desk:
            for query in ("portal=Gazeta", "q=portal:Gazeta"):
                add_alert(desk.analyst, query, webhook)
            atalaia.start("alerts")
            list_as("Folha", city="Toledo")
            story = portal.publish(hours_ago=0)
            assert atalaia.run("crawl").returncode == 0
            assert names() == [("Folha", "Toledo")] * 3
            wait_until(lambda: len(webhook.received) == 2, 120)
            assert announced(webhook) == [[article_id(portal.origin + story.path)]] * 2

        visits = len(portal.hits)
        atalaia.start("watch")
        wait_until(lambda: len(portal.hits) > visits, 120)
        list_as("Voz")
        wait_until(lambda: names() == [("Voz", None)] * 3, 120)
