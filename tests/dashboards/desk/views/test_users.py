from dashboards.desk.models import Token, User
from tests.support.desk import PASSWORD
from tests.support.newsroom import texts


def can_log_in(desk, username, password):
    return desk.visitor().post("/entrar/", {"username": username, "password": password}).status_code == 302


def api_status(desk, token):
    return desk.visitor().get("/api/health", headers={"Authorization": f"Bearer {token}"}).status_code


def test_analysts_reach_neither_the_accounts_nor_the_audit_log(newsroom):
    client, admin = newsroom.client(), newsroom.admin.pk
    for path in ("/usuarios/", f"/usuarios/{admin}/", f"/usuarios/{admin}/senha/", "/auditoria/"):
        assert client.post(path).status_code == 403


def test_an_admin_creates_an_account_whose_password_is_shown_once(newsroom):
    client = newsroom.client(newsroom.admin)
    (password,) = texts(client.post("/usuarios/", {"username": "João", "role": "analyst"}), "#secret")
    assert can_log_in(newsroom, "joão", password)
    assert password not in client.get("/usuarios/").text + client.get("/auditoria/").text
    assert "Já existe" in client.post("/usuarios/", {"username": "JOÃO", "role": "admin"}).text
    assert texts(client.get("/auditoria/?kind=user"), "td.anywhere") == ["Criou a conta joão (Analista)"]


def test_deactivating_an_account_ends_its_sessions_and_tokens(newsroom):
    session, token = newsroom.client(), newsroom.token()
    newsroom.client(newsroom.admin).post(f"/usuarios/{newsroom.analyst.pk}/", {"role": "analyst"})
    assert session.get("/conta/").status_code == 302
    assert api_status(newsroom, token) == 401
    assert not can_log_in(newsroom, "ana", PASSWORD)


def test_an_admin_cannot_demote_or_deactivate_their_own_account(newsroom):
    newsroom.client(newsroom.admin).post(
        f"/usuarios/{newsroom.admin.pk}/", {"name": "Bia", "role": "analyst"}
    )
    admin = User.objects.get(pk=newsroom.admin.pk)
    assert (admin.name, admin.is_admin, admin.is_active) == ("Bia", True, True)


def test_a_reset_password_replaces_the_old_one_and_ends_its_sessions(newsroom):
    session = newsroom.client()
    response = newsroom.client(newsroom.admin).post(f"/usuarios/{newsroom.analyst.pk}/senha/")
    assert session.get("/conta/").status_code == 302
    assert not can_log_in(newsroom, "ana", PASSWORD)
    assert can_log_in(newsroom, "ana", texts(response, "#secret")[0])


def test_users_change_their_own_password_but_not_to_a_weak_one(newsroom):
    client = newsroom.client()
    for new, status in (("1234567890", 200), ("pinhão com quentão", 302)):
        form = {"old_password": PASSWORD, "new_password1": new, "new_password2": new}
        assert client.post("/conta/senha/", form).status_code == status
    assert client.get("/conta/").status_code == 200
    assert can_log_in(newsroom, "ana", "pinhão com quentão")


def test_a_token_works_until_its_owner_revokes_it_and_is_not_stored(newsroom):
    client = newsroom.client()
    (secret,) = texts(client.post("/conta/tokens/", {"name": "extensão"}), "#secret")
    assert secret not in str(list(Token.objects.values()))
    revoke = f"/conta/tokens/{Token.objects.get().pk}/revogar/"
    assert newsroom.client(newsroom.admin).post(revoke).status_code == 404
    assert api_status(newsroom, secret) == 200
    client.post(revoke)
    assert api_status(newsroom, secret) == 401
