"""Whether an article reports one incident, and not a statistic, a campaign, a match or an old trial."""

from __future__ import annotations

from collections.abc import Sequence

from ir.enrich.facts.asides import BLANK
from ir.enrich.facts.claims import Claim
from ir.enrich.facts.evidence import ARTICLE_CHARS, by_length, weigh
from ir.enrich.facts.grammar import has_verb
from ir.enrich.facts.kind import Kind, weigh_kinds
from ir.enrich.facts.report import Report, plain
from ir.enrich.facts.scan import Hit, scan

_GLANCE_CHARS = 450
_OPENING_CHARS = 900
_LEAD_SENTENCES = 2
_FEATURE_CHARS = 3000
_MOST_FOR_KIND = 5.0  # a report on statistics names its crime over and over
_MOST_FOR_SIGNS = 6.0
_FOR_A_FATE = 1.5
_FOR_THE_VOCABULARY = 1.5  # topics.yaml knows more idioms, but misses what is told in plain words
_FOR_NOTHING_NARRATED = -2.0
_FOR_BACKGROUND = 0.25  # the share that counts: a report on one killing may well end on the year's tally
_MOST_AGAINST_A_FEATURE = 3.0  # a point for each thousand characters beyond a feature's
# Each for a note, and for a full article.
_GLANCE_POINTS = (1.0, 2.0)
_NEEDED_POINTS = (4.0, 6.0)
_FOR_A_SILENT_HEADLINE = (0.0, -2.5)


def may_be_incident(report: Report) -> bool:
    """A glance at the opening, which is all that most news costs."""
    opening = plain(f"{report.title}\n{report.body[:_GLANCE_CHARS]}")
    points, _ = weigh_kinds(
        report, scan(opening, "kinds"), opening if len(report.body) < ARTICLE_CHARS else ""
    )
    return max(points.values(), default=0) >= by_length(*_GLANCE_POINTS, len(report.body))


def incident_margin(
    report: Report, text: str, kind: Kind, claims: Sequence[Claim], whole_length: int, security_score: float
) -> float:
    """Above zero for one incident. `report` may be just the start of a body of that length."""
    signs = _signs(report, text, claims)
    opening_end = len(report.title) + _OPENING_CHARS
    in_favour = sum(points for hit, points in signs if points > 0 and hit.start < opening_end)
    margin = min(in_favour, _MOST_FOR_SIGNS) + sum(points for _, points in signs if points < 0)
    margin += min(kind.points, _MOST_FOR_KIND)
    if any(claim.position < opening_end for claim in claims):
        margin += _FOR_A_FATE
    margin += _FOR_THE_VOCABULARY * (2 * security_score - 1)
    if not has_verb(report.plain[:opening_end]):
        margin += _FOR_NOTHING_NARRATED
    if kind.hit.start > len(report.title) and not any(claim.sentence == 0 for claim in claims):
        margin += by_length(*_FOR_A_SILENT_HEADLINE, whole_length)
    margin -= min(max(0, whole_length - _FEATURE_CHARS) / 1000, _MOST_AGAINST_A_FEATURE)
    return margin - by_length(*_NEEDED_POINTS, whole_length)


def _signs(report: Report, text: str, claims: Sequence[Claim]) -> list[tuple[Hit, float]]:
    signs = weigh(report, scan(report.plain, "single"))
    has_a_person = any(claim.sentence <= _LEAD_SENTENCES and not claim.is_implied for claim in claims)
    is_concrete = has_a_person and any(hit.extra("is_particular") for hit, _ in signs)
    return [
        (hit, points * _FOR_BACKGROUND)
        if text[hit.start] == BLANK or (is_concrete and hit.extra("may_be_the_setting"))
        else (hit, points)
        for hit, points in signs
    ]
