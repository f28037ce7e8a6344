"""A site outside the portal list, served on loopback, that records what it is asked for."""

import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def post_path(number):
    return f"/relatos/apreensao-de-carga-na-ponte-{number}"


def post(number, links=(), head=""):
    """An article from years ago."""
    paragraphs = "".join(
        f"<p>A polícia apreendeu {number}{part} caixas de cigarros em Guaíra, e o motorista "
        f"do caminhão {number}-{part} foi preso em flagrante e levado à delegacia para depor.</p>"
        for part in range(4)
    )
    return (
        f'<html lang="pt-BR"><head><meta charset="utf-8"><title>Carga {number} é apreendida na ponte</title>'
        f'<meta property="article:published_time" content="2019-03-04T10:{number % 60:02}:00-03:00">'
        f"{head}</head><body><article><h1>Carga {number} é apreendida na ponte</h1>{paragraphs}</article>"
        f"<aside>{_anchors(links)}</aside></body></html>"
    )


def listing(links):
    return f"<html><head><title>Blog da Fronteira</title></head><body>{_anchors(links)}</body></html>"


def _anchors(links):
    return "<ul>" + "".join(f'<li><a href="{link}">Leia</a></li>' for link in links) + "</ul>"


class OutsideSite:
    """`pages` maps a path to its HTML, to (status, headers, body), or to a function that returns either."""

    def __init__(self, url):
        self.url, self.pages, self.hits = url, {}, []

    def publish(self, numbers, more_links=()):
        self.pages |= {post_path(number): post(number) for number in numbers}
        self.pages["/"] = listing([*map(post_path, numbers), *more_links])

    def asked(self):
        return [path for _, path in self.hits]


@contextmanager
def outside_site():
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            site.hits.append((time.monotonic(), self.path))
            page = site.pages.get(self.path, (404, {}, ""))
            page = page() if callable(page) else page
            status, headers, body = (200, {}, page) if isinstance(page, str) else page
            with suppress(ConnectionError):
                self.send_response(status)
                for name, value in ({"Content-Type": "text/html; charset=utf-8"} | headers).items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body.encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        site = OutsideSite(f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield site
        finally:
            server.shutdown()
