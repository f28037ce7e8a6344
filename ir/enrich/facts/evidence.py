"""Weighs the cues of a table by where they stand. News puts its subject first."""

from __future__ import annotations

from collections.abc import Iterable

from ir.enrich.facts.report import Report
from ir.enrich.facts.scan import Hit

NOTE_CHARS, ARTICLE_CHARS = 500, 1500

_HEADLINE_FACTOR = 2.0
_OPENING_FACTOR = 1.4
_LEAD_FACTOR = 1.0
_BODY_FACTOR = 0.5
_OPENING_CHARS = 220
_LEAD_CHARS = 480
_REPEAT_FACTOR = 0.4  # each repetition counts this much of the one before


def weigh(report: Report, hits: Iterable[Hit], by_word: bool = False) -> list[tuple[Hit, float]]:
    """With `by_word`, another word of the same cue is no repetition."""
    faded: dict[tuple[str, str], float] = {}
    weighed = []
    for hit in hits:
        key = hit.name, hit.match[0] if by_word else ""
        share = faded[key] = faded[key] * _REPEAT_FACTOR if key in faded else 1.0
        weighed.append((hit, float(hit.extra("weight")) * share * _prominence(hit.start - len(report.title))))
    return weighed


def by_length(of_a_note: float, of_an_article: float, length: int) -> float:
    """The longer a text, the more it mentions in passing, and the less each word proves."""
    share = min(1.0, max(0.0, (length - NOTE_CHARS) / (ARTICLE_CHARS - NOTE_CHARS)))
    return of_a_note + (of_an_article - of_a_note) * share


def _prominence(into_body: int) -> float:
    if into_body < 0:
        return _HEADLINE_FACTOR
    if into_body < _OPENING_CHARS:
        return _OPENING_FACTOR
    return _LEAD_FACTOR if into_body < _LEAD_CHARS else _BODY_FACTOR
