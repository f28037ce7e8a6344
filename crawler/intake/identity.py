"""Decides which address names an article, and whether two pages show the same one."""

from __future__ import annotations

import re
import unicodedata
from typing import Literal
from urllib.parse import unquote, urlsplit

from crawler.discovery import hints
from crawler.extract.records import Extraction
from crawler.extract.template import block_hash
from crawler.state.records import ArticleRecord, mark, unpack
from ir.urls import url_key

# `maybe` has the text of the other, under another headline and an unrelated address.
Likeness = Literal["same", "maybe", "different"]

_SAME_TEXT_SHARE = 0.6
_SAME_DATE_SECONDS = 24 * 3600


def names_article(canonical: str, url: str, title: str) -> bool:
    """Whether a canonical link, already known to stay on the portal, is about this one article."""
    if hints.is_never_article(canonical):
        return False
    theirs, ours = _last_words(canonical), set(_words(_target(url)))
    if hints.serial_numbers(canonical) & hints.serial_numbers(url):
        return True
    is_same_but_for_form = theirs and set(theirs) <= ours and hints.is_copy(url)
    headline = set(_words(title))
    has_its_words = len(theirs) >= 3 and sum(w in headline for w in theirs) >= 0.6 * len(theirs)
    has_its_slug = len(theirs) >= 3 and theirs == _last_words(url) and not hints.serial_numbers(url)
    return bool(is_same_but_for_form or has_its_words or has_its_slug)


def body_of(extraction: Extraction) -> frozenset[int]:
    return extraction.body_hashes or frozenset(map(block_hash, (extraction.maintext or "").splitlines()))


def marks_of(portal_key: str, url: str, extraction: Extraction) -> list[int]:
    """Another address of the same article shares at least one of these."""
    longest = max((extraction.maintext or "").splitlines(), key=len, default="")
    marks = [mark(portal_key, _words(extraction.title or "")), mark(portal_key, longest)]
    return marks + [mark(portal_key, number) for number in sorted(hints.serial_numbers(url))[-1:]]


def shares_text(record: ArticleRecord, extraction: Extraction) -> bool:
    old, new = set(unpack(record.body)), body_of(extraction)
    return len(old & new) >= _SAME_TEXT_SHARE * max(1, min(len(old), len(new)))


def has_title(record: ArticleRecord, extraction: Extraction) -> bool:
    return _words(record.title) == _words(extraction.title or "")


def likeness(record: ArticleRecord, url: str, extraction: Extraction) -> Likeness:
    published = extraction.date_publish.timestamp() if extraction.date_publish else None
    gap = abs(published - record.published) if published and record.published else None
    if gap is not None and gap >= _SAME_DATE_SECONDS:
        return "different"  # such as a notice that is posted again every day
    same_title, same_text = has_title(record, extraction), shares_text(record, extraction)
    numbers = hints.serial_numbers(url)
    same_number = bool(numbers) and numbers == hints.serial_numbers(record.url)
    is_later_page = url_key(url).startswith(url_key(record.url)) and not gap
    if same_title and (same_text or same_number or is_later_page):
        return "same"
    if same_text and (same_number or hints.is_copy(url) or hints.is_copy(record.url)):
        return "same"
    return "maybe" if same_text else "different"


def _target(url: str) -> str:
    parts = urlsplit(url)
    return unquote(f"{parts.path} {parts.query}")


def _last_words(url: str) -> list[str]:
    """Those of the path's wordiest segment."""
    segments = re.sub(r"\.\w{2,5}$", "", unquote(urlsplit(url).path)).split("/")
    return max((_words(segment) for segment in reversed(segments)), key=len)


def _words(text: str) -> list[str]:
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    return re.findall(r"[^\W_]+", unaccented)
