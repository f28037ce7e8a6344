"""Compares what a portal's sources list with what was stored."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from crawler.extract.page_kinds import kind_by_address
from crawler.state.listed import Outcome

# Enough for a steady figure, and few enough that a busy portal's new fault shows within hours.
LATEST_LISTED = 400
_EXAMPLES = 3
# Longer than a sweep may spend on one portal, and the pause until the next.
_FAIR_WAIT_SECONDS = 4 * 3600
# Every portal lists a few dead links and videos.
_LOW_SHARE, _LOW_MISSED = 0.8, 3
# What a link may well lead to, when only its anchor suggested an article.
_NO_ARTICLE = frozenset({"listing", "institutional", "not_html", "binary", "moved", "robots"})


@dataclass(frozen=True)
class Coverage:
    listed: int = 0
    missed: int = 0
    reason: str | None = None  # the commonest
    examples: tuple[str, ...] = ()
    incomplete: int = 0  # stories stored without a later page, which are among the missed

    @property
    def share(self) -> float | None:
        return round(1 - self.missed / self.listed, 3) if self.listed else None

    @property
    def is_low(self) -> bool:
        return self.missed >= _LOW_MISSED and self.listed - self.missed < _LOW_SHARE * self.listed


def coverage_of(outcomes: Sequence[Outcome], since: float, now: float) -> Coverage:
    """An article counts once, under however many addresses it was listed."""
    recent = {o.article or o.url: o for o in outcomes if o.found_at >= since}.values()
    missed = [(outcome.url, reason) for outcome in recent if (reason := why_missed(outcome, now))]
    stored = sum(outcome.kind == "article" and not outcome.missing_page for outcome in recent)
    counts = Counter(reason for _, reason in missed)
    main = max(sorted(counts), key=counts.__getitem__, default=None)
    examples = tuple(url for url, reason in missed if reason == main)[:_EXAMPLES]
    return Coverage(stored + len(missed), len(missed), main, examples, counts["incomplete"])


def why_missed(outcome: Outcome, now: float) -> str | None:
    """None for what was stored, and for what nobody would want: the old, the excluded, and other pages."""
    if outcome.kind == "article":
        return "incomplete" if outcome.missing_page else None
    if outcome.kind == "old" or outcome.reason in ("not_included", "date"):
        return None
    if outcome.origin != "feed" and kind_by_address(outcome.url) == "institutional":
        return None  # a footer's long link, which may well be dead
    if outcome.kind == "other":
        return outcome.reason if outcome.is_sure or outcome.reason not in _NO_ARTICLE else None
    if outcome.is_waiting:
        return outcome.failure or ("waiting" if now - outcome.found_at > _FAIR_WAIT_SECONDS else None)
    if outcome.kind == "skipped":
        return "presumed_old" if outcome.origin == "feed" else None
    return outcome.refusal or ("not_fetched" if outcome.is_sure else None)
