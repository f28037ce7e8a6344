from datetime import timedelta

import pytest
import requests
from django.db.models import F

from dashboards.desk.models import AuditEvent, LoginAttempt
from tests.support.desk import PASSWORD, running_desk
from tests.support.newsroom import texts
from tests.support.routes import every_path


def log_in(desk, username="ana", password=PASSWORD, **options):
    return desk.visitor(**options).post("/entrar/", {"username": username, "password": password})


def test_nothing_but_the_login_and_the_health_check_opens_without_a_login(newsroom):
    paths = set(every_path()) - {"/entrar/", "/healthz"}
    assert {"/", "/busca/", "/api/articles", "/api/openapi.json"} <= paths
    for path in paths:
        for response in (newsroom.visitor().get(path), newsroom.visitor().post(path)):
            if path.startswith("/api/"):
                assert response.status_code in (401, 405), path
            else:
                assert response.url.startswith("/entrar/?next="), path
    assert newsroom.visitor().get("/healthz").text == "ok\n"


def test_a_login_ignores_case_and_is_audited(newsroom):
    assert log_in(newsroom, "Ana ").url == "/"
    assert texts(log_in(newsroom, password="errada"), ".notice") == ["Usuário ou senha incorretos."]
    events = AuditEvent.objects.values_list("action", "username", "address")
    assert list(events) == [("login.failed", "ana", "127.0.0.1"), ("login.succeeded", "ana", "127.0.0.1")]


def test_a_login_never_leads_to_another_site(newsroom):
    form = {"username": "ana", "password": PASSWORD, "next": "https://outro.example/"}
    assert newsroom.visitor().post("/entrar/", form).url == "/"


def test_wrong_passwords_lock_the_account_for_that_address_and_for_a_while(newsroom):
    assert [log_in(newsroom, password="errada").status_code for _ in range(7)] == [200] * 5 + [429] * 2
    assert "Aguarde 15 min" in log_in(newsroom).text
    assert AuditEvent.objects.filter(action="login.blocked").count() == 1
    assert log_in(newsroom, "chefe").status_code == 302
    assert log_in(newsroom, REMOTE_ADDR="127.0.0.2").status_code == 302
    LoginAttempt.objects.update(at=F("at") - timedelta(minutes=15))
    assert log_in(newsroom).status_code == 302


@pytest.mark.parametrize("varied", ["username", "address"])
def test_attempts_spread_over_accounts_or_addresses_are_throttled_too(stocked_engine, tmp_path, varied):
    with running_desk(stocked_engine, tmp_path, login_attempts=1) as desk:
        tries = [
            (f"u{n}", "127.0.0.1") if varied == "username" else ("ana", f"127.0.1.{n}") for n in range(11)
        ]
        statuses = [log_in(desk, name, "errada", REMOTE_ADDR=address).status_code for name, address in tries]
    assert statuses == [200] * 10 + [429]


def test_a_form_without_its_csrf_token_changes_nothing(newsroom):
    response = newsroom.client(enforce_csrf_checks=True).post("/salvas/nova/?q=x", {"name": "x"})
    assert (response.status_code, texts(response, "h1")) == (403, ["O formulário expirou"])
    assert not newsroom.analyst.saved_searches.exists()


def test_a_form_sent_after_the_session_ended_leads_back_to_its_page(newsroom):
    refusal = newsroom.visitor().post("/salvas/nova/", headers={"Referer": "http://127.0.0.1/busca/"})
    assert (
        newsroom.visitor()
        .post(refusal.url, {"username": "ana", "password": PASSWORD})
        .url.endswith("/busca/")
    )
    assert texts(newsroom.client().get("/salvas/nova/"), "h1") == ["Este endereço não abre sozinho"]


def test_a_fragment_asked_for_after_the_session_ended_reloads_the_page(newsroom):
    assert newsroom.visitor().get("/busca/", headers={"HX-Request": "true"})["HX-Refresh"] == "true"


@pytest.mark.parametrize(("proxy", "address"), [("127.0.0.1", "192.0.2.7"), (None, "127.0.0.1")])
def test_works_behind_a_tls_proxy_and_believes_only_a_trusted_one(stocked_engine, tmp_path, proxy, address):
    public = "https://atalaia.example"
    with running_desk(stocked_engine, tmp_path, public_url=public, trusted_proxy=proxy) as desk:
        url = f"http://127.0.0.1:{desk.runtime.options.port}/entrar/"
        forwarded = {"Host": "atalaia.example", "X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.7"}
        token = requests.get(url, headers=forwarded).cookies["atalaia_csrf"]
        response = requests.post(
            url,
            {"username": "ana", "password": PASSWORD, "csrfmiddlewaretoken": token},
            headers=forwarded | {"Origin": public, "Cookie": f"atalaia_csrf={token}"},
            allow_redirects=False,
        )
        assert response.headers["Location"] == "/"
        assert all(cookie.secure for cookie in response.cookies)
        assert AuditEvent.objects.get().address == address
        refused = requests.get(url, headers={"Host": "outro.example"})
        assert (refused.status_code, "desk.public_url" in refused.text) == (400, True)
