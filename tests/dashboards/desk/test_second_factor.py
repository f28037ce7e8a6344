from datetime import UTC, datetime, timedelta

import pyotp
import pytest
from django.utils import timezone

from dashboards.desk import accounts
from dashboards.desk.encryption import KEY_FILE
from dashboards.desk.models import AuditEvent, SecondFactor, Token
from dashboards.desk.second_factor.codes import step_of
from ir.errors import InputError
from tests.support.desk import PASSWORD
from tests.support.newsroom import texts

OWN, STEP = "/conta/duas-etapas/", "/entrar/codigo/"


@pytest.fixture(autouse=True)
def later(monkeypatch):
    """Stops the clock. Calling it moves the clock on."""
    clock = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: clock[0])
    return lambda **span: clock.insert(0, clock[0] + timedelta(**span))


def turn_on(client, path=OWN):
    """The app, as a function that gives its present code, and the recovery codes."""
    totp = pyotp.TOTP(texts(client.get(path), "#key")[0].replace(" ", ""))
    done = client.post(path, {"password": PASSWORD, "code": totp.at(timezone.now())})
    return lambda: totp.at(timezone.now()), texts(done, "#secret")[0].split()


def after_password(desk, username="ana", **options):
    client = desk.visitor(**options)
    client.post("/entrar/", {"username": username, "password": PASSWORD, "next": "/salvas/"})
    return client


def is_in(client):
    return client.get("/conta/").status_code == 200


def test_codes_are_those_of_rfc_6238_within_one_step():
    secret, then = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ", datetime.fromtimestamp(1111111109, UTC)
    steps = [step_of(secret, "081 804", then + timedelta(seconds=30 * n)) for n in range(-2, 3)]
    assert steps == [None, *[1111111109 // 30] * 3, None]
    assert [step_of(secret, typed, then) for typed in ("", "81804", "çã٠", "0818040")] == [None] * 4


def test_the_password_alone_opens_nothing_and_each_code_works_once(newsroom, later):
    elsewhere, own = newsroom.client(), newsroom.client()
    app, recovery = turn_on(own)
    assert (is_in(own), is_in(elsewhere), len(set(recovery))) == (True, False, 10)
    stored = b"".join(path.read_bytes() for path in newsroom.runtime.folder.glob("desk.sqlite3*"))
    assert SecondFactor.objects.get().secret.encode() not in stored and recovery[0].encode() not in stored

    first, second = after_password(newsroom), after_password(newsroom)
    assert not is_in(first) and first.get("/api/openapi.json").status_code == 401
    assert "já foi usado" in first.post(STEP, {"code": app()}).text
    later(seconds=30)
    assert first.post(STEP, {"code": app()}).url == "/salvas/" and is_in(first)
    assert "já foi usado" in second.post(STEP, {"code": app()}).text
    assert "9 códigos" in second.post(STEP, {"code": recovery[0].upper()}, follow=True).text
    assert "incorreto" in after_password(newsroom).post(STEP, {"code": recovery[0]}).text
    assert AuditEvent.objects.filter(action="login.succeeded").count() == 2

    slow = after_password(newsroom)
    later(minutes=16)
    assert slow.post(STEP, {"code": app()}).url.startswith("/entrar/?")
    assert "Senha incorreta" in own.post(OWN, {"password": "outra", "code": app(), "off": 1}).text
    renewed = texts(own.post(OWN, {"password": PASSWORD, "code": app()}), "#secret")[0].split()
    (newsroom.runtime.folder / KEY_FILE).unlink()
    keyless = after_password(newsroom)
    assert "perdeu a chave" in keyless.post(STEP, {"code": recovery[1]}).text
    assert keyless.post(STEP, {"code": renewed[0]}).url == "/salvas/"
    own.post(OWN, {"password": PASSWORD, "code": renewed[1], "off": 1})
    assert is_in(after_password(newsroom))


def test_wrong_codes_count_across_logins_and_addresses(newsroom, later):
    app, _ = turn_on(newsroom.client())
    later(seconds=30)
    for number in range(5):
        after_password(newsroom, REMOTE_ADDR=f"192.0.2.{number}").post(STEP, {"code": "errado"})
    assert after_password(newsroom).post(STEP, {"code": app()}).status_code == 429
    later(minutes=15)
    assert after_password(newsroom).post(STEP, {"code": app()}).url == "/salvas/"
    outdated = after_password(newsroom)
    accounts.reset_password("ana")
    assert outdated.get(STEP).url.startswith("/entrar/?")


def test_an_admin_requires_it_and_resets_it(newsroom, later):
    admin, ana, policy = newsroom.client(newsroom.admin), newsroom.client(), "/usuarios/duas-etapas/"
    assert ana.post(policy, {"required_of": "everyone"}).status_code == 403
    assert "Nada mudou" in admin.post(policy, {"required_of": "everyone"}, follow=True).text
    turn_on(admin)
    admin.post(policy, {"required_of": "admins"})
    bia = newsroom.client(promoted := newsroom.add_user("bia"))
    admin.post(f"/usuarios/{promoted.pk}/", {"role": "admin", "is_active": "on"})
    assert (is_in(ana), is_in(bia)) == (True, False)
    program = newsroom.visitor(headers={"Authorization": f"Bearer {newsroom.token()}"})
    assert program.get("/api/").status_code == 200
    admin.post(policy, {"required_of": "everyone"})
    assert (is_in(admin), is_in(ana)) == (True, False)
    assert admin.get("/usuarios/").text.count("Faltam as duas etapas") == 2

    for reset in (
        lambda *_: admin.post(f"/usuarios/{newsroom.analyst.pk}/duas-etapas/"),
        lambda *_: accounts.reset_second_factor("Ana"),
        lambda own, code: own.post(OWN, {"password": PASSWORD, "code": code, "off": 1}),
    ):
        ana = after_password(newsroom)
        assert not is_in(ana) and "second factor" in program.get("/api/collections").json()["detail"]
        _, recovery = turn_on(ana, STEP)
        assert program.get("/api/").status_code == 200
        assert is_in(ana) and ana.post(f"/usuarios/{newsroom.admin.pk}/duas-etapas/").status_code == 403
        reset(ana, recovery[0])
        assert not is_in(ana)
    assert AuditEvent.objects.filter(action="user.second_factor_reset").count() == 2


def test_a_token_expires_only_if_asked_to(newsroom, later):
    client = newsroom.client()
    made = [client.post("/conta/tokens/", {"name": "a", **days}) for days in ({"days": 1}, {})]
    tokens = [
        *(texts(page, "#secret")[0] for page in made),
        accounts.add_token("ana", "b", timedelta(hours=1)),
    ]
    assert all(map(Token.owner_of, tokens))
    later(days=1)
    replies = [newsroom.visitor().get("/api/", headers={"Authorization": f"Bearer {t}"}) for t in tokens]
    assert [reply.status_code for reply in replies] == [401, 200, 401]
    assert "expired" in replies[0].json()["detail"] and "Expirou em" in client.get("/conta/").text
    with pytest.raises(InputError, match="more than 0s"):
        accounts.add_token("ana", "c", timedelta(0))
