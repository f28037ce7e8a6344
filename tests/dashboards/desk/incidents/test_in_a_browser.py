"""Two analysts' morning, with a reload and a restart of the desk."""

from playwright.sync_api import expect

from tests.support.browser import watched_page
from tests.support.desk import Desk, running_desk
from tests.support.incidents import BULLETIN, DIED, SEIZED, SHOT, STABBED, write

LIST = "/ocorrencias/?period=all"
PHONE = {"viewport": {"width": 340, "height": 700}, "has_touch": True}


def states(page):
    return page.locator(".incident .badge")


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_two_analysts_review_correct_and_find_it_all_after_a_restart(
    browser, engine, writer, tmp_path, monkeypatch
):
    write(writer, SHOT, STABBED, BULLETIN, SEIZED, DIED, batch=5)
    with (
        running_desk(engine, tmp_path) as desk,
        watched_page(browser, desk.url, desk.cookie()) as ana,
        watched_page(browser, desk.url, desk.cookie(desk.admin), **PHONE) as chief,
    ):
        for page in (ana, chief):
            page.goto(LIST)
        for key in "jcde":
            ana.keyboard.press(key)
        expect(states(ana)).to_have_text(["Confirmada", "Descartada", "Em análise"])
        expect(ana.locator("#summary")).to_contain_text("Confirmadas 1")
        expect(ana.locator("#inbox")).to_contain_text("1 com você")
        for key in "ku":
            ana.keyboard.press(key)
        expect(states(ana)).to_have_text(["Confirmada", "Nova", "Em análise"])
        expect(ana.locator(f"#row-{STABBED.id}")).to_be_focused()

        stale = chief.locator(f"#row-{SHOT.id}")
        stale.get_by_role("button", name="Descartar").tap()
        expect(stale.get_by_role("alert")).to_contain_text("ana pôs em análise")
        expect(chief.locator("#toast")).to_contain_text("Nada foi alterado")
        stale.get_by_role("button", name="Confirmar").dblclick()
        expect(stale.locator(".badge")).to_have_text("Confirmada")
        assert fits(chief)

        ana.keyboard.press("j")
        ana.keyboard.press("Enter")
        ana.get_by_label("Corrigir Presos").click()
        expect(ana.get_by_role("textbox", name="Presos")).to_be_focused()
        ana.keyboard.type("2")
        ana.keyboard.press("Enter")
        expect(ana.locator("#state")).to_have_text("Voltou")
        ana.get_by_label("Usar Tentativa de homicídio em Tipo").click()
        expect(ana.get_by_role("heading", level=1)).to_have_text("Tentativa de homicídio em Cianorte")
        ana.get_by_label("Desfazer: corrigiu Tipo").click()
        expect(ana.get_by_role("heading", level=1)).to_have_text("Homicídio em Cianorte")
        ana.get_by_label("Nova nota").fill("Confirmado com a delegacia.")
        ana.get_by_role("button", name="Anotar").dblclick()
        expect(ana.locator(".note")).to_have_count(1)
        ana.get_by_role("button", name="É o mesmo: juntar").click()
        expect(ana.locator("#noticias")).to_contain_text("4 notícias")
        ana.get_by_label(f"É de outro fato: {STABBED.title}").check()
        ana.get_by_role("button", name="Separar").click()
        expect(ana.locator("#noticias")).to_contain_text("3 notícias")
        ana.get_by_text("Seguir", exact=True).click()
        ana.get_by_role("button", name="Seguir sem aviso").click()
        expect(ana.get_by_text("Seguindo")).to_be_visible()
        ana.reload()
        ana.keyboard.press("v")
        expect(ana.locator(f"#row-{SHOT.id}")).to_be_focused()

        chief.reload()
        expect(states(chief)).to_have_text(["Confirmada", "Nova", "Voltou"])
        cookie = desk.cookie(desk.admin)

    monkeypatch.setattr(Desk, "add_user", lambda *_, **__: None)  # the accounts are there already

    with (
        running_desk(engine, tmp_path) as desk,
        watched_page(browser, desk.url, cookie | {"url": desk.url}, **PHONE) as chief,
    ):
        chief.goto(LIST)
        chief.get_by_text("Filtrar", exact=True).tap()
        chief.get_by_label("Município").fill("cianorte")
        chief.get_by_role("button", name="Acrescentar filtro").tap()
        expect(states(chief)).to_have_text(["Nova", "Voltou"])
        chief.get_by_role("link", name="Totais e mapa").tap()
        expect(chief.locator("#figure-arrested")).to_contain_text("Em 2 ocorrências")
        assert fits(chief)
        chief.get_by_role("link", name="3 presos").first.tap()
        chief.locator(f"#row-{SHOT.id} [data-open]").tap()
        expect(chief.locator(".note")).to_have_text("Confirmado com a delegacia.")
        expect(chief.locator("#fato-arrested")).to_contain_text("corrigido por ana")
        assert fits(chief)


def test_a_key_pressed_just_as_a_row_comes_back_stays_in_the_list(browser, engine, writer, tmp_path):
    write(writer, SHOT)
    with running_desk(engine, tmp_path) as desk, watched_page(browser, desk.url, desk.cookie()) as ana:
        ana.goto(LIST)
        ana.evaluate(
            """() => document.addEventListener("htmx:afterSwap", () => setTimeout(() => {
              document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "c", bubbles: true }));
            }), { once: true })"""
        )
        for key in "ja":
            ana.keyboard.press(key)
        expect(states(ana)).to_have_text(["Confirmada"])
        assert ana.url == desk.url + LIST


def test_an_unsent_note_outlasts_the_other_forms_of_its_case(browser, engine, writer, tmp_path):
    write(writer, SHOT, STABBED)
    with running_desk(engine, tmp_path) as desk, watched_page(browser, desk.url, desk.cookie()) as ana:
        ana.goto(f"/ocorrencias/{STABBED.id}/")
        note = ana.get_by_label("Nova nota")
        note.fill("Ligue para a delegacia.")
        ana.get_by_label("Responsável").select_option("ana")
        ana.get_by_role("button", name="Atribuir").click()
        expect(ana.locator("#historico")).to_contain_text("assumiu")
        expect(note).to_have_value("Ligue para a delegacia.")
        ana.get_by_role("button", name="É o mesmo: juntar").click()
        expect(ana.locator("#noticias")).to_contain_text("2 notícias")
        expect(note).to_have_value("Ligue para a delegacia.")
        ana.get_by_role("button", name="Anotar").click()
        expect(ana.locator(".note")).to_have_text("Ligue para a delegacia.")
        expect(note).to_have_value("")
