"""A news portal on loopback, which a test shapes and changes while it is crawled."""

import itertools
import random
import threading
import time
import zlib
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

_VOCABULARY = """
    moradores bairro avenida prefeitura equipe manhã viatura comércio escola ponte obra chuva rodovia
    hospital feira praça vizinhos motorista relato trânsito reunião projeto mercado estação conselho
"""
WORDS = _VOCABULARY.split()
PAGE_SIZE = 10
_numbers = itertools.count(5000)


def sentence(draw, words):
    return " ".join(
        f"{draw.choice(WORDS)} {draw.choice(('de', 'com', 'na', 'para'))}" for _ in range(words // 2)
    )


@dataclass
class Story:
    number: int
    title: str
    paragraphs: list
    published: datetime | None
    path: str
    section: str = "cidade"
    head: str = ""
    extra: str = ""
    updated: datetime | None = None


@dataclass
class Answer:
    body: bytes | str = b""
    status: int = 200
    headers: dict = field(default_factory=dict)


@dataclass
class Hit:
    at: float
    path: str
    headers: dict
    status: int = 0


def redirect(target, status=301):
    return Answer(status=status, headers={"Location": target})


def xml(text, content_type="application/xml"):
    return Answer(text, headers={"Content-Type": content_type})


class Portal(ThreadingHTTPServer):
    """`routes` maps a path to HTML, an Answer, or a function of the handler; it wins over the stories."""

    block_on_close = False

    def __init__(self, host, root, tls):
        super().__init__((host, 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.origin = f"{'https' if tls else 'http'}://{host}:{self.server_port}"
        self.root, self.url = root, f"{self.origin}{root}/"
        self.stories, self.routes, self.hits = [], {}, []
        self.has_feed, self.front_size, self.menu = False, PAGE_SIZE, ""
        self.teaser = lambda story: f'<h3><a href="{escape(story.path)}">{story.title}</a></h3>'
        self.closing = threading.Event()

    def handle_error(self, request, client_address):
        """Crawlers hang up on purpose."""

    def publish(self, hours_ago=1.0, **fields):
        number = next(_numbers)
        draw = random.Random(number)
        title = f"{sentence(draw, 10).capitalize()} {draw.choice(WORDS)}"
        published = datetime.now(UTC).replace(microsecond=0) - timedelta(hours=hours_ago)
        defaults = {
            "title": title,
            "paragraphs": [f"{sentence(draw, 44).capitalize()} todos." for _ in range(5)],
            "published": published,
            "path": f"{self.root}/materia/{number}",
        }
        story = Story(number=number, **defaults | fields)
        self.stories = sorted([story, *self.stories], key=lambda s: s.published or published, reverse=True)
        return story

    def fill(self, recent, old=0, **fields):
        for number in range(old, 0, -1):
            self.publish(24 * (10 + number), **fields)
        return [self.publish(1 + 140 * number / recent, **fields) for number in range(recent, 0, -1)]

    def paths(self):
        return [hit.path for hit in self.hits]

    def page(self, title, main, head=""):
        sections = sorted({story.section for story in self.stories})
        menu = "".join(f'<a href="{self.root}/{name}/">{name.title()}</a> ' for name in sections) + self.menu
        if self.has_feed:
            head += f'<link rel="alternate" type="application/rss+xml" href="{self.root}/novidades.rss">'
        return (
            f'<!doctype html><html lang="pt-BR"><head><meta charset="utf-8"><title>{title}</title>{head}'
            f"</head><body><nav>{menu}</nav><main>{main}</main></body></html>"
        )

    def story_page(self, story, head=""):
        date = f'<time datetime="{story.published.isoformat()}"></time>' if story.published else ""
        if story.published:
            head += f'<meta property="article:published_time" content="{story.published.isoformat()}">'
        text = "".join(f"<p>{paragraph}</p>" for paragraph in story.paragraphs)
        main = f"<article><h1>{story.title}</h1>{date}{text}</article>{story.extra}"
        return self.page(story.title, main, story.head + head)

    def listing(self, stories, onward=""):
        return self.page("Notícias", "".join(map(self.teaser, stories)) + onward)

    def feed(self, stories=None):
        items = "".join(
            f"<item><title>{story.title}</title><link>{self.origin}{escape(story.path)}</link>"
            + (f"<pubDate>{format_datetime(story.published)}</pubDate>" if story.published else "")
            + "</item>"
            for story in (self.stories[:PAGE_SIZE] if stories is None else stories)
        )
        return xml(f'<rss version="2.0"><channel><title>Notícias</title>{items}</channel></rss>')

    def sitemap(self, stories, dated=True):
        entries = "".join(
            f"<url><loc>{self.origin}{escape(story.path)}</loc>"
            + (f"<lastmod>{(story.updated or story.published).isoformat()}</lastmod>" if dated else "")
            + "</url>"
            for story in stories
        )
        return xml(f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</urlset>')

    def answer(self, handler):
        target = handler.path
        path, _, query = target.partition("?")
        if (route := self.routes.get(target, self.routes.get(path))) is not None:
            return route(handler) if callable(route) else route
        if story := next((s for s in self.stories if s.path in (target, path, path.rstrip("/"))), None):
            return self.story_page(story)
        if path == f"{self.root}/":
            return self.listing(self.stories[: self.front_size])
        if path == f"{self.root}/novidades.rss" and self.has_feed:
            return self.feed()
        if stories := [story for story in self.stories if path == f"{self.root}/{story.section}/"]:
            number = int(query.removeprefix("folha=") or 1)
            pages = range(1, (len(stories) - 1) // PAGE_SIZE + 2)
            onward = "".join(f'<a href="?folha={page}">{page}</a> ' for page in pages)
            return self.listing(stories[(number - 1) * PAGE_SIZE : number * PAGE_SIZE], onward)
        return Answer("Nada aqui", 404)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hit = Hit(time.time(), self.path, dict(self.headers))
        self.server.hits.append(hit)
        answer = self.server.answer(self)
        if answer is None:
            return
        answer = answer if isinstance(answer, Answer) else Answer(answer)
        body = answer.body.encode() if isinstance(answer.body, str) else answer.body
        headers = {
            "Content-Type": "text/html; charset=utf-8",
            "ETag": f'"{zlib.crc32(body)}"',
        } | answer.headers
        is_unchanged = answer.status == 200 and self.headers.get("If-None-Match") == headers["ETag"]
        hit.status, body = (304, b"") if is_unchanged else (answer.status, body)
        with suppress(ConnectionError):
            self.send_response(hit.status)
            for name, value in ({"Content-Length": len(body)} | headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

    do_POST = do_GET

    def log_message(self, *args):
        pass


def never_answers(handler):
    handler.server.closing.wait(120)


@contextmanager
def serving(host="127.0.0.1", root="", tls=None):
    with Portal(host, root, tls) as portal:
        threading.Thread(target=portal.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield portal
        finally:
            portal.closing.set()
            portal.shutdown()
