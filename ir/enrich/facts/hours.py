"""The time of day, which tells "esta noite" from last night."""

from __future__ import annotations

from datetime import date, datetime, time, timedelta

from ir.enrich.facts.cue import load_cues
from ir.enrich.facts.report import Report

_NEAR_CHARS = 50


def last_day_at(hour: int | None, now: datetime) -> date:
    """Today, unless that hour is yet to come. Midnight is how a date without a time is stored."""
    is_to_come = hour is not None and hour > now.hour and now.time() != time()
    return now.date() - timedelta(days=is_to_come)


def hour_near(report: Report, start: int, end: int, clock_only: bool = False) -> int | None:
    first, last = report.sentences[report.sentence_at(start)]
    return hour_in(report.plain[max(first, start - _NEAR_CHARS) : min(last, end + _NEAR_CHARS)], clock_only)


def hour_in(text: str, clock_only: bool = False) -> int | None:
    """By the clock, or else the earliest of the part of the day that is named first."""
    cues = load_cues("hour")
    if clock := cues["clock"].regex.search(text):
        hour = int(clock["hour"] or clock["hour_"])
        return hour + 12 * (hour < 12 and text.startswith((" da noite", " da tarde"), clock.end()))
    parts = [
        (part.start(), int(cue.extras["hour"]))
        for cue in cues.values()
        if not clock_only and "hour" in cue.extras and (part := cue.regex.search(text))
    ]
    return min(parts)[1] if parts else None
