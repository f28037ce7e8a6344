import itertools
import sqlite3
import time
from datetime import timedelta

import pytest

from crawler.state.upkeep import prune
from tests.support.networks import TOKEN, Telegram, as_json
from tests.support.portals import redirect


@pytest.fixture
def telegram(serve, follower, monkeypatch):
    monkeypatch.setenv("ATALAIA_SECRET_TELEGRAM", TOKEN)
    service = Telegram(serve())
    follower.list(service, {"url": service.url("policia"), "kind": "telegram"})
    return service


def test_one_bot_serves_several_channels_and_loses_nothing_between_them(telegram, follower, caplog):
    for number in range(110):
        telegram.post(f"Boletim {number}", by="policia")
    telegram.post("De um canal que ninguém listou", by="outro")
    telegram.post(
        "De outro autor", forward_origin={"type": "hidden_user", "date": 1, "sender_user_name": "X"}
    )
    telegram.post("Incêndio em Toledo")
    assert (follower.texts(), telegram.updates) == (["Incêndio em Toledo"], [])
    assert (len(follower.read(1)), follower.read(1)) == (110, [])
    assert "listou" not in follower.state() and "outro autor" not in follower.state()
    assert caplog.text.count("'t.me/outro', which is not listed") == 1

    telegram.numbers = itertools.count(7)  # as after an idle week
    telegram.chats["bombeiros"]["username"] = "novo_nome"
    telegram.post("Fogo controlado", 0)
    assert follower.texts() == ["Fogo controlado"]


def test_albums_and_replies_are_one_article_and_an_edit_is_a_version(telegram, follower):
    telegram.post("", media_group_id="1")
    second = telegram.post("", media_group_id="1", caption="Apreensão na BR-277.")
    (album,) = follower.read()
    telegram.post("", media_group_id="1")
    assert follower.read() == []
    reply = telegram.post("Um preso.", 0, parent=second)
    follower.read()
    telegram.edit(reply, "Dois presos.")
    (edited,) = follower.read()
    assert (edited.id, edited.maintext) == (album.id, "Apreensão na BR-277.\nDois presos.")
    telegram.updates.append({"update_id": next(telegram.numbers), "channel_post": reply})
    assert follower.read() == []


def test_a_thread_is_remembered_for_a_month_after_its_last_post(telegram, follower):
    def age(days):
        for table in ("posts", "channel_posts"):
            follower.database.execute(f"UPDATE {table} SET seen_at = seen_at - ?", (days * 86400,))
        prune(follower.database, timedelta(days=7), time.time())

    post = telegram.post("Buscas no rio.", 3)
    for text in ("Buscas continuam.", "Buscas encerradas."):
        follower.read()
        age(20)
        post = telegram.post(text, 0, parent=post)
    assert follower.texts() == ["Buscas no rio.\nBuscas continuam.\nBuscas encerradas."]
    age(31)
    assert "Buscas" not in str([tuple(row) for row in follower.database.all("SELECT * FROM channel_posts")])


def test_what_could_not_be_stored_is_not_confirmed(telegram, follower):
    telegram.post("Incêndio em Toledo")
    refuse = "CREATE TRIGGER full BEFORE INSERT ON channel_posts BEGIN SELECT raise(ABORT, 'full'); END"
    follower.database.execute(refuse)
    with pytest.raises(sqlite3.DatabaseError):
        follower.read()
    follower.database.execute("DROP TRIGGER full")
    assert follower.texts() == ["Incêndio em Toledo"]


def test_troubles_are_named_and_never_show_the_token(telegram, follower, monkeypatch, caplog):
    def cause():
        follower.read(is_thorough=True)
        assert "segredo" not in f"{follower.health} {follower.state()} {caplog.text} {follower.listed}"
        return follower.health.cause

    caplog.set_level("DEBUG")
    assert cause() is None
    telegram.membership = "left"
    assert cause() == "bot_removed"
    telegram.chats.clear()
    assert cause() == "unknown_account"
    for token in ("7001:outro-segredo", "segredo com espaço"):
        monkeypatch.setenv("ATALAIA_SECRET_TELEGRAM", token)
        assert cause() == "token_refused"
    monkeypatch.delenv("ATALAIA_SECRET_TELEGRAM")
    assert cause() == "no_secret"
    monkeypatch.setenv("ATALAIA_SECRET_TELEGRAM", TOKEN)
    for trouble, expected in (
        (lambda handler: redirect(handler.path), "redirect_loop"),
        (
            as_json({"description": "Conflict: can't use getUpdates while webhook is active"}, 409),
            "bot_in_use",
        ),
        (as_json({"parameters": {"retry_after": 600}}, 429), "rate_limited"),
    ):
        telegram.trouble = trouble
        assert cause() == expected
    assert follower.database.value("SELECT held_until - last_at FROM hosts") > 590
