"""A portal's frontier, kept in the crawl state so that a stopped crawl carries on from it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta
from itertools import groupby

from crawler import clues
from crawler.frontier import Frontier
from crawler.intake.visitor import Visit
from crawler.session import PortalSession
from crawler.state.listed import note_listed, unlist
from crawler.state.records import Lead, PageRecord
from ir.urls import url_key

_MAX_LEADS = 20_000
# Where the front page shows no articles, an undated sitemap is read much further before it is sampled.
_SOLE_SITEMAP_TOLERANCE = 40
# The first retry is at once, since a failed article should not wait for the next sweep.
_RETRY_PAUSES = tuple(timedelta(minutes=minutes) for minutes in (0, 2, 10, 60, 240, 720, 1440))


class Agenda:
    """The watch's agenda is `urgent`: it takes only likely articles, and resumes only its own."""

    def __init__(self, session: PortalSession, urgent: bool) -> None:
        self._session, self._memory, self.is_urgent = session, session.memory, urgent
        self.reset()

    def reset(self) -> None:
        """Until this is called, no address is fetched twice."""
        self.frontier = Frontier()
        self._taken: set[str] = set()
        self._offered = 0

    def resume(self) -> None:
        leads = (lead for lead in self._memory.leads(self.is_urgent) if lead.key not in self.frontier)
        for _, group in groupby(leads, lambda lead: lead.parent):
            self._queue(list(group))

    def offer(self, leads: Iterable[Lead], tolerance: int | None = None) -> list[Lead]:
        """Queues those that there is cause to fetch, and returns them."""
        taken = []
        with self._memory.database.transaction():
            for lead in map(self._vouched_for, leads):
                if lead.key in self._taken or not self.frontier.would_take(lead):
                    continue
                page = self._memory.page(lead.key)
                if not self._is_due(lead, page) or self._memory.is_postponed(lead.key):
                    continue
                if self._offered >= _MAX_LEADS and lead.origin not in ("feed", "front"):
                    continue
                self._offered += 1
                taken.append(replace(lead, visited_at=page.seen_at) if page and page.visits else lead)
                self._memory.save_lead(taken[-1], self.is_urgent)
        self._queue(taken, tolerance)
        return taken

    def pop(self) -> Lead | None:
        while True:
            lead = self.frontier.pop()
            self.pass_over(self.frontier.take_passed_over())
            if lead is None:
                return None
            self._taken.add(lead.key)
            # Another process may have fetched it meanwhile, or the portal's entry may have changed.
            page = self._memory.page(lead.key)
            is_wanted = self._session.scope.contains(lead.url) and self._is_due(lead, page)
            if is_wanted and not self._gives_way(lead):
                return lead
            self._memory.drop_lead(lead.key)
            if page is None:
                unlist(self._memory, lead.key)

    def report(self, lead: Lead, visit: Visit) -> None:
        if lead.origin == "bulk" and visit.reason not in ("not_found", "soft_404"):
            note_listed(self._memory, [lead])
        if visit.result == "failed":
            self._postpone(replace(lead, failure=visit.reason))
        elif self._session.is_saving:
            pass  # nothing is sampled
        elif visit.result == "known" and lead.origin == "article":
            self.frontier.report(False)  # the article's own copy
        elif visit.is_story or lead.origin in ("bulk", "sitemap"):
            self.frontier.report(visit.is_recent)
        if not lead.is_likely and visit.is_story:
            self._promote(clues.shape(lead.url))

    def pass_over(self, leads: list[Lead], reason: str | None = None) -> None:
        """Remembers leads as too old to fetch: for a reason, or else by their neighbours."""
        if not leads:
            return
        with self._memory.database.transaction():
            for lead in leads:
                self._memory.drop_lead(lead.key)
                # Links inside articles are in no order, so their neighbours prove nothing.
                if lead.origin != "article" and self._memory.page(lead.key) is None:
                    page = PageRecord(key=lead.key, kind="skipped", seen_at=self._memory.now(), visits=0)
                    self._memory.save_page(replace(page, reason=reason or lead.origin))

    def _promote(self, shape: str) -> None:
        """Links queued before their shape was known to be an article's would be left as barren listings."""
        is_likely = self._session.habits.is_likely_article
        self.offer(
            replace(lead, is_likely=True)
            for lead in self.frontier.unlikely()
            if clues.shape(lead.url) == shape
            and self._session.scope.includes(lead.url)
            and is_likely(shape, clues.article_odds(lead.url, lead.anchor), lead.anchor)
        )

    def _vouched_for(self, lead: Lead) -> Lead:
        """A long shot is only sampled, so it lends its likelihood to a listing's link, and yields to it."""
        queued = self.frontier.get(lead.key)
        if queued is None or queued.is_likely == lead.is_likely:
            return lead
        likely, unlikely = (lead, queued) if lead.is_likely else (queued, lead)
        is_listed = unlikely.origin in ("front", "listing") and unlikely.page == 1
        return (
            replace(unlikely, is_likely=True) if is_listed and likely.origin in ("bulk", "article") else lead
        )

    def _gives_way(self, lead: Lead) -> bool:
        """A lead queued before one of its parameters was known to be noise gives way to the plain address."""
        url = self._session.habits.without_noise(lead.url)
        if url == lead.url:
            return False
        plain = replace(lead, url=url, key=url_key(url))
        if self._session.is_front(plain.key):
            return True
        if lead.is_likely:  # an unread article keeps its place in its list
            return plain.key in self._taken or not self._is_due(plain, self._memory.page(plain.key))
        self.offer([plain])
        return True

    def _postpone(self, lead: Lead) -> None:
        if lead.attempts >= len(_RETRY_PAUSES):
            self._memory.drop_lead(lead.key)
            if self._memory.page(lead.key) is None:  # it starts anew if it is listed again
                now = self._memory.now()
                page = PageRecord(key=lead.key, kind="other", seen_at=now, visits=0, retry_at=now)
                self._memory.save_page(replace(page, reason=lead.failure, likely=lead.is_likely))
            return
        not_before = self._memory.now() + _RETRY_PAUSES[lead.attempts].total_seconds()
        self._memory.save_lead(replace(lead, attempts=lead.attempts + 1), self.is_urgent, not_before)

    def _outweighs(self, lead: Lead, skipped_in: str | None) -> bool:
        if lead.origin == "listing":
            return skipped_in == "bulk" and self._memory.portal().swept_at is None
        return lead.origin in ("feed", "front", "sitemap") and lead.origin != skipped_in

    def _queue(self, leads: list[Lead], tolerance: int | None = None) -> None:
        if leads and leads[0].origin == "bulk" and self._memory.portal().front_reason:
            tolerance = _SOLE_SITEMAP_TOLERANCE
        self.frontier.add(leads, tolerance)

    def _is_due(self, lead: Lead, page: PageRecord | None) -> bool:
        if self.is_urgent and not lead.is_likely:
            return False
        if page is None:
            return True
        if page.kind == "skipped":
            return self._outweighs(lead, skipped_in=page.reason)
        return (
            page.retry_at is not None
            and page.retry_at <= self._memory.now()
            and (page.likely or not self.is_urgent)
        )
