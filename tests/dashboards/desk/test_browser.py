"""The analyst's main paths, in Chromium."""

import csv
import re
import select
import socket
import socketserver
import threading
from contextlib import closing, contextmanager, suppress
from urllib.parse import quote, urlsplit

import pytest
from playwright.sync_api import expect

from ir.engine import EngineOptions, connect
from tests.support.browser import watched_page
from tests.support.desk import PASSWORD, running_desk
from tests.support.newsroom import BARGE, BOAT, BOAT_COPY, GREENHOUSE, HOSTILE
from tests.support.waiting import free_port

# Whatever the machine has installed, the last is wider than any system font.
WIDE_FONTS = [["DejaVu Sans", "normal"], ["monospace", "normal"], ["monospace", "0.1em"]]
OVERFLOW_IN_FONT = """(html, [fontFamily, letterSpacing]) => {
    for (const each of html.querySelectorAll("*")) Object.assign(each.style, {fontFamily, letterSpacing});
    return html.scrollWidth - html.clientWidth;
}"""


@pytest.fixture
def desk(newsroom):
    return newsroom


def result(page, article):
    return page.locator(".results > li").filter(has_text=article.title)


def test_logging_in_by_keyboard_leads_to_the_shared_search_and_out_again(browser, desk):
    with watched_page(browser, desk.url) as page:
        page.goto("/busca/?q=estufa")
        page.get_by_label("Usuário").press_sequentially("ana")
        page.keyboard.press("Tab")
        page.keyboard.type(f"{PASSWORD}\n")
        expect(page.locator(".results .headline")).to_have_text([GREENHOUSE.title])
        page.get_by_label("Menu da conta").press("Enter")
        page.get_by_role("button", name="Sair").click()
        expect(page).to_have_url("/entrar/")
        page.goto("/")
        expect(page.get_by_role("button", name="Entrar")).to_be_visible()


def test_searching_judging_saving_and_reopening(page):
    page.goto("/busca/")
    page.keyboard.press("/")
    page.keyboard.type("maconha\n")
    expect(page.locator("#total")).to_have_text("3 notícias em 2 casos")
    result(page, BOAT).get_by_role("button", name="Relevante", exact=True).click()
    expect(page.get_by_role("button", name="Remover o termo embarcação")).to_be_visible()
    expect(result(page, BARGE)).to_be_visible()
    page.get_by_role("button", name="Remover o termo embarcação").click()
    expect(page.get_by_role("button", name="Devolver o termo embarcação")).to_be_visible()
    page.locator("summary", has_text="Salvar busca").click()
    page.get_by_label("Nome da busca").fill("Tráfico no lago")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Tráfico no lago")
    page.get_by_role("link", name="Salvas").click()
    page.get_by_role("link", name="Tráfico no lago", exact=True).click()
    expect(result(page, BOAT).get_by_role("button", pressed=True)).to_have_text("Relevante")
    expect(page.get_by_role("button", name="Remover o termo embarcação")).to_have_count(0)


def test_judgments_outlast_a_reworded_query_but_not_a_new_subject(page):
    page.goto(f"/busca/?q=maconha&relevant={BOAT.id}")
    for query, panels in (("maconha lago", 1), ("feira", 0)):
        page.get_by_label("Palavras da busca").fill(query)
        page.keyboard.press("Enter")
        expect(page).to_have_title(re.compile(query))
        expect(page.get_by_role("heading", name="Busca refinada")).to_have_count(panels)


def test_drilling_down_from_the_map_and_exporting(page):
    page.goto("/")
    page.get_by_role("link", name="Guaíra: 2 notícias").click()
    expect(page.locator(".stat strong").first).to_have_text("2")
    page.locator(".columns a").first.press("Enter")
    expect(page).to_have_url(re.compile("since="))
    page.get_by_role("link", name="7 dias").click()
    page.get_by_role("link", name="Ler as notícias").click()
    page.locator("summary", has_text="Exportar").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Tabela (CSV)").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        assert [row["Título"] for row in csv.DictReader(file, delimiter=";")] == [BOAT_COPY.title, BOAT.title]


def test_every_page_fits_a_phone_and_keeps_to_the_content_policy(admin_page):
    admin_page.set_viewport_size({"width": 340, "height": 700})
    articles = [f"/noticia/{quote(article.id)}/" for article in (BOAT, HOSTILE)]
    lists = ["/salvas/", "/alertas/", "/colecoes/", "/portais/", "/usuarios/", "/auditoria/"]
    for path in [
        "/",
        f"/busca/?relevant={BOAT.id}",
        "/busca/clipping/",
        "/conta/",
        "/ajuda/",
        *articles,
        *lists,
    ]:
        assert admin_page.goto(path).ok, path
        assert admin_page.locator("html").evaluate("html => html.scrollWidth - html.clientWidth") == 0, path
        for font in WIDE_FONTS:
            assert admin_page.locator("html").evaluate(OVERFLOW_IN_FONT, font) == 0, (path, font)
    admin_page.goto("/api/docs")
    expect(admin_page.get_by_text("/api/articles").first).to_be_visible()


@contextmanager
def relay(port, url):
    """Makes the engine at `url` answer on `port` too."""
    target = urlsplit(url)

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            with suppress(OSError), socket.create_connection((target.hostname, target.port)) as engine:
                peers = {self.request: engine, engine: self.request}
                while data := (ready := select.select(peers, [], [])[0][0]).recv(65536):
                    peers[ready].sendall(data)

    with socketserver.ThreadingTCPServer(("127.0.0.1", port), Handler) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield
        finally:
            server.shutdown()


def test_pages_say_that_the_engine_is_down_and_recover_by_themselves(
    browser, stocked_engine, engine_url, tmp_path
):
    port = free_port()
    engine = connect(EngineOptions(url=f"http://127.0.0.1:{port}"), stocked_engine.index)
    with (
        closing(engine),
        running_desk(engine, tmp_path) as desk,
        watched_page(browser, desk.url, desk.cookie()) as page,
    ):
        api = page.request.get("/api/articles", headers={"Authorization": f"Bearer {desk.token()}"})
        assert (api.status, page.request.get("/healthz").status) == (503, 200)
        assert page.goto("/conta/").ok
        expect(page.get_by_text("O motor de busca está fora do ar")).to_be_visible()
        assert page.goto("/busca/?q=estufa").status == 503
        with relay(port, engine_url):
            expect(result(page, GREENHOUSE)).to_be_visible()
