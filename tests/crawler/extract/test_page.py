# ruff: noqa: E501  (markup reads better unbroken)
import gzip
import pickle
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crawler.extract.page import MAX_PAGE_BYTES
from crawler.extract.records import Link
from tests.support.pages import STORY, TITLE, document, read, story

SEEDED = settings(derandomize=True, deadline=None, max_examples=200, database=None)
PAGE = story("Por Rita Almeida - 05/12/2025 14:30")
LATIN = PAGE.replace("utf-8", "iso-8859-1")

ENCODED = {
    "utf-8 declared as latin": (LATIN.encode(), "text/html; charset=iso-8859-1"),
    "latin declared as utf-8": (PAGE.encode("cp1252"), "text/html; charset=utf-8"),
    "latin declared": (LATIN.encode("cp1252"), None),
    "latin undeclared": (PAGE.replace('<meta charset="utf-8">', "").encode("cp1252"), "text/html"),
    "unknown label": (PAGE.replace("utf-8", "rot13").encode("cp1252"), "text/html; charset=nonsense"),
    "utf-8 with a mark": (PAGE.encode("utf-8-sig"), None),
    "utf-16 with a mark": (PAGE.encode("utf-16"), None),
    "mixed": (PAGE.encode().replace(b"cabine e", b"cabine\xa0e"), None),
    "encoded twice": (PAGE.encode().decode("latin-1").encode(), None),
    "decomposed accents": (unicodedata.normalize("NFD", PAGE).encode(), None),
    "xml declaration": (b'<?xml version="1.0" encoding="iso-8859-1"?>' + PAGE.encode(), None),
}


@pytest.mark.parametrize("name", ENCODED)
def test_text_survives_any_declaration(name):
    body, content_type = ENCODED[name]
    found = read(body, content_type=content_type)
    assert (found.title, found.maintext, found.language) == (TITLE, "\n".join(STORY), "pt")


BAD = {
    "empty": ("empty", b" \n"),
    "comment": ("empty", b"<!-- nothing -->"),
    "pdf": ("binary", b"%PDF-1.7 <html>"),
    "gzip": ("binary", gzip.compress(PAGE.encode())),
    "noise": ("binary", bytes(range(256)) * 9),
    "json": ("not_html", b'{"html": "<p>a</p>"}'),
    "feed": ("not_html", b'<?xml version="1.0"?><rss><channel/></rss>'),
    "cut in the head": ("truncated", PAGE[:90].encode()),
    "cut in the story": ("truncated", PAGE[: PAGE.index("sozinho")].encode()),
    "deep": ("too_deep", b"<div>" * 100_000),
    "large": ("too_large", b"a" * (MAX_PAGE_BYTES + 1)),
    "too many elements": ("too_large", b"<br>" * 500_000),
    "too many attributes": ("too_large", b"<p " + b" ".join(b"a%d=1" % n for n in range(50_000)) + b">"),
}


@pytest.mark.parametrize("name", BAD)
def test_bad_input_gets_a_named_reason(name):
    reason, body = BAD[name]
    found = read(body)
    assert (found.is_article, found.reason) == (False, reason)


def test_deep_nesting_within_the_limit_is_read():
    assert read(story(above="<div>" * 1500)).maintext == "\n".join(STORY)


def test_page_cut_after_its_story_is_still_an_article():
    assert read(PAGE[: PAGE.index("Rua das")]).maintext == "\n".join(STORY)


def test_links_are_absolute_and_bad_ones_are_skipped():
    hrefs = [
        "sms:190",
        "http://[x]/",
        "javascript:go()",
        "#top",
        "http://a:b/",
        "../a?x=1&amp;y=2#c",
        " //b.example/c ",
    ]
    anchors = (
        "".join(f'<a href="{href}">x</a>' for href in hrefs)
        + '<a rel="nofollow" href="/d/../e">Ver <b>e</b></a>'
    )
    head = '<base href="/um/dois/"><link rel="canonical" href="tres"><link rel="alternate" type="application/rss+xml" href="/feed">'
    found = read(story(after=anchors, head=head, top=""))
    assert found.links == (
        Link("https://serra.example/um/a?x=1&y=2", "x"),
        Link("https://b.example/c", "x"),
        Link("https://serra.example/e", "Ver e", nofollow=True),
    )
    assert (found.canonical_url, found.feeds) == (
        "https://serra.example/um/dois/tres",
        ("https://serra.example/feed",),
    )


def test_description_and_image_come_from_the_metadata():
    found = read(
        story(
            head='<meta property="og:image" content="/f.jpg"><meta name="description" content="A &amp;amp; B">'
        )
    )
    assert (found.image_url, found.description) == ("https://serra.example/f.jpg", "A & B")


def test_answer_crosses_processes():
    assert pickle.loads(pickle.dumps(read(PAGE))) == read(PAGE)


FRAGMENTS = [
    "<div>", "</div>", "<p>", "<h1>", "</h1>", "<br>", "<table><td>", "<a href='/x'>", "<a href='http://['>", "</a>", "<b>",
    "<time datetime='9999-99-99'>", "<span class='author date caption'>", "<script type='application/ld+json'>", "</script>",
    '{"@type":"Article","author":[[1]],"image":[],"headline":{},"articleBody":[null],"publisher":{"@id":[]}}', "<title>",
    "</title>", "<meta itemprop='datePublished'>", "<!--", "\x00", "&#xD800;", " - ", "Por ", "05/12/2025", TITLE, *STORY,
]  # fmt: skip


def check_is_consistent(found):
    assert found.is_article == (found.reason is None)
    assert not found.is_article or (found.title and found.maintext)
    assert (found.date_publish is None) == (found.date_source is None) == (found.date_precision is None)
    assert found.body_hashes <= found.block_hashes


@SEEDED
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=25).map("".join) | st.binary(max_size=200))
def test_any_soup_gets_a_consistent_answer(markup):
    check_is_consistent(read(markup))


@SEEDED
@given(st.integers(0, len(PAGE)), st.integers(0, 200), st.sampled_from(FRAGMENTS))
def test_any_damage_to_a_page_gets_a_consistent_answer(start, length, patch):
    check_is_consistent(read(PAGE[:start] + patch + PAGE[start + length :]))


def test_a_card_that_leads_to_its_story_on_a_click_is_a_link():
    handlers = [
        "location.href='/noticia/1'",
        "window.location = '/noticia/2';",
        "location.href='/noticia/' + id",
    ]
    found = read(document("".join(f'<div onclick="{handler}">Notícia</div>' for handler in handlers), top=""))
    assert [link.url for link in found.links] == [f"https://serra.example/noticia/{n}" for n in (1, 2)]
