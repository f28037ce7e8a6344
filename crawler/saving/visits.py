"""Serves one request: a single page, or a visit to a whole site."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from contextlib import aclosing
from datetime import timedelta
from typing import Literal, NamedTuple

from crawler.saving.frontier import Frontier
from crawler.saving.ledger import Ledger, WithdrawnError
from crawler.saving.options import SavingOptions
from crawler.saving.reading import Lead, PageReader, Reading, Tools
from crawler.saving.sources import listed_pages
from crawler.saving.terms import Terms
from ir.saved import MAX_REQUEST_PAGES, SaveRequest
from ir.urls import article_id

# A watched site is checked for news near its front page, and left once that stops turning any up.
_CHECK_DEPTH = 2
_CHECK_PATIENCE = 50
# A source may give only the day, and in another time zone.
_DATE_SLACK = timedelta(days=2)
_FAILURES_IN_A_ROW = 5
_BARRIERS = ("blocked", "needs_javascript", "paywall")
_CAPS = ("page_cap", "time_cap")


class Ending(NamedTuple):
    status: Literal["done", "failed"]
    cause: str | None = None
    detail: str | None = None


async def save_page(tools: Tools, terms: Terms, request: SaveRequest, ledger: Ledger) -> Ending:
    stored = (await asyncio.to_thread(tools.pages.find, [request.url])).get(request.url)
    if stored and stored.is_forgotten:
        return Ending("failed", "forgotten")
    if stored:
        await ledger.add([stored.id])
        return Ending("done")
    reading = await _read(PageReader(tools, terms, is_selective=False), Lead(request.url), ledger)
    return Ending("done" if reading.page_id else "failed", reading.cause, reading.detail)


async def _read(reader: PageReader, lead: Lead, ledger: Ledger) -> Reading:
    reading = await reader.read(lead)
    try:
        await ledger.add([reading.page_id] if reading.page_id else [])
    except WithdrawnError:
        if reading.page_id and reading.is_new:
            await ledger.discard(reading.page_id)
        raise
    return reading


class SiteVisit:
    def __init__(
        self, tools: Tools, terms: Terms, request: SaveRequest, ledger: Ledger, options: SavingOptions
    ) -> None:
        self._tools, self._terms, self._request, self._ledger = tools, terms, request, ledger
        self._reader, self._frontier = PageReader(tools, terms, is_selective=True), Frontier()
        self._options, self._allowance = options, options.max_site_pages
        # Set when the site has been saved before, and is only being checked for what is new.
        self._since = (
            request.date_finished - _DATE_SLACK if request.date_finished and request.page_ids else None
        )
        self._was_capped = self._missed_some = False
        self._why_empty = "no_pages"

    async def run(self) -> Ending:
        try:
            async with asyncio.timeout(self._options.max_site_time.total_seconds()):
                ending = await self._start() or await self._explore()
        except TimeoutError:
            ending = Ending("done", "time_cap")
        if ending.status == "done" and not self._ledger.page_ids:
            return Ending("failed", self._why_empty)
        if ending == Ending("done") and self._since and self._request.cause in _CAPS:
            return Ending("done", self._request.cause)  # the older pages are still to be fetched
        return ending

    async def _start(self) -> Ending | None:
        """Reads the given page, the front page and the sources. An ending means that the site is closed."""
        seeds = [url for url in (self._request.url, self._terms.front) if self._frontier.is_new(url)]
        # The front page changes, so it is fetched even if someone has saved it.
        stored = await asyncio.to_thread(self._tools.pages.find, seeds[:-1])
        await self._take([Lead(url) for url in stored])
        readings = [
            await self._fetch(Lead(url)) for url in seeds if url not in stored and self._allowance > 0
        ]
        pages = [reading.page for reading in readings if reading.page]
        if readings and not (pages or stored):
            return Ending("failed", readings[0].cause, readings[0].detail)
        self._why_empty = next((r.cause for r in readings if r.cause in _BARRIERS), "no_pages")
        feeds = list(dict.fromkeys(feed for page in pages for feed in page.feeds))
        async with aclosing(listed_pages(self._tools, self._terms, feeds, self._since)) as sources:
            async for leads in sources:
                await self._offer(leads)
        return None

    async def _explore(self) -> Ending:
        fruitless = failures = 0
        while self._frontier and not (self._since and fruitless >= _CHECK_PATIENCE):
            if self._ledger.is_full:
                return Ending("done", "request_full")
            if self._allowance <= 0:
                return Ending("done", "page_cap")
            had = len(self._ledger.page_ids)
            reading = await self._fetch(self._frontier.pop())
            fruitless = 0 if len(self._ledger.page_ids) > had else fruitless + 1
            failures = failures + 1 if reading.is_transient else 0
            if failures >= _FAILURES_IN_A_ROW:
                return Ending("failed", reading.cause, reading.detail)
        return Ending("done", "page_cap" if self._was_capped else "incomplete" if self._missed_some else None)

    async def _fetch(self, lead: Lead) -> Reading:
        reading = await _read(self._reader, lead, self._ledger)
        self._allowance -= reading.cause not in ("robots", "excluded")  # those cost the site nothing
        self._missed_some |= reading.is_transient
        await self._offer([Lead(link.url, lead.depth + 1, link.text) for link in reading.links])
        return reading

    async def _offer(self, leads: Sequence[Lead]) -> None:
        await self._take(self._unseen(leads))

    def _unseen(self, leads: Sequence[Lead]) -> list[Lead]:
        near = (lead for lead in leads if not self._since or lead.depth <= _CHECK_DEPTH)
        return [
            lead for lead in near if self._frontier.is_new(lead.url) and self._terms.site.allows(lead.url)
        ]

    async def _take(self, leads: Sequence[Lead]) -> None:
        """What is already stored joins the request unfetched, and its stored links are followed in turn."""
        while leads:
            known = await asyncio.to_thread(self._tools.pages.find, [lead.url for lead in leads])
            joining: dict[str, None] = {}
            onward: list[Lead] = []
            for lead in leads:
                stored = known.get(lead.url)
                if stored is None:
                    # The request may list a page that the analyst has since removed.
                    if article_id(lead.url) not in self._ledger.page_ids:
                        self._frontier.push(lead)
                elif not stored.is_forgotten:
                    if stored.is_dated:
                        self._reader.learn_menu(stored.links)
                    joining |= {} if stored.id in self._ledger.page_ids else {stored.id: None}
                    onward += self._unseen([Lead(url, lead.depth + 1) for url in stored.links])
            room = max(0, min(self._allowance, MAX_REQUEST_PAGES - len(self._ledger.page_ids)))
            self._was_capped |= len(joining) > room
            if taken := list(joining)[:room]:
                self._allowance -= len(taken)
                await self._ledger.add(taken)
            leads = onward
