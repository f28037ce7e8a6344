"""Whether an article reports one incident, and not a statistic, a campaign, a match or an old trial."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ir.enrich.choosing import Choose, Option, each, steps
from ir.enrich.facts.asides import BLANK
from ir.enrich.facts.claims import Claim
from ir.enrich.facts.evidence import ARTICLE_CHARS, by_length, weigh
from ir.enrich.facts.grammar import has_verb
from ir.enrich.facts.kind import Kind, weigh_kinds
from ir.enrich.facts.report import Report, plain
from ir.enrich.facts.resemblance import Resemblance
from ir.enrich.facts.scan import Hit, scan
from ir.enrich.facts.surroundings import bag_of

_GLANCE_CHARS = 450
_GLANCE_POINTS = 2.0
_OPENING_CHARS = 900
_LEAD_SENTENCES = 2
_FEATURE_CHARS = 3000
_MOST_FOR_KIND = 5.0  # a report on statistics names its crime over and over
_MOST_FOR_SIGNS = 6.0
_FOR_A_FATE = 1.5
_FOR_THE_VOCABULARY = 1.5  # topics.yaml knows more idioms, but misses what is told in plain words
_MOST_FOR_WORDING = 3.0
_FOR_NOTHING_NARRATED = -2.0
_FOR_BACKGROUND = 0.25  # the share that counts: a report on one killing may well end on the year's tally
_MOST_AGAINST_A_FEATURE = 3.0  # a point for each thousand characters beyond a feature's
_LEAST_FOR_NO_KIND = -2.0
_FEW_WORDS_CHARS = 100
_MARGIN_UNIT = 3.0
# Each for a note, and for a full article.
_TO_BE_READ = (-1.0, 1.5)
_NEEDED_POINTS = (4.1, 6.3)
_FOR_A_SILENT_HEADLINE = (0.0, -2.5)


@dataclass(frozen=True, slots=True)
class Impression:
    """What is known of the whole article before it is read."""

    length: int
    security_score: float
    resemblance: Resemblance


def glance(
    report: Report, security_score: float, resembling: Callable[[str, str], Resemblance]
) -> Impression | None:
    """None for what plainly reports no incident. This look at the opening is all that most news costs."""
    opening = plain(f"{report.title}\n{report.body[:_GLANCE_CHARS]}")
    length = len(report.body)
    points, _ = weigh_kinds(report, scan(opening, "kinds"), opening if length < ARTICLE_CHARS else "")
    named = min(max(points.values(), default=0), _MOST_FOR_KIND)
    if length >= ARTICLE_CHARS and named < _GLANCE_POINTS:
        return None
    resemblance = resembling(report.title, report.body)
    if length >= ARTICLE_CHARS:
        named += sum(min(points, 0) for _, points in weigh(report, scan(opening, "single"))) / 2
    is_possible = named + _bounded(resemblance) >= by_length(*_TO_BE_READ, length)
    return Impression(length, security_score, resemblance) if is_possible else None


def is_one_incident(
    report: Report,
    text: str,
    kind: Kind,
    claims: Sequence[Claim],
    whole: Impression,
    choose: Choose,
) -> bool:
    """`text` is the report's own words."""
    signs = _signs(report, text, claims)
    margin = _margin(report, signs, kind, claims, whole)
    # The wording of anything at all may resemble "outro".
    if kind.name == "outro" and margin < _LEAST_FOR_NO_KIND:
        return False
    # And a few words, any kind.
    is_unnamed = kind.points < 1 or (kind.is_guessed and not any(points > 0 for _, points in signs))
    if whole.length < _FEW_WORDS_CHARS and is_unnamed and not claims:
        return False
    learnt = defaultdict[str, float](float, bag_of(report.plain))
    for hit, points in signs:
        learnt[f"sign {hit.name}"] += abs(points) / _MOST_FOR_SIGNS
    learnt |= each(
        [
            *("any news", f"kind {kind.name}", kind.span[0] < len(report.title) and "named in the headline"),
            *(
                f"{c.fate}, sentence {min(c.sentence, _LEAD_SENTENCES)}, implied {c.is_implied}"
                for c in claims
            ),
            *steps("cues", kind.points, (1, 2.5, 4, 7)),
            *steps("wording agrees", whole.resemblance.kinds[kind.name], (0.3, 0.6, 0.9)),
            *steps("security", whole.security_score, (0.2, 0.5, 0.9)),
            *steps("length", whole.length, (150, 250)),
        ]
    )
    wording = _bounded(whole.resemblance)
    learnt |= {"margin": margin / _MARGIN_UNIT, "wording": wording}
    # Few long texts were there to learn from, so the longer it is, the more these two alone decide.
    trust = by_length(1.0, 0.0, whole.length)
    features = {name: trust * value for name, value in learnt.items()}
    features["margin, if long"] = (1 - trust) * margin / _MARGIN_UNIT
    features["wording, if long"] = (1 - trust) * wording
    yes, no = Option(True, True, features), Option(False, False, {})
    return choose("incident", [yes, no] if margin > 0 else [no, yes])


def _bounded(resemblance: Resemblance) -> float:
    """A model of invented notes is too sure of itself on what is unlike them, such as a page's furniture."""
    return max(-_MOST_FOR_WORDING, min(resemblance.log_odds, _MOST_FOR_WORDING))


def _margin(
    report: Report,
    signs: Sequence[tuple[Hit, float]],
    kind: Kind,
    claims: Sequence[Claim],
    whole: Impression,
) -> float:
    """Above zero for one incident, by the rules."""
    opening_end = len(report.title) + _OPENING_CHARS
    in_favour = sum(points for hit, points in signs if points > 0 and hit.start < opening_end)
    margin = min(in_favour, _MOST_FOR_SIGNS) + sum(points for _, points in signs if points < 0)
    margin += min(kind.points, _MOST_FOR_KIND)
    if any(claim.position < opening_end for claim in claims):
        margin += _FOR_A_FATE
    margin += _FOR_THE_VOCABULARY * (2 * whole.security_score - 1)
    if not has_verb(report.plain[:opening_end]):
        margin += _FOR_NOTHING_NARRATED
    if kind.span[0] > len(report.title) and not any(c.sentence == 0 for c in claims):
        margin += by_length(*_FOR_A_SILENT_HEADLINE, whole.length)
    margin -= min(max(0, whole.length - _FEATURE_CHARS) / 1000, _MOST_AGAINST_A_FEATURE)
    return margin - by_length(*_NEEDED_POINTS, whole.length)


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
