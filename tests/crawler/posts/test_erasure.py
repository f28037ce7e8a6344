"""From a service to the engine, and out again when the author deletes a post."""

import json

from crawler.indexer import Indexer
from ir.engine import KINDS
from ir.erasure import ERASED_TITLE
from ir.forget import Selection, forget
from ir.writer import Arrival
from tests.support.networks import TOKEN, Bluesky, Telegram

CRIME = "Homem é morto a tiros no Jardim Zumbaia, em Toledo, na noite de ontem. A Polícia Civil investiga."


def test_a_deleted_post_leaves_no_text_in_any_index(serve, follower, writer):
    engine, indexer = writer.engine, Indexer(follower.database, writer)

    def stored():
        follower.read(is_thorough=True)
        while indexer.deliver():
            pass
        assert not follower.database.value("SELECT count(*) FROM outbox")
        engine.client.indices.refresh(index=f"{engine.prefix}-*")
        return {kind: [hit["_source"] for hit in engine.scan(kind)] for kind in KINDS}

    follower.list(service := Bluesky(serve()))
    indexer.check_index()
    first = service.post(CRIME, 2)
    (original,) = follower.read()
    second = service.post("A vítima seria Fulano Quixabeira.", 1, parent=first)
    whole = stored()
    assert (whole["articles"][0]["version"], len(whole["versions"])) == (2, 1)
    assert [(each["kind"], each["dead"]) for each in whole["incidents"]] == [("homicidio", 1)]
    service.post("Ninguém foi preso.", 0.5, parent=second)
    stored()

    service.delete(second)
    redacted = stored()
    assert "Quixabeira" not in json.dumps(redacted) and len(redacted["incidents"]) == 1

    service.labels.append({"val": "!no-unauthenticated"})
    erased = stored()
    (trace,) = erased["articles"]
    assert (trace["id"], trace["title"], bool(trace["date_removed"])) == (original.id, ERASED_TITLE, True)
    assert not any(word in json.dumps(erased) for word in ("Zumbaia", "tiros", "Toledo"))
    assert writer.write([Arrival(original)])[0].result == "forgotten"  # as from an old export

    service.labels.clear()
    again = stored()
    assert (again["articles"][0]["maintext"], len(again["incidents"])) == (f"{CRIME}\nNinguém foi preso.", 1)


def test_forgetting_reaches_the_text_that_is_kept_of_a_channel(serve, follower, writer, monkeypatch):
    monkeypatch.setenv("ATALAIA_SECRET_TELEGRAM", TOKEN)
    follower.list(service := Telegram(serve()))
    service.post("Nome de um menor")
    service.post("Pista liberada")
    urls = tuple(article.url for article in follower.read() if "menor" in article.title)
    (indexer := Indexer(follower.database, writer)).deliver()
    forget(writer.engine, writer.lock, Selection(urls=urls))
    indexer.check_index()
    (kept,) = follower.database.all("SELECT post FROM channel_posts")
    assert "liberada" in kept[0]
