"""Whether an article reports one incident, and not a statistic, a campaign, a match or an old trial."""

from __future__ import annotations

from collections.abc import Sequence

from ir.enrich.facts.claims import Claim
from ir.enrich.facts.evidence import weigh
from ir.enrich.facts.kind import Kind
from ir.enrich.facts.report import Report, plain
from ir.enrich.facts.scan import scan

_GLANCE_CHARS = 450
_OPENING_CHARS = 900
_MOST_FOR_KIND = 5.0  # a report on statistics names its crime over and over
_MOST_FOR_SIGNS = 6.0
_FOR_A_FATE = 1.5
# From a note to a feature: the longer a text, the more it mentions in passing, and the more it must show.
_NOTE_CHARS, _ARTICLE_CHARS, _FEATURE_CHARS = 500, 1500, 6000
_GLANCE_POINTS = (0.7, 3.0)
_NEEDED_POINTS = (3.5, 6.0)
_FOR_A_SILENT_HEADLINE = (0.0, -2.5)
_FOR_A_FEATURE = -3.0


def may_be_incident(report: Report) -> bool:
    """A glance at the opening, which is all that most news costs."""
    opening = plain(f"{report.title}\n{report.body[:_GLANCE_CHARS]}")
    points = sum(points for _, points in weigh(report, scan(opening, "kinds")))
    return points >= _by_length(_GLANCE_POINTS, len(report.body))


def incident_margin(report: Report, kind: Kind, claims: Sequence[Claim], whole_length: int) -> float:
    """Above zero for one incident. `report` may be just the start of a body of that length."""
    signs = weigh(report, scan(report.plain, "single"))
    opening_end = len(report.title) + _OPENING_CHARS
    in_favour = sum(points for hit, points in signs if points > 0 and hit.start < opening_end)
    margin = min(in_favour, _MOST_FOR_SIGNS) + sum(points for _, points in signs if points < 0)
    margin += min(kind.points, _MOST_FOR_KIND)
    if any(claim.position < opening_end for claim in claims):
        margin += _FOR_A_FATE
    if kind.hit.start > len(report.title) and not any(claim.sentence == 0 for claim in claims):
        margin += _by_length(_FOR_A_SILENT_HEADLINE, whole_length)
    margin += _FOR_A_FEATURE * _share(whole_length, 2 * _ARTICLE_CHARS, _FEATURE_CHARS)
    return margin - _by_length(_NEEDED_POINTS, whole_length)


def _by_length(values: tuple[float, float], length: int) -> float:
    of_a_note, of_an_article = values
    return of_a_note + (of_an_article - of_a_note) * _share(length, _NOTE_CHARS, _ARTICLE_CHARS)


def _share(value: int, least: int, most: int) -> float:
    return min(1.0, max(0.0, (value - least) / (most - least)))
