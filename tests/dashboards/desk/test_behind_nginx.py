from urllib.parse import urlencode

import pytest
import requests
from playwright.sync_api import expect

from dashboards.desk.collections.models import Collection
from dashboards.desk.criteria import MAX_VALUES
from dashboards.desk.models import AuditEvent
from tests.support.browser import watched_page
from tests.support.desk import PASSWORD, filled, running_desk
from tests.support.nginx import nginx
from tests.support.waiting import free_port


@pytest.fixture
def desk(stocked_engine, tmp_path):
    port = free_port()
    options = {"public_url": f"https://localhost:{port}", "trusted_proxy": "127.0.0.1"}
    with (
        running_desk(stocked_engine, tmp_path, **options) as desk,
        nginx(tmp_path / "nginx", port, desk.runtime.options.port) as desk.authority,
    ):
        yield desk


@pytest.fixture
def session(desk):
    with requests.Session() as session:
        session.trust_env, session.verify = False, desk.authority
        session.headers.update({"Origin": desk.url, "X-Forwarded-For": "192.0.2.7"})
        login = filled(session.get(f"{desk.url}/entrar/"), None, username="ana", password=PASSWORD)
        assert session.post(f"{desk.url}/entrar/", login).url == f"{desk.url}/"
        yield session


def test_an_analyst_logs_in_collects_and_exports(desk, browser):
    with watched_page(browser, desk.url, ignore_https_errors=True) as page:
        page.goto("/busca/")
        page.get_by_label("Usuário").fill("ana")
        page.get_by_label("Senha").fill(PASSWORD)
        page.get_by_role("button", name="Entrar").click()
        page.get_by_text("Exportar").click()
        with page.expect_download() as download:
            page.get_by_role("link", name="XLSX").click()
        assert download.value.path().read_bytes().startswith(b"PK")

        page.get_by_text("Adicionar à coleção").click()
        page.get_by_label("Nome da nova coleção").fill("Fronteira")
        page.get_by_role("button", name="Adicionar", exact=True).click()
        page.get_by_role("link", name="Abrir a coleção").click()
        page.locator("summary", has_text="Renomear").click()
        page.get_by_label("Novo nome").fill("Divisa")
        page.get_by_role("button", name="Gravar").click()
        expect(page.get_by_role("heading", name="Divisa")).to_be_visible()
        assert page.url == desk.url + Collection.objects.get().get_absolute_url()
        assert {cookie["secure"] for cookie in page.context.cookies()} == {True}


def test_the_log_has_the_address_that_nginx_saw_and_tokens_pass(desk, session):
    assert AuditEvent.objects.get().address == "127.0.0.1"
    assert f"{desk.url}<" in session.get(f"{desk.url}/colecoes/extensao/").text
    assert "max-age" in session.get(f"{desk.url}/healthz").headers["Strict-Transport-Security"]
    assert session.get(f"{desk.url}/api/articles", headers={"Authorization": f"Bearer {desk.token()}"}).ok


def test_a_search_with_all_the_marks_and_filters_allowed_passes_both_ways(desk, session):
    lists = {
        name: [f"{name[0]}{n:023}" for n in range(MAX_VALUES - 1)] for name in ("relevant", "irrelevant")
    }
    lists["municipality"] = [f"São José das Palmeiras {n}" for n in range(MAX_VALUES)]
    lists["portal"] = [f"Gazeta do Município de São José {n}" for n in range(MAX_VALUES)]
    query = urlencode({"q": "carga", **lists}, doseq=True)
    page = session.get(f"{desk.url}/busca/?{query}")
    assert page.status_code == 200
    fields = filled(page, "/sair/", relevant="a" * 24)
    assert session.post(f"{desk.url}/busca/marcar/?{query}", fields, headers={"Referer": page.url}).ok
