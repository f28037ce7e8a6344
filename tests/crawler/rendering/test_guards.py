import asyncio
import select
import socket
from contextlib import closing
from datetime import timedelta
from itertools import pairwise

import pytest

from crawler.fetch.runtime import open_fetcher
from crawler.options import CrawlOptions
from crawler.portal import Portal
from crawler.rendering import supply, tab
from crawler.rendering.browser import BrowserError
from crawler.rendering.renderer import Renderer
from crawler.scope import Scope, sites_of
from crawler.state.database import Database
from crawler.workers.pool import WorkError
from tests.support.portals import redirect
from tests.support.scripted_site import script

pytestmark = pytest.mark.usefixtures("names")


def render(portal, *pages, wide=True, **options):
    """Each page's rendering, or what was raised."""
    options = CrawlOptions(**{"delay": timedelta(0), "render_sandbox": False} | options)
    entry = Portal(name="vale", url=portal.url, exclude=("/excluido",))
    _, site = sites_of(entry, Scope.of(entry))

    async def run(database):
        results = []
        async with open_fetcher(database, options) as fetcher, Renderer(fetcher, options) as renderer:
            for page in pages:
                portal.routes["/"] = page
                plain = await fetcher.get(site, portal.url)
                try:
                    results.append(await renderer.render(site, plain, wide=wide, scrolls=False))
                except (WorkError, BrowserError) as error:
                    results.append(error)
        return results

    with closing(Database(None)) as database:
        return asyncio.run(run(database))


def reaching_for(address, udp_port):
    return f"""<body><link rel="preconnect" href="http://{address}"><link rel="prefetch" href="http://{address}/p">
    <img src="/foto.png"><video src="/v.mp4" autoplay></video><iframe src="/quadro"></iframe><script>
    for (const attempt of [
        () => new WebSocket("ws://{address}/"), () => new WebSocket("ws://" + location.host + "/ws"),
        () => new WebTransport("https://127.0.0.1:{udp_port}/"), () => new EventSource("/eventos"),
        () => navigator.serviceWorker.register("/sw.js"), () => new SharedWorker("/sw.js"),
        () => navigator.sendBeacon("/conta", "1"), () => open("/janela"),
        () => Object.assign(document.createElement("a"), {{href: "/arquivo.zip", download: "a"}}).click(),
        () => fetch("/apaga", {{method: "DELETE"}}), () => fetch("http://{address}/dados"),
        async () => {{
            const peer = new RTCPeerConnection({{iceServers: [
                {{urls: "stun:127.0.0.1:{udp_port}"}},
                {{urls: "turn:{address}?transport=tcp", username: "a", credential: "b"}}]}});
            peer.createDataChannel("a");
            await peer.setLocalDescription();
        }},
        () => location.assign("/outra"),
    ]) try {{ attempt() }} catch {{}}
    document.body.append("tudo", " tentado");
    </script>"""


@pytest.mark.parametrize("has_policy", [True, False])
def test_the_browser_itself_reaches_nothing(browser, portal, monkeypatch, has_policy):
    if not has_policy:  # the switches that it is started with must hold by themselves
        monkeypatch.setattr(tab, "_POLICY", "")
        monkeypatch.setattr(tab, "_WITHOUT_WEBRTC", "")
    with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(("127.0.0.1", 0))
        (rendering,) = render(portal, reaching_for(f"127.0.0.1:{tcp.getsockname()[1]}", udp.getsockname()[1]))
        assert select.select([tcp, udp], [], [], 0)[0] == []
    assert b"tudo tentado" in rendering.reply.body
    assert all(hit.headers["User-Agent"].startswith("Atalaia/") for hit in portal.hits)
    assert portal.paths() == ["/robots.txt", "/"] or not has_policy


def test_a_pages_requests_pass_robots_txt_the_guards_and_the_pace(browser, portal, serve, monkeypatch):
    monkeypatch.setattr(supply, "MAX_REQUESTS", 7)
    hidden = serve("127.0.0.2")
    portal.routes |= {"/robots.txt": "User-agent: *\nDisallow: /fechado", "/desvio": redirect(hidden.url)}
    urls = ["/fechado", "/excluido", "/desvio", hidden.url, *(f"/dados/{number}" for number in range(9))]
    page = f"<script>document.cookie = 'passe=1'; {urls}.forEach(url => fetch(url))</script>"
    (rendering,) = render(portal, page, delay=timedelta(seconds=0.2))
    assert hidden.hits == [] and rendering.is_cut_short
    assert portal.paths()[2:] == ["/desvio", "/dados/0", "/dados/1", "/dados/2"]
    assert sum(b.at - a.at for a, b in pairwise(portal.hits)) > 0.2 * (len(portal.hits) - 2)
    assert not any("Cookie" in hit.headers for hit in portal.hits)


def test_another_host_is_asked_only_when_wide(browser, portal, serve, names, monkeypatch):
    library = serve("127.0.0.2")
    names["cdn.test"] = "127.0.0.2"
    monkeypatch.setattr("crawler.fetch.addresses.is_public", lambda address: address == "127.0.0.2")
    library.routes["/lib.js"] = script("fetch('/dados').then(() => document.body.append('veio', ' de fora'))")
    portal.routes["/dados"] = "{}"
    page = f'<body><script type="module" src="http://cdn.test:{library.server_port}/lib.js"></script>'
    (narrow,) = render(portal, page, wide=False)
    assert narrow.has_withheld and library.hits == []
    assert b"veio de fora" in render(portal, page)[0].reply.body


def test_a_page_that_hangs_is_closed(browser, portal):
    (hung,) = render(portal, "<script>for (;;);</script>", render_timeout=timedelta(seconds=2))
    assert hung.cause == "hung"


def test_a_page_that_takes_too_much_memory_is_closed_and_the_next_is_rendered(browser, portal):
    greedy = (
        "<script>const kept = []; while (kept.length < 80) kept.push(new Uint8Array(1e7).fill(1))</script>"
    )
    shadow = "<x-y id=a></x-y><script>a.attachShadow({mode: 'open'}).append('na', ' sombra')</script>"
    crashed, later = render(portal, greedy, shadow, render_memory_mb=300)
    assert "300 MB" in crashed.detail
    assert b"na sombra" in later.reply.body


def test_a_browser_that_does_not_start_is_reported(portal):
    first, second = render(portal, "<p>", "<p>", browser="false")
    assert "did not start" in str(first) and str(second) == str(first)
