"""Reads a feed or a sitemap by its content, whatever its name or media type, and however broken."""

from __future__ import annotations

import html
import io
import json
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime, time, tzinfo
from itertools import islice
from typing import Any
from urllib.parse import urljoin, urlsplit

import feedparser
from lxml import etree

from crawler.extract.date_text import read_instant
from crawler.extract.decoding import decode
from crawler.feeds.entries import Entry, SourceContent, SourceContext
from crawler.site import host_key
from ir.urls import clean_url, is_web_url

MAX_ENTRIES = 5000
MAX_FEED_CHARS = 8_000_000

_ROOT = re.compile(r"<(?:\w+:)?(rss|feed|RDF|urlset|sitemapindex)[\s>]")
_ROOT_WITHIN_CHARS = 16_384
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_REFERENCE = re.compile(r"&#(?:(\d+)|[xX]([0-9a-fA-F]+));")
_CDATA_OR_BARE_AMPERSAND = re.compile(
    r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[0-9a-fA-F]+);)", re.DOTALL
)
_MIN_BARE_DAYS = 2  # one midnight may be chance
_MIN_STRAYED = 3  # fewer links to one other site may be recommendations


def parse(body: bytes, context: SourceContext) -> SourceContent | None:
    """None when it is neither."""
    text = decode(_gunzip(body, context.max_bytes), context.content_type)
    if text.lstrip().startswith("{"):
        return _json_feed(text[:MAX_FEED_CHARS], context)
    root = _ROOT.search(text, 0, _ROOT_WITHIN_CHARS)
    if root is None:
        lines = text.split()
        if lines and all(map(is_web_url, lines)):
            return SourceContent("sitemap", _within(map(Entry, lines), context))
        return None
    # Starting at the root leaves out PHP's warnings, and any entities that a DOCTYPE defines.
    xml = _REFERENCE.sub(_if_printable, _CONTROL.sub(" ", text[root.start() :]))
    xml = _CDATA_OR_BARE_AMPERSAND.sub(lambda match: match[1] or "&amp;", xml)
    if root[1] == "sitemapindex":
        return SourceContent("index", _within(_sitemap_entries(xml, context), context, are_sources=True))
    if root[1] == "urlset":
        return SourceContent("sitemap", _within(_sitemap_entries(xml, context), context))
    return _feed(list(_feed_entries(xml[:MAX_FEED_CHARS], context)), context)


def load_json_feed(text: str) -> tuple[list[dict[str, Any]], str] | None:
    """Its items and the address of its older ones, or None when it is no JSON Feed."""
    try:
        feed = json.loads(text, strict=False)
    except (ValueError, RecursionError):
        return None
    if "jsonfeed.org" not in str(feed.get("version")) or not isinstance(feed.get("items"), list):
        return None
    return [item for item in feed["items"] if isinstance(item, dict)], str(feed.get("next_url") or "")


def _feed(entries: list[Entry], context: SourceContext) -> SourceContent:
    """A site that moved, or left its test server, may still name that one host in all its feed's links."""
    hosts = {host_key(entry.url) if is_web_url(entry.url) else context.scope.host for entry in entries}
    is_strayed = len(entries) >= _MIN_STRAYED and len(hosts) == 1 and context.scope.host not in hosts
    if is_strayed and host_key(context.url) == context.scope.host:
        home = urlsplit(context.url)
        entries = [
            entry._replace(url=urlsplit(entry.url)._replace(scheme=home.scheme, netloc=home.netloc).geturl())
            for entry in entries
        ]
    return SourceContent("feed", _within(entries, context))


def _if_printable(reference: re.Match[str]) -> str:
    code = int(reference[1][:12]) if reference[1] else int(reference[2], 16)
    return reference[0] if code <= sys.maxunicode and chr(code).isprintable() else " "


def _gunzip(body: bytes, max_bytes: int) -> bytes:
    """What lies past the limit is left unread."""
    try:
        return zlib.decompressobj(31).decompress(body, max_bytes) if body.startswith(b"\x1f\x8b") else body
    except zlib.error:
        return b""


def _json_feed(text: str, context: SourceContext) -> SourceContent | None:
    if (feed := load_json_feed(text)) is None:
        return None
    entries = []
    for item in feed[0]:
        # JSON can spell half a surrogate pair, which could not be stored.
        texts = {k: v.encode(errors="replace").decode() for k, v in item.items() if isinstance(v, str)}
        dates = texts.get("date_published"), texts.get("date_modified")
        link = _own_link([texts.get("url")], texts.get("id", ""), context)
        entries.append(_feed_entry(link, texts.get("title", ""), dates, context.timezone))
    return _feed(entries, context)


def _feed_entries(xml: str, context: SourceContext) -> Iterator[Entry]:
    feed = feedparser.parse(
        io.BytesIO(xml.encode(errors="replace")),
        response_headers={"content-type": "application/xml; charset=utf-8", "content-location": context.url},
        sanitize_html=False,
        resolve_relative_uris=False,
    )
    for item in map(dict, feed.entries):
        pages = [link for link in item.get("links", ()) if link.get("rel") == "alternate"]
        pages.sort(
            key=lambda link: (
                not link.get("hreflang", "pt").startswith("pt"),
                "html" not in link.get("type", "html"),
            )
        )
        links = [item.get("feedburner_origlink"), *(link.get("href") for link in pages), item.get("link")]
        link = _own_link(links, item.get("id", ""), context)
        title = re.sub(r"<[^<>]*>", "", html.unescape(item.get("title", "")))
        yield _feed_entry(link, title, (item.get("published"), item.get("updated")), context.timezone)


def _own_link(links: list[str | None], identifier: str, context: SourceContext) -> str:
    """An item may also link to a translation, a source or a click counter, and its id may be its address."""
    urls = [*filter(None, links), *filter(is_web_url, [identifier])]
    own = (url for url in urls if not is_web_url(url) or host_key(url) == context.scope.host)
    return next(own, urls[0] if urls else "")


def _feed_entry(url: str, title: str, dates: Iterable[str | None], zone: tzinfo) -> Entry:
    published, updated = (read_instant(text, zone) for text in dates)
    return Entry(url, " ".join(title.split()), published or updated, updated)


def _sitemap_entries(xml: str, context: SourceContext) -> Iterator[Entry]:
    events: Any = etree.iterparse(
        io.BytesIO(xml.encode(errors="replace")),
        tag=("{*}url", "{*}sitemap"),
        recover=True,
        resolve_entities=False,
    )
    try:
        for _, element in events:
            values: dict[str, str] = {}
            for child in element.iter(etree.Element):
                name = child.tag.rpartition("}")[2].rpartition(":")[2]
                parent = child.getparent()
                # Images and videos have a `loc`, a `title` and a date of their own.
                if parent is element or (parent is not None and parent.tag.endswith("news")):
                    values.setdefault(name, child.text or "")
            element.clear()
            yield Entry(
                values.get("loc", ""),
                " ".join(html.unescape(values.get("title", "")).split()),
                read_instant(values.get("publication_date"), context.timezone),
                read_instant(values.get("lastmod"), context.timezone),
            )
    except etree.XMLSyntaxError:
        return  # what came before the fault stands


def _with_bare_days(entries: list[Entry], zone: tzinfo) -> list[Entry]:
    published = _as_days([entry.published for entry in entries], zone)
    modified = _as_days([entry.modified for entry in entries], zone)
    return [
        entry._replace(published=first, modified=last)
        for entry, first, last in zip(entries, published, modified, strict=True)
    ]


def _as_days(stamps: list[datetime | None], zone: tzinfo) -> list[datetime | None]:
    """A source whose dates are mostly midnights keeps only days, and those begin in the portal's zone."""
    times = [stamp.time() for stamp in stamps if stamp]
    if times.count(time.min) < max(_MIN_BARE_DAYS, len(times) / 2):
        return stamps
    return [stamp.replace(tzinfo=zone) if stamp and stamp.time() == time.min else stamp for stamp in stamps]


def _within(entries: Iterable[Entry], context: SourceContext, are_sources: bool = False) -> tuple[Entry, ...]:
    belongs = context.scope.may_hold_source if are_sources else context.scope.contains

    def own(listed: list[Entry]) -> Iterator[tuple[int, Entry]]:
        for position in _likeliest_first(listed):
            entry = listed[position]
            with suppress(ValueError):
                url = urljoin(context.url, entry.url.strip())
                if entry.url.strip() and is_web_url(url) and belongs(url):
                    yield position, entry._replace(url=clean_url(url))

    # Checking an address costs more than parsing it, so those past the limit are not checked.
    kept = sorted(islice(own(list(entries)), MAX_ENTRIES))
    return tuple(_with_bare_days([entry for _, entry in kept], context.timezone))


def _likeliest_first(entries: list[Entry]) -> list[int]:
    """Positions, newest first. Among undated entries, the newest are at one end or the other."""
    times = [latest.timestamp() if (latest := entry.latest) else 0 for entry in entries]
    return sorted(range(len(entries)), key=lambda n: (-times[n], min(n, len(entries) - 1 - n)))
