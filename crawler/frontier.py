"""The order in which a portal's addresses are fetched: best first."""

from __future__ import annotations

import heapq
import itertools
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field

from crawler import clues
from crawler.state.records import Lead, Origin

# Best first, each with how many old articles in a row it takes to start skipping ahead.
_TOLERANCE: dict[Origin, int] = {"feed": 15, "front": 15, "sitemap": 8, "listing": 3, "bulk": 4, "article": 3}
_RANK = {origin: rank for rank, origin in enumerate(_TOLERANCE)}
# Pages that may list articles come after the articles in sight, and before the long shots.
_LONG_SHOTS = _RANK["bulk"]


@dataclass
class Run:
    """Likely articles in the order of the page that lists them, which is mostly by date.

    Past a few old ones, it samples the rest at doubling strides and always tries the last. A recent
    one brings back all that were skipped, so a list that runs oldest first is read from its end.
    With no tolerance, the first one decides for all.
    """

    tolerance: int
    waiting: deque[Lead] = field(default_factory=deque)
    skipped: list[Lead] = field(default_factory=list)
    misses: int = 0

    def pop(self) -> Lead:
        if self.misses and self.misses >= self.tolerance:
            stride = 2 << min(self.misses - self.tolerance, 20)
            self.skipped += [self.waiting.popleft() for _ in range(min(stride, len(self.waiting) - 1))]
        return self.waiting.popleft()

    def report(self, is_recent: bool) -> None:
        if not is_recent:
            self.misses += 1
            if self.tolerance == 0:
                self.skipped += self.waiting
                self.waiting.clear()
            return
        if self.misses or self.tolerance == 0:
            self.tolerance += 3  # the order is not by date after all
        self.waiting.extend(reversed(self.skipped))
        self.skipped, self.misses = [], 0


class Frontier:
    def __init__(self) -> None:
        self._queued: dict[str, Lead] = {}
        self._runs: dict[tuple[Origin, bool, str], Run] = {}
        self._listings: list[tuple[tuple[float, ...], int, Lead]] = []
        self._order = itertools.count()
        self._current: Run | None = None
        self._passed_over: list[Lead] = []

    def __contains__(self, key: str) -> bool:
        return key in self._queued

    def get(self, key: str) -> Lead | None:
        return self._queued.get(key)

    def unlikely(self) -> list[Lead]:
        return [lead for lead in self._queued.values() if not lead.is_likely and lead.page == 1]

    def would_take(self, lead: Lead) -> bool:
        """An address is queued once, under the best of the places that list it."""
        queued = self._queued.get(lead.key)
        return queued is None or _standing(lead) < _standing(queued)

    def add(self, leads: Iterable[Lead], tolerance: int | None = None) -> None:
        for lead in _security_first(list(leads)):
            self._queued[lead.key] = lead
            if not lead.is_likely:
                heapq.heappush(self._listings, (_listing_priority(lead), next(self._order), lead))
                continue
            name = (lead.origin, lead.is_news, "" if lead.origin == "article" else lead.parent)
            self._runs.setdefault(
                name, Run(_TOLERANCE[lead.origin] if tolerance is None else tolerance)
            ).waiting.append(lead)

    def pop(self) -> Lead | None:
        self._current = None
        return self._pop_article(_LONG_SHOTS) or self._pop_listing() or self._pop_article(len(_RANK))

    def report(self, is_recent: bool) -> None:
        """Says what the lead popped last turned out to be."""
        if self._current:
            self._current.report(is_recent)

    def take_passed_over(self) -> list[Lead]:
        """The leads that were skipped for good since the last call."""
        leads, self._passed_over = self._passed_over, []
        return leads

    def _pop_article(self, before_rank: int) -> Lead | None:
        while run := self._best_run(before_rank):
            if self._claim(lead := run.pop()):
                self._current = run
                return lead
        return None

    def _best_run(self, before_rank: int) -> Run | None:
        for name, run in list(self._runs.items()):
            # Both ends, since the last is the one that a run always tries.
            for end in (0, -1):
                while run.waiting and self._queued.get(run.waiting[end].key) is not run.waiting[end]:
                    del run.waiting[end]
            if not run.waiting:
                self._passed_over += filter(self._claim, self._runs.pop(name).skipped)
        names = [name for name in self._runs if _RANK[name[0]] < before_rank]
        return self._runs[min(names, key=lambda name: (not name[1], _RANK[name[0]]))] if names else None

    def _pop_listing(self) -> Lead | None:
        while self._listings:
            if self._claim(lead := heapq.heappop(self._listings)[-1]):
                return lead
        return None

    def _claim(self, lead: Lead) -> bool:
        is_current = self._queued.get(lead.key) is lead
        if is_current:
            del self._queued[lead.key]
        return is_current


def _standing(lead: Lead) -> tuple[bool, int]:
    return not lead.is_likely, _RANK[lead.origin]


def _is_about_security(lead: Lead) -> bool:
    return clues.is_about_security(f"{lead.anchor} {lead.url.split('/', 3)[-1]}")


def _security_first(leads: list[Lead]) -> list[Lead]:
    """Only where order says nothing that is needed: a listing's order tells where the old ones start."""
    if all(lead.feed_date or lead.origin == "front" for lead in leads):
        return sorted(leads, key=lambda lead: not _is_about_security(lead))
    return leads


def _listing_priority(lead: Lead) -> tuple[float, ...]:
    return clues.is_archive(lead.url), lead.depth, lead.page, lead.visited_at, not _is_about_security(lead)
