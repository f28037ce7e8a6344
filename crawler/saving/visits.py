"""Serves one request: a single page, or a visit to a whole site."""

from __future__ import annotations

import asyncio
import sys
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Literal, NamedTuple

from crawler.extract.records import Extraction, Link
from crawler.intake.visitor import Visit
from crawler.saving.keeper import Keeper, Tools
from crawler.saving.ledger import Ledger, WithdrawnError
from crawler.saving.options import SavingOptions
from crawler.scope import Terms
from crawler.state.records import Lead
from crawler.sweep.portal_sweep import Page, PortalSweep, Tally
from ir.saved import SaveRequest, address_id
from ir.urls import article_id, url_key

# A watched site is checked for news near its front page, and left once that stops turning any up.
_CHECK_DEPTH = 2
_CHECK_PATIENCE = 50
# A source may list a page some time after its date.
_DATE_SLACK = timedelta(days=1)
_ANY_AGE = timedelta(days=100 * 365)
_BARRIERS = ("blocked", "needs_javascript", "paywall")
_CAPS = ("page_cap", "time_cap")
_STOPS: dict[str | None, str] = {
    "time limit": "time_cap",
    "page_cap": "page_cap",
    "request_full": "request_full",
}


class Ending(NamedTuple):
    status: Literal["done", "failed"]
    cause: str | None = None
    detail: str | None = None


async def save_page(tools: Tools, terms: Terms, request: SaveRequest, ledger: Ledger) -> Ending:
    stored = (await asyncio.to_thread(tools.pages.find, [request.url])).get(request.url)
    if stored and stored.is_forgotten:
        return Ending("failed", "forgotten")
    if stored and stored.is_article:
        await ledger.add([stored.id])
        return Ending("done", "collected")
    keeper = Keeper(tools, terms, tools.listed.portal_of(request.url), is_selective=False)
    visit = await _entered(await keeper.visit(_asked_for(request)), ledger)
    return Ending("done" if visit.saved_as else "failed", *keeper.cause_of(visit))


class SiteVisit(Keeper):
    """A sweep of the site, on the request's terms, that fetches only what its collection lacks."""

    def __init__(
        self, tools: Tools, terms: Terms, request: SaveRequest, ledger: Ledger, options: SavingOptions
    ) -> None:
        # Set when the site has been saved before, and is only being checked for what is new.
        self._since = request.date_finished if request.page_ids else None
        now = datetime.fromtimestamp(tools.clock(), UTC)
        crawl = replace(
            tools.crawl,
            max_age=abs(now - self._since) + _DATE_SLACK if self._since else _ANY_AGE,
            max_time=options.max_site_time,
            max_depth=sys.maxsize,
            max_pages=sys.maxsize,  # it counts requests, and the allowance counts pages
        )
        portal = tools.listed.portal_of(request.url)
        super().__init__(replace(tools, crawl=crawl), terms, portal, is_selective=True)
        self._request, self._ledger, self._tally = request, ledger, Tally(portal.name)
        self._allowance, self._fruitless = max(1, options.max_site_pages - 1), 0  # one is for the front page
        self._start: Visit | None = None
        self._missed: set[str] = set()
        self._has_read = False
        self._brought_before = set(map(address_id, request.page_ids))

    async def run(self) -> Ending:
        if not self.session.is_front((start := _asked_for(self._request)).key):
            self._memory.save_lead(start, urgent=False)
        sweep = PortalSweep(self.session, self._tally, Page.follow_and_count, visitor=self)
        await sweep.run()
        portal, stopped_by = self._memory.portal(), self._tally.stopped_by
        if stopped_by == "failures":
            return Ending("failed", portal.cause, portal.detail)
        seeds = [self._start] if self._start else []
        if front := sweep.survey.polls.get(self._memory.key):
            seeds.append(Visit("other", front.page.reason if front.page else None, error=front.error))
        if seeds and all(seed.error for seed in seeds) and not self._has_read:
            return Ending("failed", *self.cause_of(seeds[0]))
        if not self._ledger.page_ids:
            return Ending("failed", next((s.reason for s in seeds if s.reason in _BARRIERS), "no_pages"))
        # After a check, the older pages that a cap left out are still to be fetched.
        earlier_cap = self._request.cause if self._since and self._request.cause in _CAPS else None
        return Ending("done", _STOPS.get(stopped_by) or ("incomplete" if self._missed else earlier_cap))

    async def visit(self, lead: Lead) -> Visit:
        """What is already stored joins the request unfetched, and its stored links are followed in turn."""
        if self._since and (lead.origin == "bulk" or lead.depth + lead.page - 1 > _CHECK_DEPTH):
            return Visit("other")
        stored = (await asyncio.to_thread(self._tools.pages.find, [lead.url])).get(lead.url)
        if stored and stored.is_forgotten:
            return Visit("other", "forgotten")
        # A page that the request lists, and that is not stored, was removed by the analyst.
        is_listed = (
            stored.id in self._ledger.page_ids if stored else article_id(lead.url) in self._brought_before
        )
        if not is_listed and (stop := self._why_stop()):
            self._tally.stopped_by = stop
            return Visit("other")
        if stored:
            page = Extraction(is_article=True, links=tuple(map(Link, stored.links)))
            visit = Visit("known", extraction=page, saved_as=stored.id)
            if stored.is_dated:
                self.learn_menu(page.links)
        else:
            visit = Visit("other") if is_listed else await super().visit(lead)
        self._start = self._start if lead.depth or lead.page > 1 else visit
        self._has_read |= visit.extraction is not None
        (self._missed.add if visit.result == "failed" else self._missed.discard)(lead.key)
        if not is_listed:
            self._allowance -= visit.reason != "robots"  # that costs the site nothing
            is_fruit = visit.saved_as and visit.saved_as not in self._ledger.page_ids
            self._fruitless = 0 if is_fruit else self._fruitless + 1
            await _entered(visit, self._ledger)
        return visit

    def _why_stop(self) -> str | None:
        if self._since and self._fruitless >= _CHECK_PATIENCE:
            return "nothing new"
        return "request_full" if self._ledger.is_full else "page_cap" if self._allowance <= 0 else None


def _asked_for(request: SaveRequest) -> Lead:
    return Lead(url=request.url, key=url_key(request.url), origin="front", parent="", depth=0, is_news=True)


async def _entered(visit: Visit, ledger: Ledger) -> Visit:
    try:
        await ledger.add([visit.saved_as] if visit.saved_as else [])
    except WithdrawnError:
        if visit.saved_as and visit.result == "new":
            await ledger.discard(visit.saved_as)
        raise
    return visit
