import gzip
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crawler.discovery.stamps import parse_stamp
from crawler.feeds import parsing
from crawler.feeds.entries import Entry, SourceContext
from crawler.feeds.index_parts import choose_parts
from crawler.feeds.parsing import parse
from crawler.portal import DEFAULT_TIMEZONE
from crawler.scope import Scope

CONTEXT = SourceContext("https://gazeta.test/feed", Scope("gazeta.test"), DEFAULT_TIMEZONE, 1_000_000)
WHEN = datetime(2026, 12, 5, 17, 30, tzinfo=UTC)
FEED = (
    '<?xml version="1.0" encoding="{}"?><rss version="2.0"><channel><item><title>Ação & reação</title>'
    "<link>https://gazeta.test/n?id=1&copy=2</link><pubDate>Sat, 05 Dec 2026 14:30:00 -0300</pubDate></item>"
    "<item><link>https://outro.test/1</link></item></channel></rss>"
)
CLEAN = FEED.format("utf-8")


@pytest.mark.parametrize(
    "body",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        FEED.format("utf-16").encode("utf-16"),
        FEED.format("iso-8859-1").encode("latin-1"),
        FEED.format("iso-8859-1").encode(),
        CLEAN.encode("cp1252"),
        f"\r\n<b>Warning</b>: headers already sent<br>{CLEAN}".encode(),
        CLEAN.replace("Ação ", "Ação\x0c&#3;").encode(),
        CLEAN.replace("Ação & reação", "<![CDATA[A&ccedil;ão & <i>reação</i>]]>").encode(),
        CLEAN.removesuffix("</channel></rss>").encode(),
        gzip.compress(CLEAN.encode()),
    ],
    ids=range(11),
)
def test_a_feed_as_portals_really_serve_it_reads_like_a_clean_one(body):
    assert parse(body, CONTEXT).entries == (
        Entry("https://gazeta.test/n?id=1&copy=2", "Ação & reação", WHEN),
    )


def test_atom_links_may_be_relative():
    atom = '<feed xmlns="http://www.w3.org/2005/Atom"><entry><link href="/1"/>'
    atom += "<updated>2026-12-05T17:30:00Z</updated>"
    assert parse(f"{atom}</entry></feed>".encode(), CONTEXT).entries == (
        Entry("https://gazeta.test/1", "", WHEN, WHEN),
    )


def test_a_news_sitemap_gives_the_articles_title_and_date_and_not_its_pictures():
    body = """<urlset xmlns="s" xmlns:n="n" xmlns:i="i"><url>
        <i:image><i:loc>https://gazeta.test/foto</i:loc><i:title>Foto</i:title></i:image>
        <loc> https://www.gazeta.test/a?utm_source=x </loc>
        <n:news><n:publication_date>2026-12-05T14:30</n:publication_date><n:title>Título</n:title></n:news></url>"""
    assert parse(body.encode(), CONTEXT).entries == (Entry("https://www.gazeta.test/a", "Título", WHEN),)


def test_entities_are_not_expanded_and_a_gzip_stops_at_the_limit(tmp_path):
    (tmp_path / "local").write_text("local")
    doctype = f'<!DOCTYPE x [<!ENTITY e SYSTEM "{(tmp_path / "local").as_uri()}">]>'
    entry = "<url><loc>https://gazeta.test/&e;1</loc></url>"
    body = gzip.compress(f"{doctype}<urlset>{entry}{' ' * 30_000_000}{entry}</urlset>".encode(), 1)
    assert [entry.url for entry in parse(body, CONTEXT).entries] == ["https://gazeta.test/&e;1"]


def test_a_page_is_no_source():
    assert parse(b"<html><body><p>Nada</p></body></html>", CONTEXT) is None


@pytest.mark.parametrize(
    "text",
    [
        "2026-12-05T17:30:00Z",
        "2026-12-05T14:30:00.000-03:00",
        "2026-12-05 14:30:00",
        "Sat, 05 Dec 2026 17:30:00 GMT",
        "Sat, 05 Dec 2026 17:30:00 -0000",
        "Sáb, 5 Dez 2026 14:30:00 -03:00",
        "5 de dezembro de 2026 às 14:30",
        "05/12/2026 - 14h30",
    ],
)
def test_reads_dates_as_feeds_write_them(text):
    assert parse_stamp(text, DEFAULT_TIMEZONE) == WHEN


@given(st.text(alphabet="0123456789-+:/TZ ,DecGMT", max_size=40) | st.text(max_size=40))
def test_any_text_is_a_date_with_an_offset_or_none(text):
    when = parse_stamp(text, DEFAULT_TIMEZONE)
    assert when is None or when.utcoffset() is not None


PIECES = (
    "<rss> <feed> <urlset> <sitemapindex> <item> </item> <entry> <url> </url> <loc> </loc> <link> </link> "
)
PIECES += "<![CDATA[ ]]> & &#0; &#xD800; &#99999999999; "
PIECES += "http://[ https://gazeta.test/a /b <lastmod> <title> <a:b> <!--"


@given(st.lists(st.sampled_from(PIECES.split()).map(str.encode) | st.binary(max_size=6), max_size=25))
def test_garbage_gives_only_the_portals_addresses(pieces):
    content = parse(b"".join(pieces), CONTEXT)
    assert content is None or all(CONTEXT.scope.contains(entry.url) for entry in content.entries)


def test_of_an_undated_index_only_the_ends_of_the_article_series_are_read():
    names = [f"wp-sitemap-posts-post-{number}.xml" for number in range(1, 13)]
    names += ["wp-sitemap-posts-page-1.xml", "wp-sitemap-users-1.xml", "mapa-2019-03.xml", "mapa-2026-12.xml"]
    chosen = choose_parts([Entry(f"https://gazeta.test/{name}") for name in names], WHEN)
    assert [part.url.rpartition("/")[2] for part in chosen] == [names[11], names[10], names[0], names[-1]]


def test_a_json_feed_is_read_and_its_odd_items_are_left_out():
    body = """{"version": "https://jsonfeed.org/version/1.1", "items": [7, {"url": 3}, {"id": "9"},
        {"url": "/n/1", "title": " Ação ", "date_published": "2026-12-05T14:30:00-03:00"}]}"""
    content = parse(body.encode(), CONTEXT)
    assert (content.kind, content.entries) == ("feed", (Entry("https://gazeta.test/n/1", "Ação", WHEN),))


@pytest.mark.parametrize(
    "body", [b'{"items": []}', b'{"version": "jsonfeed.org"', b'{"a":' * 50_000], ids=range(3)
)
def test_other_json_is_no_feed(body):
    assert parse(body, CONTEXT) is None


@pytest.mark.parametrize(
    ("others", "offset"),
    [
        (["04T00:00"], "-03:00"),
        (["05T00:00"] * 19, "-03:00"),
        (["04T00:00", "03T00:00", "05T14:30"], "-03:00"),
        (["04T14:30"], "+00:00"),
        (["04T00:00", "04T09:10", "04T14:30", "03T08:00"], "+00:00"),
    ],
)
def test_a_source_of_mostly_midnights_gives_days(others, offset):
    stamps = [f"2026-12-{stamp}:00Z" for stamp in ("05T00:00", *others)]
    urls = "".join(f"<url><loc>/{n}</loc><lastmod>{stamp}</lastmod></url>" for n, stamp in enumerate(stamps))
    first, *rest = parse(f"<urlset>{urls}</urlset>".encode(), CONTEXT).entries
    assert first.modified.isoformat() == f"2026-12-05T00:00:00{offset}"
    assert all(entry.modified.utcoffset().seconds == 0 for entry in rest if entry.modified.hour)


@pytest.mark.parametrize(
    ("days", "kept"),
    [([3, 9, 1, 8, 2, 7, 6, 4], [1, 3, 5, 6]), ([None] * 8, [0, 1, 6, 7]), ([5] * 8, [0, 1, 6, 7])],
)
def test_of_too_many_entries_the_portals_newest_are_kept(monkeypatch, days, kept):
    monkeypatch.setattr(parsing, "MAX_ENTRIES", 4)
    dates = [f"<lastmod>2026-12-0{day}</lastmod>" if day else "" for day in days]
    urls = "".join(f"<url><loc>/{n}</loc>{date}</url>" for n, date in enumerate(dates))
    foreign = f"<url><loc>https://outro.test/1</loc>{dates[1]}</url>"
    entries = parse(f"<urlset>{foreign}{urls}{foreign}</urlset>".encode(), CONTEXT).entries
    assert [entry.url for entry in entries] == [f"https://gazeta.test/{n}" for n in kept]


ATOM = '<feed xmlns="http://www.w3.org/2005/Atom" {}><entry {}</entry></feed>'


@pytest.mark.parametrize(
    "body",
    [
        ATOM.format('xml:base="/n/"', 'xml:base="7/"><link href="a"/>'),
        ATOM.format("", '><link href="/n/7/a"/><link hreflang="es" href="/es/7"/>'),
        ATOM.format("", '><link hreflang="es" href="/es/7"/><link hreflang="pt-BR" href="/n/7/a"/>'),
        ATOM.format("", '><link href="/n/7/a"/><link href="https://outro.test/7"/>'),
        "<rss><channel><item><link>https://cliques.test/7</link><guid>https://gazeta.test/n/7/a</guid></item>",
        "<rss><channel><item><guid>https://gazeta.test/?p=7</guid><link>https://gazeta.test/n/7/a</link></item>",
        '{"version": "https://jsonfeed.org/version/1", "items": [{"id": "https://gazeta.test/n/7/a"}]}',
    ],
)
def test_an_item_gives_its_own_address_on_the_portal(body):
    assert [entry.url for entry in parse(body.encode(), CONTEXT).entries] == ["https://gazeta.test/n/7/a"]


@pytest.mark.parametrize(
    ("hosts", "kept"),
    [
        (["teste.agencia.test:8080"] * 3, [0, 1, 2]),
        (["a.test", "a.test", "b.test"], []),
        (["a.test", "a.test", "a.test", "gazeta.test"], [3]),
        (["a.test"] * 2, []),
    ],
)
def test_a_feed_that_names_only_a_former_host_is_read_as_the_portals_own(hosts, kept):
    items = "".join(f"<item><link>http://{host}/n/{n}</link></item>" for n, host in enumerate(hosts))
    found = parse(f"<rss><channel>{items}</channel></rss>".encode(), CONTEXT)
    assert [entry.url.partition("//")[2] for entry in found.entries] == [f"gazeta.test/n/{n}" for n in kept]
