# ruff: noqa: E501  (markup reads better unbroken)
import json

import pytest

from crawler.extract.fallback import rescue
from crawler.extract.records import PageContext
from tests.support.pages import FILLER, NOW, OTHERS, PUBLISHED, SITE, STORY, TITLE, URL, P, read, story

ISO = PUBLISHED.isoformat()
POST = {"title": TITLE, "content": P, "publishedAt": ISO, "author": {"name": "Rita Almeida"}}
RELATED = [{"title": title, "content": FILLER * 9} for title in OTHERS]


def shell(script):
    return f'<html><head><title>{SITE}</title></head><body><div id="root"></div>{script}</body></html>'


def as_json(value, attributes='type="application/json"'):
    return f"<script {attributes}>{json.dumps(value)}</script>"


def flight():
    stream = f"1:I[4]\n2a:T{len(P.encode()):x},{P}3:{json.dumps(['$', 'div', None, {'post': POST | {'content': '$2a'}}])}\n"
    return "".join(
        f"<script>self.__next_f.push([1,{json.dumps(part)}])</script>" for part in (stream[:90], stream[90:])
    )


SCRIPTS = {
    "next pages": as_json({"props": {"pageProps": {"related": RELATED, "post": POST}}}),
    "next app router": flight(),
    "json-ld": as_json(
        {"@type": "NewsArticle", "headline": TITLE, "articleBody": "\n".join(STORY), "datePublished": ISO, "author": "Rita Almeida"},
        'type="application/ld+json"',
    ),
    "nuxt 3": as_json(
        [["Reactive", 1], {"data": 2}, {"titulo": 3, "conteudo": 4, "data_publicacao": 5, "autor": 6}, TITLE, P, ISO, "Rita Almeida"],
        'type="application/json" id="__NUXT_DATA__"',
    ),
    "nuxt 2": f"<script>window.__NUXT__=(function(a){{return {{data:[{{post:{{id:a,title:{json.dumps(TITLE)},"
    f'body:{json.dumps(P)},date:"{ISO}",author:{{name:"Rita Almeida"}}}}}}]}}}}(1));</script>',
    "assigned state": f"<script>window.STATE = {json.dumps({'noticia': POST})};</script>",
    "headless wordpress": as_json(POST | {"title": {"rendered": TITLE}, "content": {"rendered": P}}),
    "rich text": as_json(
        POST | {"content": [{"type": "paragraph", "children": [{"text": p[:9]}, {"text": p[9:]}]} for p in STORY]}
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", SCRIPTS)
def test_story_is_read_from_the_pages_data(name):
    found = read(shell(SCRIPTS[name]))
    assert (found.reason, found.title, found.maintext) == (None, TITLE, "\n".join(STORY))
    assert (found.date_publish, found.authors) == (PUBLISHED, ("Rita Almeida",))


def test_data_of_a_listing_or_a_fixed_page_is_no_article():
    assert read(shell(as_json({"posts": RELATED}))).reason == "needs_javascript"
    assert read(shell(as_json({"page": {"title": "Quem somos", "content": P}}))).reason == "institutional"


def test_whole_text_in_the_data_replaces_a_visible_teaser():
    assert read(story(text=f"<p>{STORY[0]}</p>", head=as_json(POST))).maintext == "\n".join(STORY)


def test_news_please_rescues_a_likely_article_without_a_body():
    # Text before the headline, which our extractor never takes for the body.
    body = story("05/12/2025 14:30", text="", above=f"<div>{P * 2}</div>").encode()
    found = read(body)
    assert (found.reason, found.wants_fallback) == ("no_body", True)
    rescued = rescue(body, PageContext(URL, NOW), found)
    assert (rescued.is_article, rescued.title, rescued.date_publish) == (True, TITLE, PUBLISHED)
    assert STORY[1] in rescued.maintext


def test_data_sharpens_a_vague_visible_date():
    assert read(story("há 2 semanas", text=P * 2, head=as_json(POST))).date_publish == PUBLISHED


def test_another_story_in_the_data_does_not_replace_a_short_note():
    assert read(story(text=f"<p>{STORY[0]}</p>", head=as_json({"featured": RELATED[0]}))).maintext == STORY[0]
