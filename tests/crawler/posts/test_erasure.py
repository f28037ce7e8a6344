"""From a service to the engine, and out again when the author deletes a post."""

import json

from crawler.indexer import Indexer
from ir.engine import KINDS
from ir.erasure import ERASED_TITLE
from ir.writer import Arrival
from tests.support.networks import Bluesky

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
