"""Decides which listings are still worth reading, from what those before them yielded."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import dropwhile

from crawler import clues
from crawler.state.memory import PortalMemory
from crawler.state.records import Lead

# How many pages of one shape of address may yield nothing, in a row, before the rest are left.
_SHAPE_PATIENCE = 3
_MENU_PATIENCE = 40
# A page with this many old articles is where the listing leaves the window.
_OLD_TO_END = 3


@dataclass
class _Trail:
    lead: Lead
    queued: list[str]  # the likely articles that it was the first to list
    novel: list[str]  # those that no earlier page of the same listing had, which rules out sidebars
    seen: set[str] = field(default_factory=set)
    barren_links: int = 0
    barren_pages: int = 0
    is_fading: bool = False
    is_by_date: bool = False


class Trails:
    def __init__(self, memory: PortalMemory, patience: int, since: float) -> None:
        """Articles first seen before `since` are not news to this sweep."""
        self._memory, self._patience, self._since = memory, patience, since
        self._trails: dict[str, _Trail] = {}
        self._unsettled: list[_Trail] = []
        self._barren_shapes: Counter[str] = Counter()
        self._recent: set[str] = set()  # a video is not stored, and still shows that its listing is recent

    def add(self, page: Lead, leads: list[Lead], queued: list[Lead]) -> None:
        before = self._trails.get(page.parent) if page.page > 1 else None
        seen = before.seen if before else set()
        listed = [lead.key for lead in leads if lead.is_likely]
        first_listed = [lead.key for lead in queued if lead.is_likely]
        trail = _Trail(page, first_listed, [key for key in listed if key not in seen], seen)
        seen.update(listed)
        self._trails[page.key] = trail
        self._unsettled.append(trail)

    def note_article(self, lead: Lead, is_recent: bool) -> None:
        shape = clues.shape(lead.url)
        if is_recent:
            self._recent.add(lead.key)
        self._barren_shapes[shape] = 0 if is_recent else self._barren_shapes[shape] + 1
        if is_recent and not lead.is_likely and (trail := self._trails.get(lead.parent)):
            trail.barren_links = trail.barren_pages = 0

    def is_worth_reading(self, lead: Lead) -> bool:
        """Asked once the articles in sight have been fetched, so that each yield is known."""
        while self._unsettled:
            self._settle(self._unsettled.pop(0))
        if self._barren_before(lead) >= self._patience:
            return False
        if lead.page > 1:
            return True
        is_section = lead.depth == 1 and not clues.is_archive(lead.url) and not re.search(r"\d", lead.anchor)
        return self._barren_shapes[clues.shape(lead.url)] < (
            _MENU_PATIENCE if is_section else _SHAPE_PATIENCE
        )

    def tolerance(self, lead: Lead) -> int | None:
        """How many old articles to bear on a page, when the one before it had already reached them."""
        before = self._trails.get(lead.parent)
        if lead.page == 1 or before is None or not before.is_fading:
            return None
        return 0 if before.is_by_date else 1

    def _barren_before(self, lead: Lead) -> int:
        before = self._trails.get(lead.parent)
        return 0 if before is None else before.barren_pages if lead.page > 1 else before.barren_links

    def _settle(self, trail: _Trail) -> None:
        ages = {key: self._age(key) for key in trail.novel}
        counts = Counter(ages.values())
        barren = self._barren_before(trail.lead) + 1
        has_yielded = trail.lead.depth == 0 or any(ages.get(key) == "new" for key in trail.queued)
        trail.barren_links = 0 if has_yielded else barren
        trail.is_fading = counts["old"] >= _OLD_TO_END
        trail.is_by_date = _ends_in_old(trail, ages)
        was_fading = self.tolerance(trail.lead) is not None
        if counts["new"] and not (trail.is_fading and was_fading and not has_yielded):
            trail.barren_pages = 0
        else:
            trail.barren_pages = self._patience if trail.is_fading and trail.lead.page > 1 else barren
        if trail.lead.page == 1:
            shape = clues.shape(trail.lead.url)
            self._barren_shapes[shape] = 0 if has_yielded else self._barren_shapes[shape] + 1

    def _age(self, key: str) -> str:
        if key in self._recent:
            return "new"
        page = self._memory.page(key)
        if page and page.kind in ("old", "skipped"):
            return "old"
        record = self._memory.article(page.article) if page and page.article else None
        return "new" if record and record.first_seen >= self._since else "unknown"


def _ends_in_old(trail: _Trail, ages: dict[str, str]) -> bool:
    """Whether the page's own list runs into old articles. Only a short sidebar may follow them."""
    own = set(trail.queued)
    rest = list(dropwhile(lambda key: not (key in own and ages[key] == "old"), trail.novel))
    old = sum(key in own and ages[key] == "old" for key in rest)
    recent = [key for key in rest if ages[key] == "new"]
    return old >= max(_OLD_TO_END, len(recent)) and own.isdisjoint(recent)
