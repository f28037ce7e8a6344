from playwright.sync_api import expect

from ir.save_queue import delete_documents
from tests.support.articles import make_article
from tests.support.browser import watched_page
from tests.support.collections import Collector, ids
from tests.support.desk import running_desk
from tests.support.subjects import store, subject_articles
from tests.support.waiting import wait_until

# Where the page's own viewport puts the given points at first.
ON_SCREEN = """async (points) => {
  const { Viewport } = await import("/static/collections/map/viewport.js");
  const { x, y, width, height } = document.getElementById("map-canvas").getBoundingClientRect();
  const viewport = Object.assign(new Viewport(), { width, height });
  viewport.frame(points);
  viewport.project(points);
  return points.map((point) => ({ ...point, at: [x + point.left, y + point.top] }));
}"""


def ask(collector, path="", **query):
    return collector.client.get(f"/colecoes/{path}mapa/dados/", query).json()


def finished(collector, path="", **query):
    return wait_until(lambda: (answer := ask(collector, path, **query))["state"] != "working" and answer)


def test_a_map_is_explored_and_a_selection_becomes_a_collection(ana, page):
    store(ana.engine, subject_articles(8))
    page.goto("/colecoes/mapa/")
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.locator("#map-count")).to_have_text("32 notícias")
    points = page.evaluate(ON_SCREEN, finished(ana)["points"])
    point = min(points, key=lambda each: each["at"][1])

    page.mouse.click(*point["at"])
    expect(page.locator("#map-card").get_by_role("link", name="Original")).to_have_attribute(
        "href", point["url"]
    )
    page.get_by_role("button", name="Fechar").click()
    page.context.route("https://*.example/**", lambda route: route.fulfill(body="original"))
    page.keyboard.down("Control")
    with page.context.expect_page() as opened:
        page.mouse.click(*point["at"])
    page.keyboard.up("Control")
    opened.value.wait_for_url(point["url"])
    opened.value.close()

    # Zoom keeps the point under the cursor, and a drag carries it along.
    x, y = point["at"]
    page.mouse.wheel(0, -800)
    page.mouse.down()
    page.mouse.move(x, y + 150, steps=3)
    page.mouse.up()
    page.mouse.move(x + 1, y + 150)
    expect(page.locator("#map-tip")).to_have_text(point["title"])
    page.get_by_role("button", name="Mostrar tudo").click()

    middle = sorted(each["at"][0] for each in points)[15:17]
    box, edge = page.locator("#map-canvas").bounding_box(), sum(middle) / 2
    page.locator("#map-lasso").click()
    left, top, bottom = box["x"] + 2, box["y"] + 2, box["y"] + box["height"] - 2
    page.mouse.move(left, top)
    page.mouse.down()
    for corner in ((edge, top), (edge, bottom), (left, bottom)):
        page.mouse.move(*corner)
    page.mouse.up()
    expect(page.locator("#map-list li")).to_have_count(16)
    for typed in ("safra", "nada disso", ""):
        page.get_by_label("Destacar títulos").fill(typed)
        expect(page.locator("#map-list li")).to_have_count(16)

    page.locator("#map-selection summary").click()
    page.get_by_label("Nome da nova coleção").fill("Metade")
    page.get_by_role("button", name="Adicionar").click()
    expect(page.get_by_text("16 notícias adicionadas")).to_be_visible()
    assert ana.listed(ana.overview()["Metade"]["id"]) == {p["id"] for p in points if p["at"][0] < edge}


def test_a_collections_map_has_its_saved_pages_is_cached_and_drops_what_is_gone(ana, page):
    articles = store(ana.engine, subject_articles(1))[:2]
    outside = make_article(
        url="https://blog.example/a", title="<img src=x onerror=alert(1)>", topics=("roubo",)
    )
    pk = ana.create(articles=articles)
    page.goto(f"/colecoes/{pk}/mapa/?q=inexistente")
    expect(page.get_by_text("Não há notícias para o mapa")).to_be_visible()

    ana.receive(pk, [outside])
    page.goto(f"/colecoes/{pk}/mapa/")
    expect(page.locator("#map-legend li")).to_have_count(2)
    page.get_by_label("Cor por").select_option("Portal")
    expect(page.locator("#map-legend li")).to_have_count(3)
    page.get_by_role("button", name="blog.example").click()
    expect(page.locator("#map-list strong")).to_have_text(outside.title)

    cached = ask(ana, f"{pk}/")
    assert {point["id"] for point in cached["points"]} == ids([*articles, outside])
    assert cached == ask(ana, f"{pk}/")
    delete_documents(ana.engine, "articles", [articles[0].id])
    assert {point["id"] for point in finished(ana, f"{pk}/")["points"]} == ids([articles[1], outside])


def test_a_large_search_is_a_sample_and_keeps_its_map_while_news_arrives(
    engine, tmp_path, browser, monkeypatch
):
    monkeypatch.setattr("dashboards.desk.collections.views.topic_map._SLOW_MAP_ARTICLES", 0)
    first, *others = sorted(subject_articles(1), key=lambda article: article.id)
    store(engine, others)
    with (
        running_desk(engine, tmp_path, {"ATALAIA_MAP_MAX_ARTICLES": "1"}) as desk,
        watched_page(browser, desk.url, desk.cookie()) as page,
    ):
        ana = Collector(desk, desk.analyst)
        assert [point["id"] for point in finished(ana)["points"]] == [others[0].id]
        store(engine, [first])
        page.goto("/colecoes/mapa/")
        expect(page.locator("#map-count")).to_have_text("Amostra de 1 das 4 notícias")
        page.get_by_role("button", name="Atualizar").click()
        page.get_by_role("button", name=first.portal).wait_for()
        expect(page.locator("#map-stale")).to_be_hidden()

        page.goto("/colecoes/mapa/?q=(chuva")
        expect(page.get_by_text("Falta fechar este parêntese.")).to_be_visible()
