import pytest

from ir.urls import article_id, readable_host
from tests.support.crawling import titles
from tests.support.portals import Answer, redirect

ACCENTED, ASCII = "notícias.test", "xn--notcias-9ya.test"


def test_a_server_that_answers_304_to_any_condition_is_asked_without_one(crawler, portal):
    answer, portal.has_feed = portal.answer, True
    portal.answer = lambda handler: (
        Answer(status=304) if "If-None-Match" in handler.headers else answer(handler)
    )
    (first,) = portal.fill(1)
    assert titles(crawler.sweep(portal)) == [first.title]
    later = portal.publish(0)
    first.paragraphs.append("O suspeito foi preso no fim da tarde, segundo a Polícia Militar.")
    crawler.database.execute("UPDATE articles SET revisit_at = 0")
    assert titles(crawler.sweep(portal)) == titles([first, later])
    assert [hit.status for hit in portal.hits].count(304) == 2  # one a sweep


def test_a_server_that_answers_nothing_but_304_is_failing(crawler, portal):
    portal.answer = lambda _: Answer(status=304)
    crawler.sweep(portal)
    (health,) = crawler.health()
    assert (health.status, health.cause) == ("failing", "server_error") and "304" in health.detail


@pytest.mark.parametrize(
    ("accented", "ascii", "listed"),
    [
        (ACCENTED, ASCII, ACCENTED),
        (ACCENTED, ASCII, ASCII),
        ("straße.test", "xn--strae-oqa.test", "straße.test"),
    ],
)
def test_every_spelling_of_an_international_name_is_one_portal(
    crawler, portal, names, accented, ascii, listed
):
    names[ascii] = "127.0.0.1"
    escaped = "".join(c if c.isascii() else "".join(f"%{byte:X}" for byte in c.encode()) for c in accented)
    origins = [f"http://{host}:{portal.server_port}" for host in (accented, ascii, escaped)]
    *stories, closed = portal.fill(4)
    links = [f"{origin}{story.path}" for origin, story in zip(origins, stories, strict=True)]
    teasers = "".join(
        f'<h3><a href="{link}">{s.title}</a></h3>' for link, s in zip(links, stories, strict=True)
    )
    portal.routes |= {
        "/": redirect(f"{origins[1]}/capa")
        if listed == ASCII
        else portal.page("Capa", teasers + portal.teaser(closed)),
        "/capa": portal.page("Capa", teasers),
        "/cidade/": Answer(status=404),
        "/robots.txt": f"User-agent: *\nDisallow: {closed.path}\nSitemap: {origins[0]}/mapa.xml",
    }
    articles = crawler.sweep(f"http://{listed}:{portal.server_port}/")
    assert {article.id for article in articles} == set(map(article_id, links))
    assert {readable_host(article.source_domain) for article in articles} == {accented}
    assert portal.paths().count("/robots.txt") == 1
    assert "/mapa.xml" in portal.paths() and closed.path not in portal.paths()
