from datetime import UTC, datetime

import pytest
from elasticsearch import helpers

from atalaia.archive import importer as importing
from atalaia.archive.importer import Importer
from atalaia.archive.live_index import LiveIndex
from atalaia.archive.records import PortalDirectory
from atalaia.archive.sources import Entry
from ir.errors import AtalaiaError, InputError
from ir.writer import Arrival
from tests.support.articles import make_article
from tests.support.news_please import news_please_document
from tests.support.waiting import free_port

DATES = {"properties": {"date_download": {"type": "date", "format": "yyyy-MM-dd HH:mm:ss"}}}


def load(writer, *values):
    importer = Importer(writer, PortalDirectory(), pytest.fail)
    importer.load([v if isinstance(v, Entry) else Entry("", v) for v in values], lambda position: None)
    return dict(importer.counts)


def stored(engine, kind="articles"):
    return [hit["_source"] for hit in engine.scan(kind)]


def test_duplicates_merge_into_versions_in_order_of_time_however_often_they_are_imported(engine, writer):
    first = news_please_document(date_download="2026-12-05 18:00:00")
    tracked = news_please_document(url=first["url"] + "/?fbclid=1", date_download="2026-12-05 20:00:00")
    edited = news_please_document(title="Feira é cancelada pela chuva", date_download="2026-12-06 08:00:00")

    assert load(writer, edited, tracked, first) == {"created": 1, "unchanged": 1, "versioned": 1}
    assert load(writer, first, edited, tracked) == {"unchanged": 3}

    (article,) = stored(engine)
    assert (article["url"], article["title"], article["version"]) == (first["url"], edited["title"], 2)
    assert article["date_download"] == "2026-12-05T18:00:00+00:00"
    assert [version["title"] for version in stored(engine, "versions")] == [first["title"]]


def test_one_report_under_unlike_addresses_is_one_article(engine, writer):
    text = "A feira reúne expositores na praça central. " * 6
    first = news_please_document(title="Feira de artesanato abre hoje", maintext=text)
    later = {"date_download": "2026-12-07 11:00:00", "date_modify": "2026-12-07 11:00:00"}
    renamed = (
        first | later | {"url": "https://gazeta.example/novo", "title": "Feira de artesanato abre amanhã"}
    )
    others = [
        first | {"url": "https://gazeta.example/outra", "title": "Câmara aprova orçamento"},
        first | {"url": "https://gazeta.example/ontem", "date_publish": "2026-12-04 14:30:00"},
        first | {"url": "https://outro.example/copia", "source_domain": "outro.example"},
    ]

    assert load(writer, first | {"url": first["url"] + "/amp"}, first, *others) == {
        "created": 4,
        "unchanged": 1,
    }
    assert load(writer, first | {"url": first["url"] + "?replytocom=7"}, renamed) == {
        "unchanged": 1,
        "versioned": 1,
    }

    titles = {article["url"]: article["title"] for article in stored(engine)}
    assert titles == {first["url"]: renamed["title"]} | {other["url"]: other["title"] for other in others}


def test_records_without_times_add_no_versions_the_second_time(writer):
    one = {"url": "https://gazeta.example/a", "title": "Feira abre hoje", "maintext": "Texto."}
    two = one | {"title": "Feira é cancelada pela chuva"}
    assert load(writer, one, two) == {"created": 1, "versioned": 1}
    assert load(writer, one, two) == {"unchanged": 2}


def test_an_old_archive_only_fills_the_gaps_of_a_crawled_article(engine, writer):
    published, found = datetime(2026, 12, 5, 12, tzinfo=UTC), datetime(2026, 12, 9, tzinfo=UTC)
    old = news_please_document(authors=["Ana"], date_publish="2026-05-12 09:00:00")
    crawled = make_article(url=old["url"], portal="Gazeta", date_publish=published, date_download=found)
    writer.write([Arrival(crawled)])

    assert load(writer, old) == {"corrected": 1}

    (article,) = stored(engine)
    assert (article["title"], article["portal"], article["version"]) == (crawled.title, "Gazeta", 1)
    assert (article["date_publish"], article["authors"]) == (published.isoformat(), ["Ana"])
    assert article["date_download"] == "2026-12-06T11:00:00+00:00"


def test_blocked_writes_stop_the_import_without_moving_its_bookmark(engine, writer, monkeypatch):
    monkeypatch.setattr(importing, "_RETRY_WAITS_SECONDS", (0,))
    engine.client.indices.put_settings(index=engine.alias("articles"), body={"index.blocks.write": True})
    with pytest.raises(AtalaiaError, match="not accepting writes"):
        Importer(writer, PortalDirectory(), pytest.fail).load(
            [Entry("", news_please_document())], pytest.fail
        )


def fill(engine, name, documents, mappings):
    index = f"{engine.prefix}-{name}"
    engine.client.indices.create(index=index, body={"mappings": mappings})
    helpers.bulk(engine.client, [{"_source": document} for document in documents], index=index, refresh=True)
    return index


def test_a_live_index_is_read_oldest_first_with_its_archive(engine, engine_url, writer):
    times = [f"2026-12-06 {n // 60:02}:{n % 60:02}:00" for n in range(600)]
    index = fill(
        engine, "old", [news_please_document(n, date_download=times[-n - 1]) for n in range(600)], DATES
    )
    earlier = news_please_document(599, title="Título de antes", date_download="2026-12-05 20:00:00")
    fill(engine, "old-archive", [earlier], DATES)
    source = LiveIndex(f"{engine_url}/{index}/")

    entries = list(source.entries(None))

    assert [entry.value["date_download"] for entry in entries] == [earlier["date_download"], *times]
    assert (source.count(None), source.count(entries[550].position)) == (601, 51)
    assert list(source.entries(entries[550].position)) == entries[550:]
    assert load(writer, *entries[:2]) == {"created": 1, "versioned": 1}


def test_an_index_with_dates_as_text_is_read_whole(engine, engine_url):
    index = fill(engine, "old", [news_please_document(n) for n in range(3)], {})
    assert [entry.position for entry in LiveIndex(f"{engine_url}/{index}").entries(None)] == [None] * 3


def test_a_wrong_address_is_explained_without_its_password(engine, engine_url):
    with pytest.raises(InputError, match="has no index named"):
        LiveIndex(f"{engine_url}/{engine.prefix}-absent").count(None)
    with pytest.raises(InputError, match="name the server and the index"):
        LiveIndex(engine_url)
    with pytest.raises(AtalaiaError, match="does not answer") as failure:
        LiveIndex(f"http://ana:segredo@127.0.0.1:{free_port()}/news").count(None)
    assert "segredo" not in str(failure.value)
