from datetime import UTC, datetime

from crawler.saving.store import SavedPages
from ir.save_queue import SaveQueue
from tests.support.articles import make_article
from tests.support.collections import ids


def queued(engine):
    return [request.url for request in SaveQueue(engine).due(datetime.now(UTC))]


def test_pasted_addresses_join_the_queue_in_order_and_once(ana):
    pk = ana.create()
    for address in ("c.example/1", "https://a.example/2?utm_source=x", "b.example", " www.c.example/1/ "):
        assert "Na fila" in ana.post(f"{pk}/pedidos/", url=address).text
    assert queued(ana.engine) == ["https://c.example/1", "https://a.example/2", "https://b.example/"]
    assert ana.overview()["Fronteira"]["requests"] == 3


def test_a_bad_address_is_explained_and_kept_in_the_field(ana):
    pk = ana.create()
    reply = ana.post(f"{pk}/pedidos/", url="não sei")
    assert reply.status_code == 400
    assert "não é o endereço" in reply.text
    assert 'value="não sei"' in reply.text
    assert "not a web address" in ana.ask(pk, "ftp://a.example/")["detail"]
    assert "only a site" in ana.ask(pk, "https://a.example/", watched=True)["detail"]
    assert queued(ana.engine) == []


def test_a_failure_shows_its_cause_and_a_retry_goes_to_the_back(ana):
    pk = ana.create()
    first = ana.ask(pk, "https://a.example/")["id"]
    ana.ask(pk, "https://b.example/")
    SaveQueue(ana.engine).update(first, status="failed", cause="robots")
    assert "O site proíbe a coleta" in ana.read(f"{pk}/pedidos/")
    assert "O site proíbe" not in ana.post(f"{pk}/pedidos/{first}/", action="repeat").text
    assert queued(ana.engine) == ["https://b.example/", "https://a.example/"]


def test_a_site_is_watched_and_let_go_and_its_pages_outlive_the_request(ana):
    pk, pages = ana.create(), [make_article(url="https://blog.example/1")]
    request_id = ana.receive(pk, pages)
    for action, expected in (("watch", ["https://blog.example/"]), ("unwatch", []), ("withdraw", [])):
        ana.post(f"{pk}/pedidos/{request_id}/", action=action)
        assert queued(ana.engine) == expected
    assert (ana.requests(pk), ana.listed(pk)) == ([], ids(pages))


def test_deactivating_an_account_ends_its_watches_and_no_others(desk, ana, chief):
    ana.receive(ana.create(), [make_article(url="https://a.example/1")], watched=True)
    chief.receive(chief.create(), [make_article(url="https://b.example/1")], watched=True)
    desk.analyst.is_active = False
    desk.analyst.save()
    assert queued(ana.engine) == ["https://b.example/"]


def test_one_collection_cannot_fill_the_queue(ana, monkeypatch):
    monkeypatch.setattr("dashboards.desk.collections.saving.MAX_ACTIVE_REQUESTS", 1)
    pk = ana.create()
    ana.ask(pk, "https://a.example/")
    assert "waiting or watched" in ana.ask(pk, "https://b.example/")["detail"]


def test_the_crawler_knows_a_page_that_was_moved_into_the_collection_that_asks(ana, chief):
    page, origin, target = make_article(url="https://blog.example/a"), ana.create("A"), ana.create("B")
    ana.receive(origin, [page])
    ana.engine.client.update(
        index=ana.engine.alias("saved"),
        id=page.id,
        body={"doc": {"aliases": [page.id], "links": []}},
        refresh=True,
    )
    assert ana.listed(origin) == {page.id}
    ana.post(f"{origin}/paginas/", collection=target, ids=page.id)
    for collector, pk, known in ((ana, target, [page.url]), (chief, chief.create(), [])):
        request = SaveQueue(ana.engine).get(collector.ask(pk, page.url)["id"])
        assert list(SavedPages(ana.engine, None, request).find([page.url])) == known
