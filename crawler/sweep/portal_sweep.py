"""One portal's part of a sweep."""

from __future__ import annotations

import asyncio
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from crawler import clues
from crawler.discovery.agenda import Agenda
from crawler.discovery.links import leads_from
from crawler.discovery.sources import Poll, SourcePoller
from crawler.discovery.survey import Survey
from crawler.extract.page_kinds import is_about_the_site
from crawler.fetch.errors import FetchError
from crawler.intake.identity import is_titled
from crawler.intake.visitor import Visit, Visitor
from crawler.session import PortalSession
from crawler.site import key_of
from crawler.state.records import ArticleRecord, Lead, SourceRecord
from crawler.state.upkeep import filled_index
from crawler.sweep.trails import Trails

# While a portal shows nothing new, known pages are read again only until the sweep has made this many
# requests to it. The longest unread go first, so all have their turn over a few sweeps.
_IDLE_REQUESTS = 13
_FAILURES_TO_DOUBT, _DOUBTS_TO_LEAVE = 5, 3
# By what each has cost: a long wait, or nearly nothing.
_FAILURE_WEIGHTS = {"timeout": 2.5, "rate_limited": 5, "blocked": 0.25}
_MAX_SECTIONS = 30
_MAX_INCOMPLETE = 10  # stories tried again in one sweep, for a later page that they lack


@dataclass
class Tally:
    portal: str
    results: Counter[str] = field(default_factory=Counter)
    reasons: Counter[str] = field(default_factory=Counter)  # why likely articles were not stored
    requests: int = 0
    stopped_by: str | None = None
    is_done: bool = False


@dataclass(frozen=True)
class Page:
    """A visited page, as the spider's `parse` gets it."""

    sweep: PortalSweep
    lead: Lead
    visit: Visit

    def follow_and_count(self) -> None:
        """What `parse` comes to, for a sweep that runs without the spider."""
        self.sweep.follow_links(self)
        self.sweep.count(self)


class PortalSweep:
    def __init__(
        self,
        session: PortalSession,
        tally: Tally,
        parse: Callable[[Page], None],
        visitor: Visitor | None = None,
    ) -> None:
        self.session, self.tally, self._parse = session, tally, parse
        self._memory, self._options = session.memory, session.tools.crawl
        self._visitor = visitor or Visitor(session)
        self._agenda = Agenda(session, urgent=False)
        self._poller = SourcePoller(session, self._visitor.reader, self._agenda)
        self.survey = Survey(session, self._poller)
        self._swept_at = self._memory.portal().swept_at
        self._trails = Trails(self._memory, self._options.patience, self._swept_at or 0)
        self._failures, self._doubts = 0.0, 0
        self._started = self._memory.now()

    async def run(self) -> None:
        index = filled_index(self._memory.database)
        try:
            async with asyncio.timeout(self._options.max_time.total_seconds()):
                is_reachable = await self._sweep()
        except TimeoutError:
            is_reachable, self.tally.stopped_by = True, "time limit"
        finally:
            self.tally.requests = self.session.requests
        if not is_reachable or index not in (None, filled_index(self._memory.database)):
            return  # after a wipe, what was fetched before it is to be fetched again
        if not self.tally.stopped_by:
            self._memory.update_portal(filled=True, swept_at=self._memory.now())
        elif self._started - self._memory.portal().first_seen > self._options.max_time.total_seconds():
            # Or a portal too large to finish would never raise an alert.
            self._memory.update_portal(filled=True)

    def follow_links(self, page: Page) -> list[Lead]:
        """The link policy: queues the page's links that are worth following, and returns them."""
        lead, visit = page.lead, page.visit
        if visit.result == "old" or visit.extraction is None:
            return []
        if visit.is_recent or self._is_undated_story(lead, visit):
            # A chain of dated articles ends with the week, so it need not count as depth.
            base = replace(lead, depth=min(lead.depth, 1)) if visit.extraction.date_publish else lead
            return self._agenda.offer(
                self._within_depth(leads_from(self.session, visit.links, base, "article"))
            )
        leads = self._within_depth(leads_from(self.session, visit.links, lead, "listing"))
        if visit.reply and self._is_section(lead, visit, leads):
            source = SourceRecord(key=lead.key, url=lead.url, kind="listing")
            queued = self._poller.take(source, visit.reply, leads).queued
        else:
            queued = self._agenda.offer(leads, self._trails.tolerance(lead))
        self._trails.add(lead, leads, queued)
        return queued

    def count(self, page: Page) -> None:
        lead, visit = page.lead, page.visit
        self.tally.results[visit.result] += 1
        if visit.reason and lead.is_likely and visit.reason not in ("listing", "institutional"):
            self.tally.reasons[visit.reason] += 1
        self._agenda.report(lead, visit)
        is_new = visit.result == "new" or (visit.is_bodiless and not lead.visited_at)
        if is_new or (not lead.is_likely and visit.is_story):
            self._trails.note_article(lead, is_new)

    async def _sweep(self) -> bool:
        self._agenda.resume()
        before = self._memory.portal()
        front = await self.survey.run()
        if all(poll.error for poll in self.survey.polls.values()) and not self.session.is_saving:
            return False
        await self._visitor.impostors.review(before)
        self._start_from(front)
        await self._empty_frontier()
        self._agenda.resume()  # what failed gets its second chance
        await self._empty_frontier()
        since = self.session.cutoff.timestamp()
        for short in self._memory.incomplete_articles(since, self._started, _MAX_INCOMPLETE):
            if self._may_go_on():
                await self._revisit(short)
        while self._may_go_on() and (record := self._memory.next_revisit(self._memory.now())):
            has_cause = record.hints or record.reader != self.session.reader
            if self._is_idle() and not has_cause:
                break
            await self._revisit(record)
        return True

    async def _revisit(self, record: ArticleRecord) -> None:
        visit = await self._visitor.revisit(record)
        await self._note(visit.error)
        self.tally.results[visit.result] += 1

    async def _empty_frontier(self) -> None:
        while self._may_go_on() and (lead := self._agenda.pop()):
            if self._is_worth_fetching(lead):
                await self._fetch(lead)
            else:
                self._memory.drop_lead(lead.key)

    def _start_from(self, front: Poll) -> None:
        home = Lead(url=front.source.url, key=front.source.key, origin="front", parent="", depth=0)
        self._trails.add(home, front.leads, front.queued)
        sections = [source.url for source in self._memory.sources() if source.kind == "listing"]
        self._agenda.offer(
            Lead(url=url, key=key_of(url), origin="front", parent=home.key, is_likely=False)
            for url in (*sections, *self.survey.pages)
        )

    def _may_go_on(self) -> bool:
        self.tally.requests = self.session.requests
        if self.session.requests >= self._options.max_pages:
            self.tally.stopped_by = "page limit"
        return self.tally.stopped_by is None

    def _is_idle(self) -> bool:
        if self._swept_at is None or self.session.requests < _IDLE_REQUESTS:
            return False
        return not self._memory.has_article_since(self._swept_at)

    def _is_worth_fetching(self, lead: Lead) -> bool:
        if lead.attempts or self.session.is_saving:
            return True
        if lead.is_likely and self._is_still_likely(lead):
            return not (lead.visited_at and self._is_idle())
        if (lead.visited_at or lead.depth > 1 or lead.page > 1) and self._is_idle():
            return False
        if is_about_the_site(lead.url, lead.anchor) and self._memory.last_article_at():
            return False
        return self._trails.is_worth_reading(lead)

    def _is_still_likely(self, lead: Lead) -> bool:
        """Its shape of address may have proved barren since it was queued."""
        if lead.origin not in ("front", "listing", "article"):
            return True
        odds = clues.article_odds(lead.url, lead.anchor)
        return self.session.habits.is_likely_article(clues.shape(lead.url), odds, lead.anchor)

    async def _fetch(self, lead: Lead) -> None:
        source = self._memory.source(lead.key)
        if source and source.kind == "listing":
            await self._poll_section(source, lead)
            return
        visit = await self._visitor.visit(replace(lead, url=self.session.at_home(lead.url)))
        self._parse(Page(self, lead, visit))
        if lead.depth <= 1 and not lead.is_likely and visit.reason == "not_html":
            await self.survey.try_as_feed(lead.url, visit.error.detail if visit.error else "")
        await self._note(visit.error)

    async def _poll_section(self, source: SourceRecord, lead: Lead) -> None:
        poll = await self._poller.poll(source, lead)
        self._trails.add(lead, poll.leads, poll.queued)
        self._memory.drop_lead(lead.key)
        if page := self._memory.page(lead.key):
            self._memory.save_page(replace(page, seen_at=self._memory.now()))
        if poll.error and not poll.error.is_transient:
            self._memory.drop_source(source.key)
        await self._note(poll.error)

    async def _note(self, error: FetchError | None) -> None:
        """A portal that fails time after time is left until the next sweep."""
        if error is None:
            self._failures = 0.0
        elif error.is_transient or error.cause == "blocked":
            self._failures += _FAILURE_WEIGHTS.get(error.cause, 1)
        if error and self._failures >= _FAILURES_TO_DOUBT:
            # A few broken links in a row are not a broken portal.
            self._failures, self._doubts = 0.0, self._doubts + 1
            if self._doubts >= _DOUBTS_TO_LEAVE:
                self.session.note_failure(error)
            if self._doubts >= _DOUBTS_TO_LEAVE or (await self.survey.poll_front()).error:
                self.tally.stopped_by = "failures"

    def _is_undated_story(self, lead: Lead, visit: Visit) -> bool:
        """Taken for a listing, its related links would lead all over the archive before the next page."""
        if visit.extraction is None or not lead.is_likely or self.session.is_saving:
            return False
        is_announced = is_titled(visit.extraction, lead.anchor) and self.session.habits.is_of_articles(
            lead.url
        )
        return visit.reason == "no_body" or is_announced

    def _within_depth(self, leads: list[Lead]) -> list[Lead]:
        return [lead for lead in leads if lead.depth <= self._options.max_depth]

    def _is_section(self, lead: Lead, visit: Visit, leads: list[Lead]) -> bool:
        """A page worth reading at every sweep, and perhaps worth watching."""
        return (
            lead.depth <= 1
            and lead.page == 1
            and not (lead.is_likely and (visit.reason != "listing" or clues.is_headline(lead.anchor)))
            and visit.reason not in ("institutional", "soft_404")
            and not clues.is_archive(lead.url)
            and any(found.is_likely for found in leads)
            and sum(source.kind == "listing" for source in self._memory.sources()) < _MAX_SECTIONS
        )
