"""The demo's portals: each shows its dates in another way, and only some have a feed or a sitemap."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from functools import lru_cache
from html import escape
from http.server import ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

from atalaia.demo.news import PORTALS, Report, event_reports
from atalaia.quiet_handler import QuietHandler

# Time is cut into slots of one event each, so a restarted demo shows the same news at the same addresses.
_SLOT_SECONDS = 40
_ARCHIVE_STRIDE = 90  # of the slots before the demo started, one in this many has an event
_ARCHIVE = timedelta(days=6.5)
_PAGE_SIZE = 15
_SECTIONS = {"policia": "Polícia", "transito": "Trânsito", "cidades": "Cidades", "geral": "Geral"}
_HTML, _XML = "text/html; charset=utf-8", "application/xml; charset=utf-8"
_NOTICE = "Portal de demonstração do Atalaia. Todas as notícias são inventadas."


@lru_cache(maxsize=20_000)
def _slot_reports(slot: int) -> list[Report]:
    return event_reports(slot, datetime.fromtimestamp(slot * _SLOT_SECONDS, UTC))


@dataclass(frozen=True)
class Site:
    name: str
    started: datetime

    def page(self, target: str, origin: str, now: datetime) -> tuple[str, str] | None:
        """The content type and the text at an address."""
        parts, style = urlsplit(target), PORTALS.index(self.name)
        path, reports = parts.path.rstrip("/"), self.reports(now)
        if path == "/robots.txt":
            sitemap = f"Sitemap: {origin}/sitemap.xml\n" if style == 1 else ""
            return "text/plain", f"User-agent: *\nAllow: /\n{sitemap}"
        if path == "/feed" and style % 2 == 0:
            return _XML, self._feed(reports[:20], origin)
        if path == "/sitemap.xml" and style == 1:
            return _XML, _sitemap(reports, origin)
        if not path or path[1:] in _SECTIONS:
            number = parse_qs(parts.query).get("pagina", ["1"])[0]
            shown = [report for report in reports if path[1:] in ("", report.section)]
            return _HTML, self._listing(path, shown, int(number[:4]) if number.isdecimal() else 1)
        with suppress(ValueError, OverflowError, OSError):
            for report in _slot_reports(int(path.rpartition("-")[2])):
                if (report.portal, report.path) == (self.name, path) and report.published <= now:
                    return _HTML, self._article(report, style)
        return None

    def reports(self, now: datetime) -> list[Report]:
        first, live, last = (int(t.timestamp()) // _SLOT_SECONDS for t in (now - _ARCHIVE, self.started, now))
        slots = [
            *range(first - first % _ARCHIVE_STRIDE, live, _ARCHIVE_STRIDE),
            *range(max(live, first), last + 1),
        ]
        own = (
            r for slot in slots for r in _slot_reports(slot) if r.portal == self.name and r.published <= now
        )
        return sorted(own, key=lambda report: report.published, reverse=True)

    def _listing(self, path: str, reports: list[Report], number: int) -> str:
        items = "".join(
            f'<li><h2><a href="{r.path}">{escape(r.title)}</a></h2></li>'
            for r in reports[(number - 1) * _PAGE_SIZE : number * _PAGE_SIZE]
        )
        has_more = number * _PAGE_SIZE < len(reports)
        more = f'<a href="{path}/?pagina={number + 1}">Mais notícias</a>' if has_more else ""
        heading = _SECTIONS.get(path[1:], "Últimas notícias")
        return self._frame(heading, f"<h1>{heading}</h1><ul>{items}</ul>{more}")

    def _article(self, report: Report, style: int) -> str:
        when = report.published
        shown = (
            f'<time datetime="{when.isoformat()}">{when:%d/%m/%Y %H:%M}</time>',
            f"Publicado em {when:%d/%m/%Y às %Hh%M}",
            f"{when:%d.%m.%Y - %H:%M}",
        )[style % 3]
        text = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in report.paragraphs)
        byline = f"<p><small>Por {escape(report.author)} | {shown}</small></p>"
        return self._frame(
            report.title, f"<article><h1>{escape(report.title)}</h1>{byline}<div>{text}</div></article>"
        )

    def _frame(self, title: str, content: str) -> str:
        menu = " ".join(f'<a href="/{slug}/">{label}</a>' for slug, label in _SECTIONS.items())
        has_feed = PORTALS.index(self.name) % 2 == 0
        feed = '<link rel="alternate" type="application/rss+xml" href="/feed/">' if has_feed else ""
        return (
            f'<!doctype html><html lang="pt-BR"><head><meta charset="utf-8">{feed}'
            f"<title>{escape(title)} | {self.name}</title>"
            "<style>body{font:18px/1.5 serif;max-width:44em;margin:2em auto}h2{font-size:1em}</style></head>"
            f'<body><header><a href="/"><b>{self.name}</b></a><nav>{menu}</nav></header>'
            f"<main>{content}</main><footer><hr>{_NOTICE}</footer></body></html>"
        )

    def _feed(self, reports: list[Report], origin: str) -> str:
        items = "".join(
            f"<item><title>{escape(r.title)}</title><link>{origin}{r.path}</link>"
            f"<pubDate>{format_datetime(r.published)}</pubDate></item>"
            for r in reports
        )
        return f'<rss version="2.0"><channel><title>{self.name}</title>{items}</channel></rss>'


def _sitemap(reports: list[Report], origin: str) -> str:
    urls = "".join(
        f"<url><loc>{origin}{r.path}</loc><lastmod>{r.published.isoformat()}</lastmod></url>" for r in reports
    )
    return f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{urls}</urlset>'


def make_server(site: Site, port: int, host: str = "127.0.0.1") -> ThreadingHTTPServer:
    class Handler(QuietHandler):
        def do_GET(self) -> None:
            found = site.page(self.path, f"http://{host}:{server.server_port}", datetime.now(UTC))
            content_type, text = found or (_HTML, "Página não encontrada")
            self.reply(200 if found else 404, content_type, text.encode())

    server = ThreadingHTTPServer((host, port), Handler)
    return server
