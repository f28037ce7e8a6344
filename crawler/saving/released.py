"""Released names that Atalaia itself no longer calls. Build nothing on them."""

from __future__ import annotations

import heapq
from collections.abc import AsyncGenerator, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from crawler import clues
from crawler.extract.records import Extraction, Link
from crawler.saving.keeper import Keeper, Tools
from crawler.scope import Terms
from crawler.state import records
from crawler.sweep.portal_sweep import Page, PortalSweep, Tally
from ir.urls import url_key


@dataclass(frozen=True)
class Lead:
    url: str
    depth: int = 0
    anchor: str = ""
    feed_date: datetime | None = None


@dataclass(frozen=True, kw_only=True)
class Reading:
    page_id: str | None = None
    is_new: bool = False
    cause: str | None = None
    detail: str | None = None
    is_transient: bool = False
    page: Extraction | None = None
    links: Sequence[Link] = ()


class PageReader:
    def __init__(self, tools: Tools, terms: Terms, is_selective: bool) -> None:
        self._keeper = Keeper(tools, terms, tools.listed.portal_of(terms.front), is_selective)

    def learn_menu(self, links: Iterable[str]) -> None:
        self._keeper.learn_menu(map(Link, links))

    async def read(self, lead: Lead) -> Reading:
        date = lead.feed_date.timestamp() if lead.feed_date else None
        asked = records.Lead(url=lead.url, key=url_key(lead.url), origin="front", parent="", feed_date=date)
        visit = await self._keeper.visit(asked)
        cause, detail = self._keeper.cause_of(visit)
        return Reading(
            page_id=visit.saved_as,
            is_new=visit.result == "new",
            cause=cause,
            detail=detail,
            is_transient=visit.result == "failed",
            page=visit.extraction,
            links=self._keeper.onward(visit),
        )


class Frontier:
    def __init__(self) -> None:
        self._seen: set[str] = set()
        self._waiting: list[tuple[int, int, int, Lead]] = []
        self._pushed = 0

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def is_new(self, url: str) -> bool:
        is_new = url_key(url) not in self._seen
        self._seen.add(url_key(url))
        return is_new

    def push(self, lead: Lead) -> None:
        is_likely = lead.feed_date is not None or clues.article_odds(lead.url, lead.anchor) >= 0.5
        rank = 0 if is_likely else 2 if clues.is_archive(lead.url) else 1
        self._pushed += 1
        heapq.heappush(self._waiting, (rank, lead.depth, self._pushed, lead))

    def pop(self) -> Lead:
        return heapq.heappop(self._waiting)[-1]


async def listed_pages(
    tools: Tools, terms: Terms, feeds: Sequence[str], since: datetime | None
) -> AsyncGenerator[list[Lead], None]:
    portal = replace(tools.listed.portal_of(terms.front), feeds=tuple(feeds))
    age = datetime.now(UTC) - (since or datetime.fromtimestamp(0, UTC))
    keeper = Keeper(replace(tools, crawl=replace(tools.crawl, max_age=abs(age))), terms, portal, True)
    survey = PortalSweep(keeper.session, Tally(portal.name), Page.follow_and_count).survey
    await survey.run()
    for poll in survey.polls.values():
        if poll.source.kind in ("feed", "sitemap") and not poll.error:
            yield [
                Lead(
                    lead.url,
                    1,
                    lead.anchor,
                    datetime.fromtimestamp(at, UTC) if (at := lead.feed_date) else None,
                )
                for lead in poll.leads
                if since is None or lead.origin != "bulk"
            ]
