from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from ir.save_queue import SaveQueue, delete_documents
from tests.support.articles import make_article
from tests.support.collections import ids, saved_ids
from tests.support.desk import filled
from tests.support.newsroom import select
from tests.support.subjects import store, subject_articles


def outside_pages(count):
    return [make_article(url=f"https://blog.example/{n}", title=f"Contrabando {n}") for n in range(count)]


def test_a_collection_is_created_renamed_and_deleted(ana):
    assert "A coleção está vazia" in ana.post("nova/", name="  Tráfico   na fronteira ").text
    pk = ana.overview()["Tráfico na fronteira"]["id"]
    assert "já tem uma coleção" in ana.post("nova/", name="TRÁFICO na fronteira").text
    assert "Dê um nome" in ana.post(f"{pk}/renomear/", name=" \0 ").text
    assert "até 100 caracteres" in ana.post(f"{pk}/renomear/", name="x" * 101).text
    assert list(ana.overview()) == ["Tráfico na fronteira"]
    assert "&lt;b&gt;Rotas" in ana.post(f"{pk}/renomear/", name="<b>Rotas").text
    ana.post(f"{pk}/excluir/")
    assert ana.overview() == {}


def test_results_and_single_articles_are_added_once_and_can_be_searched(ana):
    articles, pk = store(ana.engine, subject_articles(3)), ana.create()
    assert "3 notícias adicionadas" in ana.post("adicionar/", collection=pk, search="q=enchente").text
    assert "Nada de novo" in ana.post("adicionar/", collection=pk, ids=articles[0].id).text
    assert "1 notícia adicionada" in ana.post("adicionar/", name="fronteira", ids=articles[3].id).text
    assert "2 notícias adicionadas" in ana.post("adicionar/", name="Outra", search="q=safra", limit=2).text
    assert ana.call("post", f"/{pk}/pages", ids=["\ud800", "\0", "x" * 999, "outro"]).json() == {"added": 0}
    assert "parêntese" in ana.post("adicionar/", name="Nenhuma", search="q=(safra").text

    assert {name: (c["pages"], c["sources"]) for name, c in ana.overview().items()} == {
        "Fronteira": (4, 2),
        "Outra": (2, 1),
    }
    assert ana.listed(pk) == ids(articles[:4])
    assert ana.listed(pk, q="futebol") == ana.listed(pk, source="futebol.example") == {articles[3].id}
    assert "Falta fechar" in ana.read(f"{pk}/", q="(futebol")


def test_items_are_moved_and_removed_and_the_articles_stay(ana):
    articles = store(ana.engine, subject_articles(1))
    origin, target = ana.create("A", articles), ana.create("B", articles[:1])
    ana.post(f"{origin}/paginas/", collection=target, ids=[articles[0].id, articles[1].id])
    ana.post(f"{origin}/paginas/", remove=1, ids=articles[2].id)
    assert (ana.listed(origin), ana.listed(target)) == (ids(articles[3:]), ids(articles[:2]))
    assert len(list(ana.engine.scan("articles"))) == 4


def test_a_removed_page_stays_out_when_its_site_brings_more(ana):
    pk, pages = ana.create(), outside_pages(3)
    request_id = ana.receive(pk, pages[:2], watched=True)
    assert ana.listed(pk) == ids(pages[:2])
    ana.post(f"{pk}/paginas/", remove=1, ids=pages[0].id)
    store(ana.engine, pages[2:], "saved")
    SaveQueue(ana.engine).update(request_id, page_ids=[page.id for page in pages])
    assert ana.listed(pk) == saved_ids(ana.engine) == ids(pages[1:])


def test_removing_a_source_takes_its_pages_and_ends_its_watch(ana):
    articles = store(ana.engine, subject_articles(1))
    pk = ana.create(articles=articles)
    ana.receive(pk, outside_pages(2), watched=True)
    assert "2 páginas removidas" in ana.post(f"{pk}/fontes/remover/", source="blog.example").text
    assert (ana.listed(pk), ana.requests(pk), saved_ids(ana.engine)) == (ids(articles), [], set())


def test_a_saved_page_is_deleted_with_the_last_collection_that_holds_it(ana, chief):
    pages, first, second = outside_pages(2), ana.create(), chief.create()
    ana.receive(first, pages)
    chief.receive(second, pages[:1])
    ana.post(f"{first}/excluir/")
    assert saved_ids(ana.engine) == chief.listed(second) == ids(pages[:1])
    chief.post(f"{second}/excluir/")
    assert saved_ids(ana.engine) == set()
    assert not list(ana.engine.scan("requests"))


@pytest.mark.parametrize("was_seen", [True, False])
def test_a_saved_page_that_the_sweep_collects_later_is_listed_once(ana, was_seen):
    pk, (page,) = ana.create(), outside_pages(1)
    ana.receive(pk, [page])
    if was_seen:
        assert ana.listed(pk) == {page.id}
    store(ana.engine, [replace(page, title="Título do portal")])
    assert ana.read(f"{pk}/").count('class="headline"') == 1
    assert ana.client.get(f"/colecoes/{pk}/paginas/{page.id}/").url == f"/noticia/{page.id}/"


def test_an_article_that_left_the_index_is_reported_and_not_shown(ana):
    articles = store(ana.engine, subject_articles(1))
    pk = ana.create(articles=articles)
    delete_documents(ana.engine, "articles", [articles[0].id])
    assert ana.listed(pk) == ids(articles[1:])
    assert "1 notícia desta coleção não está" in ana.read(f"{pk}/")


def test_a_forgotten_page_is_counted_nowhere_until_it_is_back(ana):
    articles, pages = store(ana.engine, subject_articles(1)), outside_pages(2)
    pk = ana.create(articles=articles)
    ana.receive(pk, pages)

    def figures():
        return (
            ana.overview()["Fronteira"]["pages"],
            ana.overview()["Fronteira"]["sources"],
            ana.requests(pk)[0]["pages"],
        )

    assert figures() == (6, 5, 2)
    delete_documents(ana.engine, "articles", [articles[0].id])
    delete_documents(ana.engine, "saved", [pages[0].id])
    assert figures() == (4, 4, 1)
    assert articles[0].portal not in ana.read(f"{pk}/fontes/")
    store(ana.engine, articles[:1])
    assert figures() == (5, 5, 1)


def test_the_collection_that_was_picked_wins_over_a_name_left_in_its_field(ana, page):
    articles = store(ana.engine, subject_articles(1))
    origin, target = ana.create("A", articles), ana.create("B")
    ana.post(f"{origin}/paginas/", collection=target, name="Esquecido", ids=articles[0].id)
    page.goto(f"/noticia/{articles[1].id}/")
    page.get_by_text("Adicionar à coleção").click()
    page.get_by_label("Ou uma nova coleção").fill("C")
    page.get_by_role("button", name="Adicionar", exact=True).dblclick()
    expect(page.get_by_text("1 notícia adicionada a “C”")).to_be_visible()
    page.locator("select[name=collection]").select_option(label="B")
    expect(page.get_by_label("Ou uma nova coleção")).to_be_empty()
    page.get_by_role("button", name="Adicionar", exact=True).click()
    expect(page.get_by_text("1 notícia adicionada a “B”")).to_be_visible()
    assert {name: each["pages"] for name, each in ana.overview().items()} == {"A": 3, "B": 2, "C": 1}


@pytest.mark.parametrize("query", ["q=carga", "q=carga&sort=date", "q=carga&copies=1", "sort=oldest"])
def test_the_first_twenty_are_the_twenty_shown_even_after_more_arrived(ana, query):
    now = datetime.now(UTC)

    def report(number):
        when = now - timedelta(hours=9 * number)
        return make_article(
            url=f"https://gazeta.example/{number}",
            title="Carga " + "roubada " * (number * 7 % 11),
            story_id=f"caso{number // 2}",
            date_publish=when,
            date_indexed=now if number else now + timedelta(minutes=1),
        )

    store(ana.engine, list(map(report, range(1, 61))))
    found = ana.client.get(f"/busca/?{query}")
    shown = [button.get("value") for button in select(found, "button[name=relevant]")]
    menu = ana.client.get(select(found, "details[hx-get*=search]")[0].get("hx-get"))
    store(ana.engine, [report(0)])
    for name, limit in (("Vinte", 20), ("Todas", "")):
        ana.post("adicionar/", **filled(menu, None, name=name, limit=limit, collection=""))
    assert (len(shown), ana.listed(ana.overview()["Vinte"]["id"])) == (20, set(shown))
    assert ana.overview()["Todas"]["pages"] == 60


def test_results_are_added_from_the_search_page_and_moved_from_the_list(ana, page):
    store(ana.engine, subject_articles(2))
    page.goto("/busca/?q=safra")
    page.get_by_text("Adicionar à coleção").click()
    page.get_by_label("Nome da nova coleção").fill("Campo")
    page.get_by_role("button", name="Adicionar", exact=True).click()
    page.get_by_role("link", name="Abrir a coleção").click()
    page.get_by_label("Marcar todas").check()
    page.get_by_text("Mover para").click()
    page.get_by_label("Nome da nova coleção").fill("Lavoura")
    page.keyboard.press("Enter")
    page.get_by_text("2 páginas movidas").wait_for()
    assert {name: each["pages"] for name, each in ana.overview().items()} == {"Campo": 0, "Lavoura": 2}
