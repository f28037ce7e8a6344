"""The addresses that a page points to."""

from __future__ import annotations

import re
from functools import cache
from urllib.parse import urljoin, urlsplit

from crawler.extract.metadata import Metadata
from crawler.extract.outline import Outline
from crawler.extract.records import Link
from ir.urls import MAX_URL_CHARS, is_web_url

MAX_LINKS = 5000
_MAX_TEXT_CHARS, _MAX_TEXT_PIECES = 300, 12  # a link may wrap a whole card
_SLUG_HYPHENS = 3  # as in a headline of four words
# Most links need no resolving, and skipping `urljoin` for them saves a fifth of a page's time.
_PLAIN = re.compile(r"(https?://[a-z0-9][a-z0-9.-]*)?(/(?![/.])(?:[^\s\\/#]++|/(?!\.))*+)(?:#.*)?")
_REFRESH = re.compile(r"\s*(\d{1,9})[\d.]*\s*[;,]\s*(?:url\s*=\s*)?['\"]?([^'\"]+)", re.IGNORECASE)
_MAX_REFRESH_SECONDS = 30  # a longer wait is a page that reloads itself


class Resolver:
    """Makes a page's references absolute."""

    def __init__(self, url: str, base: str = "") -> None:
        self._base = url if is_web_url(url) else ""
        self._origin = ""
        self._base = self.absolute(base) or self._base
        if self._base:
            parts = urlsplit(self._base)
            self._origin = f"{parts.scheme}://{parts.netloc}"

    def absolute(self, reference: str | None) -> str | None:
        """None for anything but a well-formed web address."""
        reference = (reference or "").strip()
        if not reference or reference[0] == "#" or len(reference) > MAX_URL_CHARS - len(self._origin):
            return None
        if (match := _PLAIN.fullmatch(reference)) and (origin := match[1] or self._origin):
            return origin + match[2]
        try:
            url = urljoin(self._base, reference).partition("#")[0]
        except ValueError:
            return None
        return url if is_web_url(url) else None


def has_slug(path: str) -> bool:
    """Such a path names a story, whatever its query says."""
    return path.count("-") >= _SLUG_HYPHENS


def page_links(outline: Outline, metadata: Metadata, resolver: Resolver) -> tuple[Link, ...]:
    """Each address once, in order, with the longest text that it was given."""
    links: dict[str, Link] = {}
    absolute = cache(resolver.absolute)  # menus and cards give an address several times
    for node in outline.anchors:
        if len(links) >= MAX_LINKS:
            break
        get = node.element.get
        if url := absolute(get("href")):
            text = outline.text_of(node, _MAX_TEXT_PIECES)[:_MAX_TEXT_CHARS]
            nofollow = "nofollow" in (get("rel") or "").lower()
            if earlier := links.get(url):
                text, nofollow = max(earlier.text, text, key=len), nofollow and earlier.nofollow
            links[url] = Link(url, text, nofollow)
    others = [element.get("href") for element in outline.root.iter("area")]
    others += outline.root.xpath("//noscript//a/@href | //button//a/@href")  # type: ignore[arg-type]
    for reference in [*metadata.frames, *others][: MAX_LINKS - len(links)]:
        if url := absolute(reference):
            links.setdefault(url, Link(url))
    return tuple(links.values())


def refresh_target(metadata: Metadata, resolver: Resolver) -> str | None:
    match = _REFRESH.match(metadata.metas.get("refresh", ""))
    return resolver.absolute(match[2]) if match and int(match[1]) <= _MAX_REFRESH_SECONDS else None
