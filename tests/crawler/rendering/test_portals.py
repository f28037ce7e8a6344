import asyncio
import time
from datetime import timedelta

import psutil
import pytest

from crawler.fetch.runtime import open_fetcher
from crawler.options import CrawlOptions, WatchOptions
from crawler.outbox import Outbox
from crawler.portal import Portal
from crawler.probe import probe_portal
from crawler.rendering.renderer import Renderer
from crawler.session import PortalSession, Tools
from crawler.watch.portal_watch import Outlook, PortalWatch
from crawler.workers.extractor import Extractor
from tests.support.crawling import titles
from tests.support.portals import Answer
from tests.support.scripted_site import draw_with_vue, script, teasers

NO_BROWSER = {"browser": "/nowhere/chromium"}
MENU = "".join(f'<a href="/{name}">{name}</a>' for name in ("sobre", "contato", "anuncie", "clima", "guia"))
FOOTER = "".join(
    f'<a href="/saiba-como-{verb}-na-folha">Saiba como {verb} na Folha do Vale</a>'
    for verb in ("anunciar", "escrever", "trabalhar")
)
FILL = """fetch("/noticias.json").then(reply => reply.json()).then(({stories}) => {
    caixa.innerHTML = stories.map(story => `<h3><a href="${story.path}">${story.title}</a></h3>`).join("");
})"""


def fill_front_by_script(portal, main=""):
    portal.menu = MENU
    portal.routes |= {
        "/": portal.page(
            "Folha do Vale", f'{main}<h2>Últimas</h2><div id="caixa"></div><script src="/site.js"></script>'
        ),
        "/cidade/": Answer(status=404),
        "/site.js": script(FILL),
        "/noticias.json": lambda _: teasers(portal),
    }


async def watch_an_hour_later(crawler):
    """Until it has nothing left to do."""
    database, options = crawler.database, crawler.options
    async with (
        open_fetcher(database, options) as fetcher,
        Extractor(options) as extractor,
        Renderer(fetcher, options) as renderer,
    ):
        watching = WatchOptions()
        tools = Tools(database, fetcher, extractor, options, watching, lambda: time.time() + 3600, renderer)
        watch = PortalWatch(PortalSession(crawler.portals[0], tools), Outlook(scale=1))
        while not await watch._step():
            pass


@pytest.fixture
def rendered(monkeypatch):
    """The addresses that went through the browser."""
    urls, render = [], Renderer.render

    def noting(self, site, plain, **options):
        urls.append(plain.url)
        return render(self, site, plain, **options)

    monkeypatch.setattr(Renderer, "render", noting)
    return urls


def test_a_vue_site_waits_for_the_browser_and_is_then_followed_through_its_edits(browser, crawler, portal):
    stories = portal.fill(2)
    draw_with_vue(portal)
    portal.routes["/sitemap.xml"] = portal.sitemap(stories)
    assert crawler.sweep(portal, **NO_BROWSER) == []
    (health,) = crawler.health()
    assert (health.status, health.cause) == ("failing", "needs_javascript")
    assert "/nowhere/chromium" in health.detail and "atalaia[render]" in health.advice

    found = {article.title: article for article in crawler.sweep(portal)}
    for story in stories:
        assert found[story.title].maintext.splitlines() == story.paragraphs
        assert found[story.title].date_publish == story.published
    assert crawler.health()[0].status == "ok"
    assert portal.paths().count("/vue.js") == 1
    assert not [path for path in portal.paths() if path.endswith((".css", ".jpg"))]
    assert all(hit.headers["User-Agent"].startswith("Atalaia/") for hit in portal.hits)

    stories[0].paragraphs.append("O suspeito foi preso no fim da tarde, segundo a Polícia Militar.")
    (edited,) = crawler.revisit(portal)
    assert edited.maintext.endswith("segundo a Polícia Militar.")
    assert not [child for child in psutil.Process().children(recursive=True) if "chrom" in child.name()]


def test_only_the_listing_is_rendered_where_articles_are_plain(browser, crawler, portal, rendered):
    stories = portal.fill(3)
    fill_front_by_script(portal)
    assert crawler.sweep(portal, browser="false") == []
    (health,) = crawler.health()
    assert health.cause == "needs_javascript" and "did not start" in health.detail
    assert titles(crawler.sweep(portal)) == titles(stories)
    later = portal.publish(0)
    asyncio.run(watch_an_hour_later(crawler))  # the front page's markup is the same
    assert later.title in titles(parcel.unpack() for parcel in Outbox(crawler.database).pending(100))
    assert set(rendered) == {portal.url}


@pytest.mark.parametrize(
    ("front", "cause"),
    [
        (f'{MENU}<div id="caixa"></div>{FOOTER}<script>{FILL}</script>', "needs_javascript"),
        (f'{MENU}<div id="root" lang="pt"></div>{FOOTER}<script src="/a.js"></script>', "needs_javascript"),
        (f'{MENU}<div id="caixa"><h2>Últimas</h2></div><script src="/site.js"></script>', "needs_javascript"),
        ('<div id="app"></div><script type="module" src="/a.js"></script>', "needs_javascript"),
        (f'{MENU}<h1>Em breve</h1><script src="/menu.js"></script>', "no_articles"),
    ],
    ids=["inline", "framework", "titled box", "no closing tags", "no data"],
)
def test_without_a_browser_scripts_are_blamed_only_on_evidence(crawler, portal, front, cause):
    portal.routes |= {
        "/": f"<!doctype html><title>Folha do Vale</title>{front}",
        "/site.js": script(FILL),
        "/menu.js": script("onscroll = () => document.body.classList.add('rolou')"),
    }
    crawler.sweep(portal, **NO_BROWSER)
    assert crawler.health()[0].cause == cause


def test_a_section_that_a_script_fills_is_rendered_behind_a_plain_front(browser, crawler, portal, rendered):
    stories = portal.fill(6)
    portal.front_size, portal.menu = 4, MENU
    portal.routes |= {
        "/cidade/": portal.page("Cidade", f'<h1>Cidade</h1><div id="caixa"></div><script>{FILL}</script>'),
        "/noticias.json": teasers(portal),
    }
    assert titles(crawler.sweep(portal)) == titles(stories)
    assert rendered == [f"{portal.url}cidade/"]


def test_the_render_key_forces_and_forbids(browser, crawler, serve, rendered):
    full, empty = serve(), serve()
    shown = full.fill(4)
    fill_front_by_script(full, "".join(map(full.teaser, shown)))
    hidden = full.publish(0.5)
    empty.fill(1)
    draw_with_vue(empty)
    assert titles(crawler.sweep(full, Portal(name="vue", url=empty.url, render=False), max_depth=1)) != []
    assert rendered == [] and "/noticias.json" not in full.paths()
    assert "render: false" in crawler.health()[1].detail
    crawler.sweep(Portal(name="p0", url=full.url, render=True), max_depth=1)
    assert hidden.path in full.paths() and "/noticias.json" in full.paths()


def test_a_plain_portal_with_scripts_and_videos_never_starts_the_browser(crawler, portal, rendered):
    extra = '<div class="ads"></div><script src="/tema.js"></script>'
    portal.menu = MENU
    stories = portal.fill(4, extra=extra)
    portal.publish(0.1, paragraphs=[], extra=f'<iframe src="/player/1"></iframe>{extra}')
    portal.routes["/"] = portal.listing(portal.stories, extra)
    assert titles(crawler.sweep(portal)) == titles(stories)
    assert rendered == []


def test_a_shell_followed_by_its_feed_is_rendered_once_a_day_and_never_without_a_script(
    browser, crawler, serve, rendered
):
    inert, idle = serve(), serve()
    feed = '<link rel="alternate" type="application/rss+xml" href="/novidades.rss">'
    for portal, program in (inert, 'type="application/json">{}'), (idle, 'src="/a.js">'):
        portal.fill(1)
        portal.has_feed = True
        portal.routes["/"] = f'<html>{feed}<body><div id="app"></div><script {program}</script></body></html>'
    assert len(crawler.sweep(inert, idle)) == 2
    crawler.database.execute("UPDATE articles SET published = first_seen")
    for hours, renderings in (2, 1), (25, 2):
        crawler.database.execute("UPDATE shapes SET seen_at = seen_at - ?", (hours * 3600,))
        crawler.database.execute("UPDATE sources SET read_at = NULL")
        crawler.sweep(inert, idle)
        assert rendered == [idle.url] * renderings


def test_a_challenge_is_not_run_and_a_refused_script_is_named(browser, crawler, serve, rendered):
    challenged, closed = serve(), serve()
    challenged.routes["/"] = (
        '<title>Just a moment...</title><div id="c"></div><script src="/desafio.js"></script>'
    )
    closed.fill(1)
    draw_with_vue(closed)
    closed.routes["/robots.txt"] = Answer("User-agent: *\nDisallow: /api/")
    assert crawler.sweep(challenged, closed) == []
    assert rendered == [closed.url] and "/api/" not in closed.paths()
    blocked, refused = crawler.health()
    assert (blocked.cause, refused.cause) == ("blocked", "needs_javascript")
    assert "robots" in refused.detail and "/api/" in refused.detail


def test_probe_renders_and_a_post_is_sent_only_for_a_page_that_is_empty_without_it(browser, portal, names):
    stories = portal.fill(1)
    fill_front_by_script(portal)
    ask = '"/noticias.json", {method: "POST", headers: {"X-Chave": "publica"}, body: "{ultimas}"}'
    portal.routes["/site.js"] = script(FILL.replace('"/noticias.json"', ask))

    def answer(handler):
        sent = (handler.command, handler.headers["X-Chave"], handler.rfile.read(9))
        return teasers(portal) if sent == ("POST", "publica", b"{ultimas}") else Answer(status=400)

    portal.routes["/noticias.json"] = answer
    options = CrawlOptions(delay=timedelta(0), render_sandbox=False)
    findings = asyncio.run(probe_portal(Portal(name="vale", url=portal.url), options))
    assert titles(findings.samples) == titles(stories)
    assert portal.paths().count("/noticias.json") == 1
