import pytest

from dashboards.desk import accounts
from dashboards.desk.models import Token, User
from tests.support.desk import PASSWORD, filled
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


@pytest.mark.parametrize("was_deactivated_by_the_release", [False, True])
@pytest.mark.parametrize("from_the_command_line", [False, True])
def test_reactivating_revives_no_session_or_token(
    newsroom, was_deactivated_by_the_release, from_the_command_line
):
    session, token, admin = newsroom.client(), newsroom.token(), newsroom.client(newsroom.admin)
    path = f"/usuarios/{newsroom.analyst.pk}/"
    if was_deactivated_by_the_release:
        User.objects.filter(username="ana").update(is_active=False)
    else:
        admin.post(path, {"role": "analyst"})
    if from_the_command_line:
        accounts.reset_password("ana")
    else:
        admin.post(path, {"role": "analyst", "is_active": "on"})
    assert User.objects.get(username="ana").is_active
    assert (session.get("/conta/").status_code, api_status(newsroom, token)) == (302, 401)
    assert admin.get("/conta/").status_code == 200


def test_a_stale_form_changes_only_what_was_touched_in_it_even_after_a_mistake(newsroom):
    admin, path = newsroom.client(newsroom.admin), f"/usuarios/{newsroom.analyst.pk}/"
    stale = admin.get(path)
    admin.post(path, filled(admin.get(path), None, role="admin", is_active=None))
    refused = admin.post(path, filled(stale, None, name="x" * 200))
    assert admin.post(path, filled(refused, None, name="Ana")).status_code == 302
    ana = User.objects.get(username="ana")
    assert (ana.name, ana.role, ana.is_active) == ("Ana", "admin", False)


def test_an_admin_revokes_one_of_a_users_tokens_or_all(newsroom):
    admin, path = newsroom.client(newsroom.admin), f"/usuarios/{newsroom.analyst.pk}/tokens/revogar/"
    tokens = [newsroom.token(), newsroom.token(), newsroom.token(newsroom.admin)]
    assert newsroom.client().post(path).status_code == 403
    assert "1 token revogado" in admin.post(path, {"token": Token.objects.last().pk}, follow=True).text
    assert [api_status(newsroom, token) for token in tokens] == [401, 200, 200]
    admin.post(path)
    assert [api_status(newsroom, token) for token in tokens] == [401, 401, 200]
    assert texts(admin.get("/auditoria/?kind=token"), "td.anywhere") == ["Revogou o token “teste” de ana"] * 2
    assert (accounts.revoke_tokens("Chefe"), api_status(newsroom, tokens[2])) == (1, 401)
