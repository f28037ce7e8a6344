"""Whether a report tells what came after its event: a burial, an arrest, a death in hospital."""

from __future__ import annotations

from datetime import date

from ir.enrich.facts.evidence import weigh
from ir.enrich.facts.report import Found, Report
from ir.enrich.facts.scan import scan
from ir.enrich.facts.stages import RECENT

_NEEDED_POINTS = 2.5


def told_late(day: Found[date] | None, report: Report) -> Found[bool] | None:
    """Whatever its words, what comes a week after an event is seldom the first news of it."""
    is_late = day and report.published and report.published.date() - day.value > RECENT
    return Found(True, day.evidence) if day and is_late else None


def read_follow_up(report: Report) -> Found[bool] | None:
    weighed = weigh(report, scan(report.plain, "follow_up"))
    if sum(points for _, points in weighed) < _NEEDED_POINTS:
        return None
    strongest, _ = max(weighed, key=lambda pair: pair[1])
    return Found(True, report.quote(strongest.start))
