"""Whether an article reports one incident, and not a statistic, a campaign, a match or an old trial."""

from __future__ import annotations

from collections.abc import Sequence

from ir.enrich.facts.claims import Claim
from ir.enrich.facts.evidence import weigh
from ir.enrich.facts.kind import Kind
from ir.enrich.facts.report import Report, plain
from ir.enrich.facts.scan import scan

_GLANCE_CHARS = 500
_GLANCE_POINTS = 2.0
_MOST_FOR_KIND = 6.0  # a report on statistics names its crime over and over
_MOST_FOR_SIGNS = 7.0
_FOR_A_FATE = 2.0
_NEEDED_POINTS = 6.0


def may_be_incident(report: Report) -> bool:
    """A glance at the opening, which is all that most news costs."""
    opening = plain(f"{report.title}\n{report.body[:_GLANCE_CHARS]}")
    return sum(points for _, points in weigh(report, scan(opening, "kinds"))) >= _GLANCE_POINTS


def incident_margin(report: Report, kind: Kind, claims: Sequence[Claim]) -> float:
    """Above zero for one incident."""
    signs = [points for _, points in weigh(report, scan(report.plain, "single"))]
    in_favour = min(kind.points, _MOST_FOR_KIND) + (_FOR_A_FATE if claims else 0)
    in_favour += min(sum(points for points in signs if points > 0), _MOST_FOR_SIGNS)
    return in_favour + sum(points for points in signs if points < 0) - _NEEDED_POINTS
