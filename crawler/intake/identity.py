"""Decides which address names an article, and whether two pages show the same one."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Literal
from urllib.parse import unquote, urlsplit

from crawler import clues
from crawler.extract.measures import NOTICE_CHARS
from crawler.extract.records import Extraction
from crawler.extract.wording import is_reporting
from crawler.state.records import ArticleRecord, Lead, mark, unpack
from ir.analysis.words import fold
from ir.article import Article
from ir.urls import url_key

# `maybe` has the text of the other, under another headline and an unrelated address.
Likeness = Literal["same", "maybe", "different"]

_SENTENCE_END = re.compile(r"\n|(?<=[.!?]) ")
_SENTENCES_KEPT = 16
_SAME_TEXT_SHARE = 0.6
_SAME_DATE_SECONDS = 24 * 3600
_STEM_CHARS, _MIN_ANNOUNCED_WORDS = 5, 3  # shorter words are in any text


def names_article(canonical: str, url: str, title: str) -> bool:
    """Whether a canonical link, already known to stay on the portal, is about this one article."""
    if clues.is_never_article(canonical):
        return False
    theirs, ours = _last_words(canonical), set(_words(unquote(clues.target_of(url))))
    if max(clues.serial_numbers(url), default=None) in clues.serial_numbers(canonical):
        return True
    is_same_but_for_form = theirs and set(theirs) <= ours and clues.is_copy(url)
    headline = set(_words(title))
    has_its_words = len(theirs) >= 3 and sum(w in headline for w in theirs) >= 0.6 * len(theirs)
    has_its_slug = len(theirs) >= 3 and theirs == _last_words(url) and not clues.serial_numbers(url)
    return bool(is_same_but_for_form or has_its_words or has_its_slug)


def sentences_of(extraction: Extraction | Article) -> list[int]:
    """Marks of the longest sentences, which are the same however a page lays them out."""
    return list(_sentence_marks(extraction.maintext or ""))


@lru_cache(maxsize=4)  # asked several times in a row, while one page is judged and stored
def _sentence_marks(text: str) -> tuple[int, ...]:
    longest = sorted(_SENTENCE_END.split(text), key=len, reverse=True)[:_SENTENCES_KEPT]
    return tuple(mark(sentence.strip()) for sentence in longest)


def marks_of(portal_key: str, url: str, extraction: Extraction) -> list[int]:
    """Another address of the same article shares at least one of these."""
    features = [
        _words(extraction.title or ""),
        *sentences_of(extraction)[:2],
        *sorted(clues.serial_numbers(url))[-1:],
    ]
    return [mark(portal_key, feature) for feature in features]


def text_marks(portal_key: str, record: ArticleRecord) -> list[int]:
    """Those of `marks_of` that a stored article has from its text."""
    return [mark(portal_key, sentence) for sentence in unpack(record.sentences)[:2]]


def shares_text(record: ArticleRecord, extraction: Extraction) -> bool:
    old, new = set(unpack(record.sentences)), set(sentences_of(extraction))
    return len(old & new) >= _SAME_TEXT_SHARE * max(1, min(len(old), len(new)))


def has_title(record: ArticleRecord, extraction: Extraction) -> bool:
    return _words(record.title) == _words(extraction.title or "")


def is_titled(extraction: Extraction, anchor: str) -> bool:
    """A card's link may wrap a date and an excerpt besides the headline."""
    title = " ".join(_words(extraction.title or ""))
    return clues.is_headline(title) and title in " ".join(_words(anchor))


def is_unlike_its_link(extraction: Extraction, lead: Lead) -> bool:
    """A few lines that report nothing, and share no word with what was announced: an error page, however
    it is worded. An edited headline leaves the story's words in its text."""
    text = extraction.maintext or ""
    if len(text) > NOTICE_CHARS or is_reporting(text) or lead.origin == "article":
        return False
    headline = lead.anchor if clues.is_headline(lead.anchor) and not clues.invites(lead.anchor) else ""
    announced = _stems([*_words(lead.feed_title or headline), *_last_words(lead.url)])
    shown = _stems(_words(f"{extraction.title} {extraction.description} {text}"))
    return len(announced) >= _MIN_ANNOUNCED_WORDS and announced.isdisjoint(shown)


def _stems(words: list[str]) -> set[str]:
    return {word[:_STEM_CHARS] for word in words if len(word) >= _STEM_CHARS and word.isalpha()}


def likeness(record: ArticleRecord, url: str, extraction: Extraction) -> Likeness:
    published = extraction.date_publish.timestamp() if extraction.date_publish else None
    gap = abs(published - record.published) if published and record.published else None
    if gap is not None and gap >= _SAME_DATE_SECONDS:
        return "different"  # such as a notice that is posted again every day
    same_title, same_text = has_title(record, extraction), shares_text(record, extraction)
    numbers = clues.serial_numbers(url)
    same_number = bool(numbers) and numbers == clues.serial_numbers(record.url)
    is_later_page = not gap and url_key(url).startswith(tuple(url_key(record.url) + sign for sign in "/?&"))
    if same_title and (same_text or same_number or is_later_page):
        return "same"
    if same_text and (same_number or clues.is_copy(url) or clues.is_copy(record.url)):
        return "same"
    return "maybe" if same_text else "different"


def _last_words(url: str) -> list[str]:
    """Those of the path's wordiest segment."""
    segments = re.sub(r"\.\w{2,5}$", "", unquote(urlsplit(url).path)).split("/")
    return max((_words(segment) for segment in reversed(segments)), key=len)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(text))
