"""The sweep's visitor with another destination: pages of any age and kind go to the saved index."""

from __future__ import annotations

import asyncio
import time
from dataclasses import dataclass, field, replace

from elasticsearch import BadRequestError

from crawler import clues
from crawler.extract.records import Extraction, Link
from crawler.fetch.errors import FetchError
from crawler.fetch.fetcher import Fetcher
from crawler.intake.conversions import article_of
from crawler.intake.visitor import Visit, Visitor
from crawler.options import CrawlOptions, WatchOptions
from crawler.portal import Portal
from crawler.saving.store import SavedPages
from crawler.scope import PortalList, Terms
from crawler.session import PortalSession
from crawler.session import Tools as SessionTools
from crawler.site import Reply
from crawler.state.database import Database
from crawler.state.records import Clock, Lead
from crawler.workers.extractor import Extractor
from ir.article import Article

# A page that is not news is kept in a site's visit only if it says more than a contact page does.
_SUBSTANTIAL_CHARS = 600
_KEPT_REASONS = (None, "institutional", "no_body")
_CAUSES = {"binary": "not_html", "redirect": "redirect_loop", "too_deep": "too_large"} | dict.fromkeys(
    ("empty", "no_body", "institutional"), "no_text"
)


@dataclass(frozen=True)
class Tools:
    fetcher: Fetcher
    extractor: Extractor
    pages: SavedPages
    listed: PortalList
    crawl: CrawlOptions = field(default_factory=CrawlOptions)
    clock: Clock = time.time


class Keeper(Visitor):
    """Its crawl state is its own, in memory: a request leaves no trace in a listed portal's."""

    def __init__(self, tools: Tools, terms: Terms, portal: Portal, is_selective: bool) -> None:
        """A selective one passes over what only someone who asked for that very page would want."""
        self._tools, self._terms, self._is_selective = tools, terms, is_selective
        means = SessionTools(
            Database(None), tools.fetcher, tools.extractor, tools.crawl, WatchOptions(), tools.clock
        )
        self.session = PortalSession(portal, means, terms=terms)
        super().__init__(self.session)

    async def judge(self, lead: Lead, reply: Reply, extraction: Extraction) -> Visit:
        portal = self._tools.listed.portal_of(reply.url)
        if portal.name != self.session.portal.name:  # a short link has led to another site
            terms = replace(self._terms, scope=self._tools.listed.scope_of(portal))
            there = Keeper(self._tools, terms, portal, self._is_selective)
            try:
                extraction = await there.reader.extract(lead, reply)
            except FetchError as error:  # of the story's next page
                return Visit("failed", error.cause, error=error)
            return await there.judge(lead, reply, extraction)
        visit = await super().judge(lead, reply, extraction)
        for parcel in self.session.outbox.pending(100):
            self.session.outbox.done(parcel)  # no indexer serves this one
        if not (record := self._memory.article_at(lead.key)):
            return visit
        article = article_of(portal, extraction, record.url, reply.fetched_at, backfill=True)
        try:
            return await asyncio.to_thread(self._keep, article, [lead.url, reply.url], visit)
        except BadRequestError as error:
            return replace(visit, result="other", reason="not_stored", detail=str(error)[:300])

    def why_not_wanted(self, lead: Lead, reply: Reply, extraction: Extraction) -> str | None:
        """A listing is never kept: once stored it would not be fetched again, and so would hide its news."""
        if extraction.reason not in _KEPT_REASONS or not (extraction.title and extraction.maintext):
            return extraction.reason or "empty"
        if not self._is_selective:
            return None
        if not extraction.is_article and len(extraction.maintext) < _SUBSTANTIAL_CHARS:
            return extraction.reason
        lead = replace(lead, is_likely=lead.is_likely and extraction.is_article)
        return super().why_not_wanted(lead, reply, replace(extraction, is_article=True))

    def cause_of(self, visit: Visit) -> tuple[str | None, str | None]:
        """Why a visit kept nothing, as the desk names it, and the detail."""
        if (error := visit.error) is None:
            return _CAUSES.get(visit.reason or "", visit.reason), visit.detail
        is_barred = error.cause == "moved" and self._tools.listed.excludes(error.detail)
        return "excluded" if is_barred else error.cause, error.detail or None

    def onward(self, visit: Visit) -> list[Link]:
        """The page's links that stay on the site."""
        found = {self.session.scope.locate(link.url, self.session.home): link for link in visit.links}
        return [link._replace(url=url) for url, link in found.items() if url and not clues.is_unwanted(url)]

    def _keep(self, article: Article, reached_by: list[str], visit: Visit) -> Visit:
        pages = self._tools.pages
        known = pages.find([article.url, *reached_by])
        if any(stored.is_forgotten for stored in known.values()):
            return replace(visit, result="other", reason="forgotten")
        stored, remark = next(iter(known.values()), None), None
        if stored and pages.request and pages.request.scope == "page":
            is_same = stored.is_article or pages.says_the_same(stored.id, article)
            remark = "collected" if stored.is_article else "unchanged" if is_same else "changed"
        if stored and remark != "changed":
            for url in set(reached_by).difference(known):
                pages.add_alias(stored.id, url)
            return replace(visit, result="known", reason=remark, saved_as=stored.id)
        page_id = pages.add(article, reached_by, [link.url for link in self.onward(visit)])
        return replace(visit, result="new", reason=remark, saved_as=page_id)
