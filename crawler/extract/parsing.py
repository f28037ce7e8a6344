"""The one parse of a page, and the limits that keep its cost in step with its size."""

from __future__ import annotations

import re

from lxml import etree

from crawler.extract.decoding import decode
from crawler.extract.records import Reason

Element = etree._Element

MAX_PAGE_BYTES = 10_000_000
MAX_ELEMENTS = 200_000
MAX_DEPTH = 2048  # libxml2's own limit
OPENING_CHARS = 2000  # enough to tell what kind of file it is
_CHARS_PER_CONTROL = 20  # text has a stray control character; random bytes, about one in ten

_SIGNATURES = (b"%PDF-", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"PK\x03\x04", b"\x1f\x8b", b"RIFF", b"OggS")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_MARKUP = re.compile(r"<[a-zA-Z!]")
_OTHER_FORMAT = re.compile(
    r"\s*(?:[{\[]\s*[\"{]|(?:<\?[^>]*>\s*)*<(?:rss|feed|rdf:RDF|urlset|sitemapindex|svg)\b)"
)
EARLY_END = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)
# The parser's time grows with the square of one tag's attributes, which shows only on large pages.
_CHECK_ATTRIBUTES_OVER = 100_000
_ATTRIBUTE = r"""[\s/]*+[^\s/>][^\s/>=]*+(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s>]*+))?+"""
_UNTIL_CROWDED_TAG = re.compile(
    r"(?:[^<]++|<(?i:script)\b(?:[^<]++|<(?!/(?i:script)))*+"
    rf"|<[a-zA-Z][^\s/>]*+(?:{_ATTRIBUTE}){{0,1000}}+[\s/]*+(?:>|\Z)|<(?![a-zA-Z]))*+"
)


class UnreadablePage(Exception):
    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason: Reason = reason


def page_text(body: bytes, content_type: str | None) -> str:
    if len(body) > MAX_PAGE_BYTES:
        raise UnreadablePage("too_large")
    if body.startswith(_SIGNATURES):
        raise UnreadablePage("binary")
    text = decode(body, content_type)
    if not text or text.isspace():
        raise UnreadablePage("empty")
    opening = text[:OPENING_CHARS]
    if len(_CONTROL.findall(opening)) > len(opening) // _CHARS_PER_CONTROL:
        raise UnreadablePage("binary")
    if _OTHER_FORMAT.match(opening) or not _MARKUP.search(text):
        raise UnreadablePage("not_html")
    return text


def parse(text: str) -> Element:
    if text.count("<") > 2 * MAX_ELEMENTS or _has_crowded_tag(text):
        raise UnreadablePage("too_large")
    parser = etree.HTMLParser(
        encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True, collect_ids=False
    )
    # Browsers read on after a stray `</html>`, as included files often leave one.
    markup = EARLY_END.sub("", text).replace("\x00", "")
    root: Element | None = etree.fromstring(markup.encode(errors="replace"), parser)
    if any(error.message.startswith("Excessive depth") for error in parser.error_log):
        raise UnreadablePage("too_deep")
    if root is None:
        raise UnreadablePage("empty")
    return root


def _has_crowded_tag(text: str) -> bool:
    if len(text) < _CHECK_ATTRIBUTES_OVER:
        return False
    scanned = _UNTIL_CROWDED_TAG.match(text)
    return scanned is not None and scanned.end() < len(text)
