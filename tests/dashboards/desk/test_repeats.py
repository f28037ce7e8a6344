import re
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import requests
from playwright.sync_api import expect

from dashboards.desk import repeats
from dashboards.desk.models import AuditEvent, SavedSearch, SentForm, Token, User
from tests.support.alerting import add_alert
from tests.support.browser import watched_page
from tests.support.desk import PASSWORD, filled
from tests.support.newsroom import select, texts


class Tab:
    """A browser without scripts. As a real one does, it ignores the answer to the first of two clicks."""

    def __init__(self, desk, user=None):
        self.url, self.cookies = desk.url, {"atalaia_session": desk.cookie(user)["value"]} if user else {}

    def _keep(self, reply):
        self.cookies |= reply.cookies.get_dict()
        return reply

    def get(self, path):
        return self._keep(requests.get(self.url + path, cookies=self.cookies, allow_redirects=False))

    def post(self, path, fields, clicks=1):
        def send(_):
            return requests.post(self.url + path, fields, cookies=self.cookies, allow_redirects=False)

        with ThreadPoolExecutor(clicks) as pool:
            replies = list(pool.map(send, range(clicks)))
        assert len({(reply.status_code, reply.text) for reply in replies}) == 1
        return self._keep(replies[-1])


def test_every_form_that_posts_has_the_tag_that_stamps_it():
    pages = [path.read_text() for path in Path(repeats.__file__).parent.rglob("*.html")]
    forms = [form for page in pages for form in re.findall(r'<form[^>]*method="post".*?</form>', page, re.S)]
    assert len(forms) > 20
    assert [form for form in forms if "{% csrf_token %}" not in form] == []


def test_clicks_at_once_and_a_reload_create_one_account_and_show_its_one_password(newsroom):
    tab = Tab(newsroom, newsroom.admin)
    fields = filled(tab.get("/usuarios/"), "/usuarios/", username="bia")
    (password,) = texts(tab.post("/usuarios/", fields, clicks=3), "#secret")
    assert texts(tab.post("/usuarios/", fields), "#secret") == [password]
    assert User.objects.get(username="bia").check_password(password)
    assert AuditEvent.objects.filter(action="user.created").count() == 1


def test_a_double_click_saves_one_search_and_still_says_so(newsroom):
    tab = Tab(newsroom, newsroom.analyst)
    found = tab.get("/busca/?q=roubo")
    action = select(found, "form[action*=nova]")[0].get("action")
    fields = filled(found, action, name="Roubos")
    saved = tab.post(action, fields, clicks=2)
    assert texts(tab.get(saved.headers["Location"]), ".notice.success") == ["Busca “Roubos” salva."]
    tab.post(action, fields | {"name": "Outra"})
    assert [search.name for search in SavedSearch.objects.all()] == ["Outra", "Roubos"]


def test_a_double_click_on_the_login_or_on_a_new_password_leaves_one_logged_in(newsroom):
    tab = Tab(newsroom)
    login = filled(tab.get("/entrar/"), None, username="ana", password=PASSWORD)
    for clicks in (2, 1):  # the last comes with the cookies that the first one changed
        assert tab.post("/entrar/", login, clicks).headers["Location"] == "/"
    new = dict.fromkeys(("new_password1", "new_password2"), "pinhão com quentão")
    tab.post("/conta/senha/", filled(tab.get("/conta/"), "/conta/senha/", old_password=PASSWORD, **new), 2)
    assert "Senha trocada" in tab.get("/conta/").text


def test_after_a_restart_a_reload_repeats_nothing_and_no_secret_was_stored(newsroom):
    client, restarted = newsroom.client(), newsroom.client()  # each has middleware of its own
    fields = filled(client.get("/conta/"), "/conta/tokens/", name="extensão")
    (secret,) = texts(client.post("/conta/tokens/", fields), "#secret")
    again = restarted.post("/conta/tokens/", fields)
    assert (again.status_code, texts(again, "h1")) == (409, ["Este formulário já foi enviado"])
    assert Token.objects.count() == SentForm.objects.count() == 1
    assert not any(secret.encode() in path.read_bytes() for path in newsroom.runtime.folder.glob("desk.*"))


def test_the_next_person_at_the_browser_is_not_shown_the_answer(newsroom):
    client = newsroom.client()
    fields = filled(client.get("/conta/"), "/conta/tokens/", name="extensão")
    (secret,) = texts(client.post("/conta/tokens/", fields), "#secret")
    client.post("/sair/")
    assert secret not in client.post("/conta/tokens/", fields).text
    client.force_login(newsroom.admin)
    assert secret not in client.post("/conta/tokens/", fields).text
    assert Token.objects.count() == 1


def test_a_form_that_failed_may_be_sent_again(newsroom, monkeypatch):
    client = newsroom.client(raise_request_exception=False)
    fields = filled(client.get("/conta/"), "/conta/tokens/", name="extensão")
    with monkeypatch.context() as patch:
        patch.delattr(Token, "issue")
        assert client.post("/conta/tokens/", fields).status_code == 500
    assert texts(client.post("/conta/tokens/", fields), "#secret")


def test_a_program_that_reuses_its_csrf_token_is_served_every_time(newsroom):
    tab = Tab(newsroom, newsroom.analyst)
    token = filled(tab.get("/conta/"), "/conta/tokens/")["csrfmiddlewaretoken"]
    for _ in range(2):
        tab.post("/conta/tokens/", {"name": "robô", "csrfmiddlewaretoken": token})
    assert Token.objects.count() == 2


def test_two_admins_who_create_one_account_at_once_get_no_server_error(newsroom, monkeypatch):
    both_checked, set_password = threading.Barrier(2, timeout=30), User.set_password
    tabs = [Tab(newsroom, admin) for admin in (newsroom.admin, newsroom.add_user("vice", role="admin"))]
    monkeypatch.setattr(User, "set_password", lambda *given: (both_checked.wait(), set_password(*given)))

    def create(tab):
        return tab.post("/usuarios/", filled(tab.get("/usuarios/"), "/usuarios/", username="bia"))

    with ThreadPoolExecutor(2) as pool:
        told = [(reply.status_code, "Já existe" in reply.text) for reply in pool.map(create, tabs)]
    assert sorted(told) == [(200, False), (200, True)]


@pytest.fixture
def other_admin_page(browser, desk):
    with watched_page(browser, desk.url, desk.cookie(desk.add_user("vice", role="admin"))) as page:
        yield page


def test_in_a_browser_a_reload_keeps_the_password_and_a_stale_form_the_deactivation(
    desk, admin_page, other_admin_page
):
    for page in (admin_page, other_admin_page):
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(f"/usuarios/{desk.analyst.pk}/")
    admin_page.get_by_role("button", name="Gerar nova senha").click()
    password = admin_page.locator("#secret").inner_text()
    admin_page.reload()
    expect(admin_page.locator("#secret")).to_have_text(password)

    admin_page.get_by_role("link", name="Editar ana").click()
    admin_page.get_by_label("Conta ativa").uncheck()
    admin_page.get_by_role("button", name="Salvar").dblclick()
    expect(admin_page.get_by_text("Conta de ana salva.")).to_have_count(1)
    other_admin_page.get_by_label("Nome").fill("Ana Souza")
    other_admin_page.get_by_role("button", name="Salvar").click()
    expect(other_admin_page.get_by_role("row", name="Ana Souza")).to_contain_text("Desativada")
    assert User.objects.get(username="ana").check_password(password)


def test_the_second_half_of_a_double_click_does_not_press_the_next_pages_button(desk, page):
    page.goto(add_alert(desk.analyst, "q=roubo").get_absolute_url())
    page.get_by_role("button", name="Pausar").click()
    page.get_by_role("button", name="Retomar").hover()
    page.wait_for_load_state()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.reload()
    expect(page.get_by_role("button", name="Retomar")).to_be_visible()
