"""The pages of a site that a visit has yet to fetch."""

from __future__ import annotations

import heapq
import itertools

from crawler.discovery import hints
from crawler.saving.reading import Lead
from ir.urls import url_key

# Far more than a visit can fetch; it bounds the memory that a site of endless links can take.
_MAX_LEADS = 50_000
_LIKELY = 0.5


class Frontier:
    """Likely articles first and archives last, each nearest the start first: a capped visit gets the most."""

    def __init__(self) -> None:
        self._seen: set[str] = set()
        self._order = itertools.count()
        self._waiting: list[tuple[int, int, int, Lead]] = []

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def is_new(self, url: str) -> bool:
        """True only the first time that it is asked about a page."""
        key = url_key(url)
        if key in self._seen or len(self._seen) >= _MAX_LEADS:
            return False
        self._seen.add(key)
        return True

    def push(self, lead: Lead) -> None:
        is_likely = lead.feed_date is not None or hints.article_odds(lead.url, lead.anchor) >= _LIKELY
        rank = 0 if is_likely else 2 if hints.is_archive(lead.url) else 1
        heapq.heappush(self._waiting, (rank, lead.depth, next(self._order), lead))

    def pop(self) -> Lead:
        return heapq.heappop(self._waiting)[-1]
