"""Matches as plain segments of text, so that no markup ever travels with an article's words."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from ir.article import Article, Document

_OPEN, _CLOSE = "\ue000", "\ue001"
_MARKED = re.compile(f"{_OPEN}([^{_OPEN}{_CLOSE}]*){_CLOSE}")
_SNIPPET_CHARS = 170
_LEAD_IN_CHARS = 50
_SNIPPETS = 2
_MAX_SPANS = 200

Span = tuple[int, int]


class Segment(NamedTuple):
    text: str
    is_match: bool


Passage = tuple[Segment, ...]


def highlight_request(query: Document) -> Document:
    """Whole fields, because matches in a field and in its unstemmed twin have to be merged."""
    suffixes = ("", ".exact") if ".exact" in str(query) else ("",)
    return {
        "highlight_query": query,
        "pre_tags": [_OPEN],
        "post_tags": [_CLOSE],
        "number_of_fragments": 0,
        "fields": {name + suffix: {} for name in ("title", "description", "maintext") for suffix in suffixes},
    }


def marked_title(article: Article, highlight: Document) -> Passage:
    return _passage(article.title, _spans(article.title, highlight, "title"), 0, len(article.title))


def snippets(article: Article, highlight: Document) -> tuple[Passage, ...]:
    """The passages with the most different matches, or the summary when only the title matched."""
    for field, text in (("maintext", article.maintext), ("description", article.description or "")):
        if spans := _spans(text, highlight, field):
            return tuple(_passage(text, spans, *window) for window in _best_windows(text, spans))
    return ((Segment(article.summary, False),),) if article.summary else ()


def _spans(text: str, highlight: Document, field: str) -> list[Span]:
    found = []
    for marked in (*highlight.get(field, ()), *highlight.get(f"{field}.exact", ())):
        # The engine trims the field. A text that holds our marks itself fails the comparison and stays plain.
        shift = text.find(_MARKED.sub(r"\1", marked))
        if shift >= 0 and _OPEN not in text:
            for count, match in enumerate(_MARKED.finditer(marked)):
                start = shift + match.start() - 2 * count
                found.append((start, start + len(match[1])))
    merged: list[Span] = []
    for start, end in sorted(found)[:_MAX_SPANS]:
        if merged and text[merged[-1][1] : start] in ("", " ", "-"):
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged


def _best_windows(text: str, spans: Sequence[Span]) -> list[Span]:
    def variety(window: Span) -> int:
        return len({text[start:end].lower() for start, end in spans if window[0] <= start < window[1]})

    chosen: list[Span] = []
    for window in sorted((_window(text, span) for span in spans[:40]), key=variety, reverse=True):
        if len(chosen) < _SNIPPETS and all(window[1] <= start or end <= window[0] for start, end in chosen):
            chosen.append(window)
    return sorted(chosen)


def _window(text: str, span: Span) -> Span:
    start = max(0, span[0] - _LEAD_IN_CHARS)
    if start:
        lead_in = text[start : span[0]]
        breaks = list(re.finditer(r"[.!?]\s+|\n+", lead_in))[-1:] or list(re.finditer(r"\s+", lead_in))[:1]
        start += breaks[0].end() if breaks else 0
    end = min(len(text), max(span[1], start + _SNIPPET_CHARS))
    if end < len(text):
        end = max(span[1], text.rfind(" ", start, end + 1))
    return start, end


def _passage(text: str, spans: Sequence[Span], start: int, end: int) -> Passage:
    pieces, position = [], start
    for first, last in spans:
        if first < end and last > start:
            first, last = max(first, start), min(last, end)
            pieces += [(text[position:first], False), (text[first:last], True)]
            position = last
    pieces.append((text[position:end] + ("…" if end < len(text) else ""), False))
    if text[max(0, start - 5) : start].rstrip(" ")[-1:] not in ".!?\n":
        pieces[0] = ("…" + pieces[0][0], False)
    return tuple(Segment(re.sub(r"\s+", " ", piece), is_match) for piece, is_match in pieces if piece)
