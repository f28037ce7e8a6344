"""The addresses that a page points to."""

from __future__ import annotations

import re
from functools import cache
from string import punctuation
from urllib.parse import quote, urljoin, urlsplit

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
_PAGER_TEXT = re.compile(
    r"(?i)\W*(?:(?:p[aá]gina |parte )?\d\d?|(?:pr[oó]xim|seguinte|continu|next).{0,20})?\W*"
)
_STORY_NAME = re.compile(r"//[^/]*/.*(?:\d|-\w+-)")
_PAGE_WORD = r"(?:pag(?:ed?|ina)?|pg|parte?)"
_PAGED = re.compile(rf"(?P<story>.+?)(?:/(?:{_PAGE_WORD}[/-]?)?|[?&]{_PAGE_WORD}=)(?P<number>\d\d?)/?")
# A card that is no link, and leads to its story on a click. An address built from pieces is not read.
_NAVIGATION = re.compile(r"""\blocation(?:\.href)?\s*=\s*['"]([^'"]+)['"](?!\s*\+)""")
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
            relations = (get("rel") or "").lower()
            nofollow, is_next = "nofollow" in relations, "next" in relations
            if earlier := links.get(url):
                text, nofollow = max(earlier.text, text, key=len), nofollow and earlier.nofollow
                is_next = is_next or earlier.is_next
            links[url] = Link(url, text, nofollow, is_next)
    if url := absolute(metadata.next):
        links[url] = links.get(url, Link(url))._replace(is_next=True)
    others = [element.get("href") for element in outline.root.iter("area")]
    others += outline.root.xpath("//noscript//a/@href | //button//a/@href")  # type: ignore[arg-type]
    handlers: list[str] = outline.root.xpath("//@onclick")  # type: ignore[assignment]
    others += [match[1] for handler in handlers if (match := _NAVIGATION.search(handler))]
    for reference in [*metadata.frames, *others][: max(0, MAX_LINKS - len(links))]:
        if url := absolute(reference):
            links.setdefault(url, Link(url))
    return tuple(links.values())


def as_sent(link: Link, encoding: str | None) -> Link:
    """A browser sends a link's query in the page's encoding, and old portals look their stories up by it."""
    if link.url.isascii() or not encoding or encoding.startswith("utf"):
        return link
    address, mark, query = link.url.partition("?")
    sent = link._replace(url=address + mark + quote(query, punctuation, encoding, "xmlcharrefreplace"))
    return sent if len(sent.url) <= MAX_URL_CHARS else link


def next_page(url: str, links: tuple[Link, ...]) -> str | None:
    """Where a story that was split goes on: this same address, with the next page's number."""
    for link in links:
        if _PAGER_TEXT.fullmatch(link.text) and (later := _PAGED.fullmatch(link.url)):
            own = _PAGED.fullmatch(url) if later["number"] != "2" else None
            story, number = (own["story"], int(own["number"])) if own else (url, 1)
            if later["story"].rstrip("/") == story.rstrip("/") and int(later["number"]) == number + 1:
                # In "/noticia/41", the number is the story's own.
                return link.url if _STORY_NAME.search(story) else None
    return None


def refresh_target(metadata: Metadata, resolver: Resolver) -> str | None:
    match = _REFRESH.match(metadata.metas.get("refresh", ""))
    return resolver.absolute(match[2]) if match and int(match[1]) <= _MAX_REFRESH_SECONDS else None
