"""An admin and an analyst, each in a browser, across reloads and a restart of the desk."""

import time

import pyotp
from playwright.sync_api import expect

from dashboards.desk.models import User
from tests.support.browser import watched_page
from tests.support.collections import Collector
from tests.support.desk import PASSWORD, running_desk
from tests.support.incidents import FAIR, SEIZED, incidents, write
from tests.support.receivers import mail_server


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def log_in(page, username):
    page.goto("/colecoes/")
    page.get_by_label("Usuário").fill(username)
    page.get_by_label("Senha").fill(PASSWORD)
    press(page, "Entrar")


def pair(page):
    app = pyotp.TOTP(page.locator("#key").inner_text().replace(" ", ""))
    page.reload()
    if "/conta/" in page.url:
        page.get_by_label("Sua senha").fill(PASSWORD)
    page.get_by_label("Código", exact=True).fill(app.now())
    page.locator("main .button.primary").dblclick()
    expect(page.get_by_role("heading", name="Códigos de recuperação")).to_be_visible()
    press(page, "Já guardei", "link")
    return app


def test_a_channel_a_required_second_factor_and_a_shared_collection(browser, writer, tmp_path, monkeypatch):
    write(writer, SEIZED, FAIR, batch=2)
    (case,) = incidents(writer.engine)
    with mail_server(auth_require_tls=False) as mailbox:
        with (
            running_desk(writer.engine, tmp_path) as desk,
            watched_page(browser, desk.url, desk.cookie(desk.admin)) as chief,
            watched_page(browser, desk.url, desk.cookie()) as ana,
        ):
            chief.goto("/alertas/canais/novo/")
            expect(chief.get_by_label("Token do bot")).to_be_hidden()
            chief.get_by_label("Segurança", exact=True).select_option("insecure")
            typed = {
                "Nome": "Plantão",
                "Servidor": "127.0.0.1",
                "Porta": str(mailbox.port),
                "Senha": "errada",
            }
            typed |= {"Usuário": "eu@exemplo.test", "Destinatários": "plantao@exemplo.test"}
            for label, text in typed.items():
                chief.get_by_label(label, exact=True).fill(text)
            press(chief, "Enviar teste")
            expect(chief.get_by_text("recusou o usuário ou a senha")).to_be_visible()
            chief.get_by_label("Senha", exact=True).fill("certa")
            press(chief, "Enviar teste")
            expect(chief.get_by_text("Canal salvo")).to_be_visible()

            pk = Collector(desk, desk.analyst).create(articles=[FAIR])
            ana.goto(f"/colecoes/{pk}/")
            press(ana, "Compartilhar", "link")
            ana.get_by_label("chefe").select_option("edit")
            press(ana, "Salvar")
            expect(ana.get_by_text("Compartilhada com chefe (pode editar)")).to_be_visible()
            chief.goto(f"/ocorrencias/{case}/")
            chief.locator("summary", has_text="coleção").first.click()
            press(chief, "Adicionar")
            expect(chief.get_by_text("Caso adicionado a “Fronteira”")).to_be_visible()

            chief.goto("/conta/duas-etapas/")
            app = pair(chief)
            chief.goto("/usuarios/")
            chief.get_by_label("Exigir a verificação").select_option("everyone")
            press(chief, "Aplicar")
            expect(chief.get_by_text("é exigida de todos")).to_be_visible()
            log_in(ana, "ana")
            pair(ana)
            ana.goto(f"/colecoes/{pk}/casos/")
            ana.locator("summary", has_text="Boletim").click()
            with ana.expect_download() as download:
                press(ana, "Baixar para editar (DOCX)")
            assert download.value.path().read_bytes().startswith(b"PK")

        monkeypatch.setattr(
            "tests.support.desk.Desk.add_user", lambda _, name, **__: User.objects.get(username=name)
        )
        with running_desk(writer.engine, tmp_path) as desk, watched_page(browser, desk.url) as chief:
            desk.analyst.is_active = False
            desk.analyst.save()
            log_in(chief, "chefe")
            chief.get_by_label("Código", exact=True).fill(app.at(time.time() + 30))
            press(chief, "Confirmar")
            chief.on("dialog", lambda dialog: dialog.accept())
            press(chief, "Assumir Fronteira")
            chief.get_by_role("link", name="Casos").click()
            expect(chief.get_by_role("link", name="Apreensão de drogas em Guaíra")).to_be_visible()
            chief.goto("/alertas/canais/")
            press(chief, "Enviar teste a Plantão")
            expect(chief.get_by_text("Teste entregue")).to_be_visible()
    assert (len(mailbox.received), mailbox.logins[-1]) == (2, ("eu@exemplo.test", "certa"))
