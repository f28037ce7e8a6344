from dataclasses import replace
from datetime import timedelta

from elasticsearch import helpers

from ir.health import PortalHealth, publish_health
from tests.support.desk import running_desk
from tests.support.newsroom import BOAT, NOW, href, report, select, texts


def test_one_query_filters_every_figure(newsroom):
    page = newsroom.client().get("/?q=maconha&period=30d")
    assert texts(page, ".stat strong") == ["3", "3", "2", "2"]
    assert texts(page, ".bars a") == ["Drogas 3", "Guaíra 2", "Londrina 1", "Gazeta 2", "Diário 1"]
    assert texts(page, "#stories .headline") == [BOAT.title]
    assert "2 notícias em 2 portais" in texts(page, "#stories .meta")[0]


def test_a_town_on_the_map_drills_down(newsroom):
    client = newsroom.client()
    (town,) = select(client.get("/"), ".map-towns a[aria-label='Guaíra: 2 notícias']")
    page = client.get(town.get("href"))
    assert texts(page, ".stat strong")[0] == "2"
    assert texts(client.get(href(page, "a", "Ler as notícias")), "#total") == ["2 notícias em 1 caso"]


def test_undated_backfill_is_not_counted_and_the_page_says_so(newsroom):
    assert "1 notícia sem data" in texts(newsroom.client().get("/?q=biblioteca"), ".empty")[0]


def test_links_to_kibana_only_where_there_is_one(stocked_engine, tmp_path):
    for name, url in (("with", "http://127.0.0.1:5601/"), ("without", None)):
        with running_desk(stocked_engine, tmp_path / name, kibana_url=url) as desk:
            links = {
                a.get("href") for a in select(desk.client().get("/"), "a") if "Kibana" in a.text_content()
            }
        assert links == ({url} if url else set())


def test_the_latest_articles_may_be_days_apart(desk):
    reports = [report(f"Feira {number}", "Texto.", 1 + 50 * number) for number in range(9)]
    documents = [{"_source": article.to_document()} for article in reports]
    helpers.bulk(desk.engine.client, documents, index=desk.engine.alias("articles"), refresh=True)
    for period, count in (("all", 6), ("30d", 6), ("7d", 4)):
        page = desk.client().get(f"/?period={period}")
        assert texts(page, ".latest .headline") == [f"Feira {number}" for number in range(count)]


def test_a_new_installation_explains_itself_then_shows_what_rises_and_which_portals_fail(desk):
    client = desk.client()
    for path in ("/", "/busca/"):
        assert texts(client.get(path), ".empty h2") == ["Ainda não há notícias"]
    assert texts(client.get("/portais/"), ".empty h2") == ["Nenhum portal foi verificado ainda"]

    usual = [report("Feira abre", "Texto.", hours_ago) for hours_ago in range(1, 24 * 20, 3)]
    tags = {"topics": ("roubo_furto",), "municipalities": ("Toledo",)}
    burst = [report("Loja é assaltada", "Texto.", 2, **tags) for _ in range(12)]
    documents = [{"_source": article.to_document()} for article in usual + burst]
    helpers.bulk(desk.engine.client, documents, index=desk.engine.alias("articles"), refresh=True)
    surge = href(client.get("/"), "#rising a", "Roubo e furto em Toledo")
    assert texts(client.get(surge), "#total") == ["12 notícias"]

    good = PortalHealth(
        portal="A", url="https://a.example/", status="ok", checked_at=NOW - timedelta(hours=1)
    )
    bad = replace(good, portal="B", status="failing", cause_label="Sem DNS", advice_label="Confira o nome.")
    publish_health(desk.engine, [good, bad], ["A", "B"])
    page = client.get("/portais/")
    assert texts(page, "td:nth-child(2)") == ["Com falha Sem DNS Confira o nome.", "Normal"]
    assert "A coleta parece parada" in page.text
    assert texts(client.get("/portais/?status=ok"), "td strong") == ["A"]
