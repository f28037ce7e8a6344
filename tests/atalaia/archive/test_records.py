from contextlib import suppress
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from atalaia.archive.records import BadRecordError, EmptyPageError, PortalDirectory, read_record
from crawler.portal import Portal
from tests.support.articles import make_article
from tests.support.news_please import news_please_document

NOW = datetime(2026, 12, 25, tzinfo=UTC)
LEAST = {"url": "https://gazeta.example/a?utm_source=x", "title": "Título", "maintext": "Texto."}


def read(value, *portals):
    return read_record(value, PortalDirectory(portals), NOW).article


def test_three_fields_suffice():
    article = read(LEAST)
    assert (article.url, article.portal) == ("https://gazeta.example/a", "gazeta.example")
    assert (article.date_publish, article.date_download, article.backfill) == (None, NOW, True)


@pytest.mark.parametrize(
    ("written", "instant", "precision"),
    [
        ("2026-12-05", "2026-12-05T00:00:00-03:00", "day"),
        ("2026-12-05 14:30:00", "2026-12-05T14:30:00-03:00", "minute"),
        ("2026-12-05T17:30:00.000Z", "2026-12-05T17:30:00+00:00", "minute"),
        ("2018-01-10 09:00", "2018-01-10T09:00:00-02:00", "minute"),
    ],
)
def test_dates_without_an_offset_are_local(written, instant, precision):
    article = read(LEAST | {"date_publish": written})
    assert (article.date_publish.isoformat(), article.date_precision) == (instant, precision)


@pytest.mark.parametrize("written", [None, "", "None", "NULL", "0001-01-01 00:00:00", "1970-01-01"])
def test_placeholders_are_no_date(written):
    assert read(LEAST | {"date_publish": written}).date_publish is None


def test_news_please_downloads_in_utc_and_publishes_in_the_portals_time():
    portal = Portal(
        name="Gazeta", url="http://www.gazeta.example", timezone=ZoneInfo("America/Manaus"), city="X"
    )
    section = Portal(name="Esporte", url="https://gazeta.example/noticias")
    document = news_please_document(text="Corpo antigo.", maintext=None, authors="Ana")
    article = read({"_id": "a", "_source": document}, section, portal)
    assert article.date_download.isoformat() == "2026-12-06T11:00:00+00:00"
    assert article.date_publish.isoformat() == "2026-12-05T14:30:00-04:00"
    assert (article.portal, article.portal_city, article.image_url) == ("Gazeta", "X", None)
    assert (article.maintext, article.authors) == ("Corpo antigo.", ("Ana",))


def test_news_pleases_padded_and_impossible_dates_are_not_taken_at_their_word():
    assert read(news_please_document(date_publish="2026-12-05 00:00:00")).date_precision == "day"
    assert read(news_please_document(date_publish="2027-05-12 10:00:00")).date_publish is None
    with pytest.raises(EmptyPageError):
        read(news_please_document(maintext=None))


def test_only_our_own_export_brings_its_ids():
    ours = make_article(id="kept", story_id="story", former_story_ids=("old",), version=3).to_document()
    assert read(ours).former_story_ids == ("old",)
    assert (read(ours).id, read(ours).story_id, read(ours).version) == ("kept", "story", 3)
    foreign = read(LEAST | {"id": "kept", "story_id": "story", "version": 3})
    assert (foreign.id, foreign.story_id, foreign.version) == (read(LEAST).id, None, 1)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"url": "javascript:alert(1)"}, "not an http or https address"),
        ({"url": None}, "no 'url'"),
        ({"source_kind": "jornal"}, "'source_kind' must be one of"),
        ({"maintext": ["a"]}, "'maintext' must be text"),
        ({"maintext": "a" * 1_000_001}, "longer than the limit"),
        ({"date_publish": "05/12/2026"}, "is ambiguous"),
        ({"date_publish": "14:30 05/12/2026"}, "is ambiguous"),
        ({"date_publish": "26/12/05"}, "is ambiguous"),
        ({"date_publish": "2026/13/05"}, "not an ISO 8601 date"),
        ({"date_publish": "dezembro de 2026"}, "not an ISO 8601 date"),
        ({"date_publish": "2026-12-05 14:30 CST"}, "not an ISO 8601 date"),
        ({"date_publish": 1612011212000}, "not an ISO 8601 date"),
    ],
)
def test_a_bad_record_names_its_fault(change, cause):
    with pytest.raises(BadRecordError, match=cause):
        read(LEAST | change)


_VALUES = st.recursive(
    st.none() | st.integers() | st.floats() | st.text() | st.datetimes().map(str), st.lists, max_leaves=3
)


@given(st.dictionaries(st.sampled_from(sorted(make_article().to_document())), _VALUES, max_size=3), st.text())
def test_any_record_is_read_or_refused(fields, tail):
    for base in (LEAST, LEAST | {"url": f"https://{tail}"}, make_article().to_document()):
        with suppress(BadRecordError):
            assert read(base | fields).to_document()["id"]


def test_a_portal_listed_by_its_index_page_gets_its_articles():
    portal = Portal(name="Jornal", url="https://gazeta.example/jornal/index.php")
    assert read(LEAST | {"url": "https://gazeta.example/jornal/noticia.php?id=7"}, portal).portal == "Jornal"


@pytest.mark.parametrize(
    ("written", "instant", "precision"),
    [
        ("2026/12/06", "2026-12-06T00:00:00-03:00", "day"),
        ("2026.1.6 9:05", "2026-01-06T09:05:00-03:00", "minute"),
        ("2026-12-05 14:30:00 UTC", "2026-12-05T14:30:00+00:00", "minute"),
        ("2026/12/05 14:30 GMT-4", "2026-12-05T14:30:00-04:00", "minute"),
        ("2026-12-05 14:30:00 BRT", "2026-12-05T14:30:00-03:00", "minute"),
        ("Sat, 05 Dec 2026 14:30:00 -0200", "2026-12-05T14:30:00-02:00", "minute"),
        ("Dec 5, 2026 2:30 PM", "2026-12-05T14:30:00-03:00", "minute"),
        ("25/11/2026 - 14:30", "2026-11-25T14:30:00-03:00", "minute"),
        ("11/25/2026", "2026-11-25T00:00:00-03:00", "day"),
        ("sábado, 5 de dezembro de 2026 às 14h30", "2026-12-05T14:30:00-03:00", "minute"),
    ],
)
def test_a_date_with_one_meaning_is_read_however_it_is_spelled(written, instant, precision):
    article = read(LEAST | {"date_publish": written})
    assert (article.date_publish.isoformat(), article.date_precision) == (instant, precision)


def test_a_record_without_a_title_is_named_by_its_opening():
    text = "Bombeiros controlam incêndio em barracão. Ninguém se feriu."
    article = read(LEAST | {"title": " ", "maintext": text, "source_kind": "bluesky"})
    assert (article.title, article.source_kind) == ("Bombeiros controlam incêndio em barracão", "bluesky")
