import asyncio
import base64
import gzip
import ssl
import time
from contextlib import closing
from datetime import timedelta
from itertools import pairwise

import pytest
import trustme
from scrapy import Spider

from crawler.fetch.errors import FetchError
from crawler.fetch.fetcher import Fetcher
from crawler.fetch.pace import Pace
from crawler.fetch.runtime import open_fetcher, running, scrapy_settings
from crawler.options import CrawlOptions
from crawler.site import Site
from crawler.state.database import Database
from tests.support.portals import Answer, redirect

pytestmark = pytest.mark.usefixtures("names")


def fetch(*urls, named=("127.0.0.1",), verify_tls=True, **options):
    """Each address's body, or the cause of its failure."""
    site = Site(lambda _: True, frozenset(named), verify_tls)

    async def get(fetcher, url):
        try:
            return (await fetcher.get(site, url)).body
        except FetchError as error:
            return error.cause

    async def run(database):
        async with open_fetcher(database, CrawlOptions(**{"delay": timedelta(0)} | options)) as fetcher:
            return [await get(fetcher, url) for url in urls]

    with closing(Database(None)) as database:
        return asyncio.run(run(database))


def gaps(portal):
    return [later.at - earlier.at for earlier, later in pairwise(portal.hits)]


def test_says_who_it_is_and_obeys_the_rules_for_its_own_name(portal):
    portal.routes |= {
        "/robots.txt": "\ufeffUser-agent: atalaia\r\nDisallow: /fechado\r\nUser-agent: *\r\nDisallow: /\r\n",
        "/aberto": "sim",
        "/desvio": redirect("/fechado"),
    }
    urls = (portal.url + name for name in ("aberto", "fechado", "desvio"))
    assert fetch(*urls, contact="ti@example.org") == [b"sim", "robots", "robots"]
    assert "/fechado" not in portal.paths()
    assert all(h.headers["User-Agent"].startswith("Atalaia/") for h in portal.hits)
    assert "ti@example.org" in portal.hits[0].headers["User-Agent"]


def test_nothing_is_fetched_while_robots_txt_fails(portal):
    portal.routes["/robots.txt"] = Answer(status=500)
    assert fetch(*(portal.url + name for name in "abcd")) == ["server_error"] * 4
    assert portal.paths() == ["/robots.txt"] * 3


def test_the_last_rules_hold_while_robots_txt_fails_and_it_is_asked_again_later(portal, monkeypatch):
    monkeypatch.setattr("crawler.fetch.robots.LIFETIME", timedelta(0))
    monkeypatch.setattr("crawler.fetch.fetcher._RETRY_PAUSES", ())
    answers = ["User-agent: *\nDisallow: /b", Answer(status=503), ""]
    portal.routes |= {"/robots.txt": lambda _: answers.pop(0), "/a": "a", "/b": "b"}
    site, now = Site(lambda _: True, frozenset({"127.0.0.1"})), [time.time()]

    async def run(database):
        options = CrawlOptions(delay=timedelta(0))
        async with running(Spider, options, name="any") as crawler:
            fetcher = Fetcher(crawler.engine, Pace(database, clock=lambda: now[0]), options)
            allowed = [(await fetcher.robots(site, portal.url)).allows(f"{portal.url}b") for _ in range(5)]
            now[0] += 60
            return allowed, (await fetcher.get(site, f"{portal.url}b")).body

    with closing(Database(None)) as database:
        assert asyncio.run(run(database)) == ([False] * 5, b"b")
    assert portal.paths().count("/robots.txt") == 3


def test_obeys_crawl_delay(portal):
    portal.routes["/robots.txt"] = "User-agent: *\nCrawl-delay: 0.5"
    fetch(portal.url, portal.url, portal.url)
    assert portal.hits[-1].at - portal.hits[0].at > 1.2


def test_obeys_retry_after_and_leaves_a_long_wait_for_later(portal):
    refusals = [Answer(status=429, headers={"Retry-After": "1"})]
    portal.routes |= {
        "/a": lambda _: refusals.pop() if refusals else "a",
        "/b": Answer(status=503, headers={"Retry-After": "3600"}),
    }
    assert fetch(*(portal.url + name for name in "abc")) == [b"a", "rate_limited", "rate_limited"]
    assert portal.paths() == ["/robots.txt", "/a", "/a", "/b"]
    assert gaps(portal)[1] >= 1


def test_a_private_address_that_nobody_named_is_never_reached(portal, serve, names):
    hidden = serve("127.0.0.2")
    names["interno.test"] = "127.0.0.2"
    targets = [f"http://{host}:{hidden.server_port}/" for host in ("127.0.0.2", "interno.test", "2130706434")]
    portal.routes |= {f"/{number}": redirect(target) for number, target in enumerate(targets)}
    assert set(fetch(*targets, *(f"{portal.url}{number}" for number in range(3)))) == {"private_address"}
    assert hidden.hits == []


def test_only_the_web_is_fetched(portal, tmp_path):
    (tmp_path / "local").write_text("local")
    portal.routes |= {"/a": redirect((tmp_path / "local").as_uri()), "/b": redirect("/b")}
    assert fetch(f"{portal.url}a", "data:,x", f"{portal.url}b") == [
        "bad_address",
        "bad_address",
        "redirect_loop",
    ]
    settings = scrapy_settings(CrawlOptions())
    assert settings["EXTENSIONS_BASE"] == {}
    assert [scheme for scheme, handler in settings["DOWNLOAD_HANDLERS"].items() if handler] == [
        "http",
        "https",
    ]


def test_caps_size_decompressed_size_and_time(portal):
    def stream(chunk, pause):
        def answer(handler):
            handler.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n")
            while not portal.closing.wait(pause):
                handler.wfile.write(chunk)

        return answer

    packed = {"Content-Encoding": "gzip"}
    portal.routes |= {
        "/a": Answer(gzip.compress(b"ok"), headers=packed),
        "/b": Answer(gzip.compress(bytes(20_000_000)), headers=packed),
        "/c": stream(bytes(200_000), 0),
        "/d": stream(b"x", 0.1),
    }
    found = fetch(*(portal.url + name for name in "abcd"), max_page_mb=1, timeout=timedelta(seconds=2))
    assert found == [b"ok", "too_large", "too_large", "timeout"]


def test_what_is_not_html_is_dropped_at_its_headers(portal):
    def headers_only(handler):
        handler.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: application/zip\r\n\r\n")
        portal.closing.wait(60)

    portal.routes["/"] = headers_only
    assert fetch(portal.url) == ["not_html"]


def test_a_cookie_lasts_only_for_its_redirect(portal):
    gate = Answer(status=302, headers={"Location": "/", "Set-Cookie": "visto=1; Path=/"})
    portal.routes["/"] = lambda handler: "dentro" if handler.headers["Cookie"] == "visto=1" else gate
    assert fetch(portal.url, portal.url) == [b"dentro", b"dentro"]
    assert [hit.status for hit in portal.hits[1:]] == [302, 200, 302, 200]


def test_a_cookie_goes_on_to_https_and_www_but_to_no_other_host(portal, serve, names):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    trustme.CA().issue_cert("www.gazeta.test").configure_cert(context)
    secure = serve(tls=context)
    names |= dict.fromkeys(("gazeta.test", "www.gazeta.test", "m.gazeta.test", "outro.test"), "127.0.0.1")
    hops = [
        (portal, "http://gazeta.test", "a=1"),
        (secure, "https://www.gazeta.test", "b=2; Secure"),
        (secure, "https://gazeta.test", "c=3; Domain=.gazeta.test"),
        (portal, "http://www.gazeta.test", "d=4; Domain=outro.test"),
        (portal, "http://m.gazeta.test", "e=5"),
        (portal, "http://outro.test", ""),
    ]
    urls = [f"{origin}:{server.server_port}/{number}" for number, (server, origin, _) in enumerate(hops)]
    for number, (server, _, cookie) in enumerate(hops[:-1]):
        headers = {"Location": urls[number + 1], "Set-Cookie": cookie}
        server.routes[f"/{number}"] = Answer(status=302, headers=headers)
    fetch(urls[0], verify_tls=False)
    sent = {hit.path: hit.headers.get("Cookie") for hit in portal.hits + secure.hits}
    assert [sent[f"/{number}"] for number in range(6)] == [None, "a=1", "a=1; b=2", "a=1; c=3", "c=3", None]


def test_certificates_are_verified_unless_the_portal_is_exempt(serve, tmp_path, monkeypatch):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    portal = serve(tls=context)
    portal.routes["/"] = "seguro"
    assert (fetch(portal.url), portal.hits) == (["tls"], [])
    assert fetch(portal.url, verify_tls=False) == [b"seguro"]
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    assert fetch(portal.url) == [b"seguro"]


def test_goes_through_the_proxy_with_the_guard_still_on(serve, monkeypatch, names):
    proxy = serve()
    proxy.routes["http://gazeta.test/"] = "pelo proxy"
    names["interno.test"] = "127.0.0.2"
    monkeypatch.setenv("HTTP_PROXY", proxy.origin.replace("//", "//ana:segredo@"))
    found = fetch("http://gazeta.test/", "http://interno.test/", named=["gazeta.test"])
    assert found == [b"pelo proxy", "private_address"]
    assert (
        proxy.hits[-1].headers["Proxy-Authorization"] == f"Basic {base64.b64encode(b'ana:segredo').decode()}"
    )
    assert not any("interno" in path for path in proxy.paths())


def test_stopping_does_not_wait_for_a_slow_answer(portal):
    portal.routes["/robots.txt"] = lambda _: portal.closing.wait(60) and None

    async def run(database):
        async with open_fetcher(database, CrawlOptions()) as fetcher, asyncio.timeout(0.5):
            await fetcher.get(Site(lambda _: True, frozenset({"127.0.0.1"})), portal.url)

    started = time.monotonic()
    with closing(Database(None)) as database, pytest.raises(TimeoutError):
        asyncio.run(run(database))
    assert time.monotonic() - started < CrawlOptions().timeout.total_seconds() / 2


@pytest.mark.parametrize(
    "sent", [b"", b"HTTP/1.1 200 OK\r\n", b"HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n<p>"]
)
def test_stopping_does_not_wait_for_an_unfinished_answer(portal, sent):
    def stall(handler):
        handler.wfile.write(sent)
        portal.closing.wait(600)

    async def stop_in_mid_request(database):
        options = CrawlOptions(delay=timedelta(0), timeout=timedelta(hours=1))
        async with asyncio.timeout(60), open_fetcher(database, options) as fetcher:
            request = asyncio.create_task(
                fetcher.get(Site(lambda _: True, frozenset({"127.0.0.1"})), portal.url)
            )
            while "/" not in portal.paths():
                await asyncio.sleep(0.05)
            await asyncio.sleep(0.2)
            request.cancel()
        return request.cancelled()

    portal.routes["/"] = stall
    with closing(Database(None)) as database:
        assert asyncio.run(stop_in_mid_request(database))


def test_robots_txt_is_obeyed_wherever_it_redirects_and_under_our_name_with_its_version(portal, serve):
    other = serve()
    other.routes["/regras.txt"] = "User-agent: Atalaia/1.0\nDisallow: /fechado\n"
    portal.routes |= {"/robots.txt": redirect(f"{other.url}regras.txt"), "/aberto": "sim"}
    assert fetch(f"{portal.url}aberto", f"{portal.url}fechado") == [b"sim", "robots"]


def test_robots_txt_leads_to_no_private_address_that_was_not_listed(portal, serve):
    other = serve("127.0.0.2")
    portal.routes["/robots.txt"] = redirect(f"{other.url}robots.txt")
    assert (fetch(portal.url), other.hits) == (["private_address"], [])
