"""Weighs the cues of a table by where they stand. News puts its subject first."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from ir.enrich.facts.report import Report
from ir.enrich.facts.scan import Hit

_HEADLINE_FACTOR = 2.0
_OPENING_FACTOR = 1.4
_LEAD_FACTOR = 1.0
_BODY_FACTOR = 0.5
_OPENING_CHARS = 220
_LEAD_CHARS = 650
_REPEAT_FACTOR = 0.4  # each repetition of a cue counts this much of the one before


def weigh(report: Report, hits: Iterable[Hit]) -> list[tuple[Hit, float]]:
    repeats: Counter[str] = Counter()
    weighed = []
    for hit in hits:
        factor = _prominence(hit.start - len(report.title)) * _REPEAT_FACTOR ** repeats[hit.name]
        repeats[hit.name] += 1
        weighed.append((hit, float(hit.extra("weight")) * factor))
    return weighed


def _prominence(into_body: int) -> float:
    if into_body < 0:
        return _HEADLINE_FACTOR
    if into_body < _OPENING_CHARS:
        return _OPENING_FACTOR
    return _LEAD_FACTOR if into_body < _LEAD_CHARS else _BODY_FACTOR
