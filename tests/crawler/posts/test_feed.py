import json
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crawler.portal import DEFAULT_TIMEZONE
from crawler.posts.feed_entries import read_feed
from crawler.site import Reply, Validators
from tests.support.portals import xml

NOW = datetime.now(UTC)


def item(text, hours_ago=1, **fields):
    fields = {"pubDate": format_datetime(NOW - timedelta(hours=hours_ago))} | fields
    tags = "".join(f"<{name}>{value}</{name}>" for name, value in fields.items())
    return f"<item>{tags}<description><![CDATA[{text}]]></description></item>"


def rss(*items):
    return xml(
        f'<rss version="2.0" xmlns:a="http://www.w3.org/2005/Atom"><channel>{"".join(items)}</channel></rss>'
    )


def parsed(body):
    url = "https://orgao.example/avisos"
    return read_feed(Reply(url, 200, body, None, Validators(), NOW), url, DEFAULT_TIMEZONE)


@pytest.fixture
def feed(portal, follower):
    follower.list({"url": f"{portal.url}avisos.xml", "kind": "feed"})
    return portal


def test_each_entry_is_an_article_whatever_its_link_and_no_page_is_fetched(feed, follower):
    page = f"{feed.url}avisos"
    entries = [
        item("<p>Um.</p><script>x</script><p>Dois &amp; três.</p>", title="Com página", link=f"{page}/1"),
        item("Sem link", guid="17"),
        item("Sem nada"),
        *(item(f"Âncora {n}", link=f"{page}#{n}") for n in (1, 2)),
        *(item(f"Mesma página {n}", link=f"{page}/todos") for n in (1, 2)),
        '<a:link rel="next" href="/antigos.xml"/>',
    ]
    feed.routes = {"/avisos.xml": rss(*entries), "/antigos.xml": rss(item("Ontem", 24), item("Velho", 900))}
    articles = {article.title: article for article in follower.read()}
    assert len({article.id for article in articles.values()}) == 8 and "Velho" not in articles
    assert (articles["Com página"].url, articles["Com página"].maintext) == (f"{page}/1", "Um.\nDois & três.")
    assert (follower.read(), feed.hits[-1].status) == ([], 304)

    feed.routes["/avisos.xml"] = rss(
        item("Corrigido", guid="17"), item("Outro", 0, guid="18", link=f"{page}/1")
    )
    changed, new = sorted(follower.read(), key=lambda article: article.title)
    assert changed.id == articles["Sem link"].id and new.id != articles["Com página"].id
    assert set(feed.paths()) == {"/robots.txt", "/avisos.xml", "/antigos.xml"}


def test_a_feed_on_a_listed_portal_doubles_none_of_its_articles_and_hides_none(feed, follower, crawler):
    follower.list({"url": f"{feed.url}materia", "kind": "feed"}, feed.url)
    told, untold = feed.publish(), feed.publish()
    feed.routes["/materia"] = rss(item(told.paragraphs[0], link=feed.origin + told.path))
    assert [(a.source_kind, a.title) for a in follower.read()] == [("portal", told.title)]
    assert [article.title for article in crawler.sweep(*follower.listed)] == [untold.title]


def test_no_entry_is_lost_to_a_shared_id_or_an_update_older_than_itself(feed, follower):
    alike = [item(f"Aviso {number}", number, guid="0") for number in (1, 2, 3)]
    feed.routes["/avisos.xml"] = rss(*alike, item("Nota", **{"a:updated": "2020-01-01T00:00:00Z"}))
    assert follower.texts() == ["Aviso 1", "Aviso 2", "Aviso 3", "Nota"]
    feed.routes["/avisos.xml"] = rss(item("Aviso 0", 0, guid="0"), *alike[:2])
    assert follower.texts() == ["Aviso 0"]


def test_a_page_is_no_feed(feed, follower):
    feed.routes["/avisos.xml"] = "<html><body><p>Bem-vindo</p></body></html>"
    assert (follower.read(), follower.health.cause) == ([], "wrong_kind")


def test_atom_and_json_feeds_are_read_too():
    atom = """<feed xmlns="http://www.w3.org/2005/Atom"><entry><id>urn:a</id><updated>2026-03-01</updated>
        <summary>Resumo</summary><content type="text">1 &lt; 2 é o texto</content></entry></feed>"""
    (post,), _ = parsed(atom.encode())
    assert (post.text, post.is_day_only) == ("1 < 2 é o texto", True)
    items = [{"id": 1, "content_html": "<p>Olá</p>", "url": "javascript:x"}]
    (post,), _ = parsed(json.dumps({"version": "https://jsonfeed.org/version/1.1", "items": items}).encode())
    assert (post.text, post.published, post.url.partition("?")[0]) == (
        "Olá",
        None,
        "https://orgao.example/avisos",
    )


@settings(max_examples=30)
@given(st.text(), st.text(), st.text())
def test_any_entry_gets_a_web_address(text, link, date):
    posts, _ = parsed(rss(item(text, link=link, pubDate=date)).body.encode()) or ([], None)
    assert all(post.url.startswith("http") for post in posts)
