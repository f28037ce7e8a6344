"""Whether a report tells what came after its event: a burial, an arrest, a death in hospital."""

from __future__ import annotations

from ir.enrich.facts.evidence import weigh
from ir.enrich.facts.report import Found, Report
from ir.enrich.facts.scan import scan

_NEEDED_POINTS = 2.5


def read_follow_up(report: Report) -> Found[bool] | None:
    weighed = weigh(report, scan(report.plain, "follow_up"))
    if sum(points for _, points in weighed) < _NEEDED_POINTS:
        return None
    strongest, _ = max(weighed, key=lambda pair: pair[1])
    return Found(True, report.quote(strongest.start))
