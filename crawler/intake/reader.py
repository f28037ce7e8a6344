"""Fetches and extracts a portal's pages, learning its template on the way."""

from __future__ import annotations

import zlib
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

from crawler.extract.records import Extraction
from crawler.extract.template import MIN_PAGES, learn_template
from crawler.fetch.errors import FetchError
from crawler.intake.conversions import page_context
from crawler.intake.scripts import Scripts
from crawler.intake.store import ArticlePage, store
from crawler.session import PortalSession
from crawler.site import Reply, Validators, key_of
from crawler.state.records import ArticleRecord, Lead
from crawler.workers.pool import WorkError
from ir.urls import is_web_url

_MAX_FURTHER_PAGES = 20
_NOT_SHOWN = ("soft_404", "empty", "truncated", "blocked", "paywall", "needs_javascript")
_TEMPLATE_PAGES = 40
# Until it has been learned from this many articles, they are kept to be read again with it.
_SETTLED_PAGES = 2 * MIN_PAGES
_RELEARN_EVERY = 16


class PageReader:
    def __init__(self, session: PortalSession) -> None:
        self._session = session
        self._early: list[ArticlePage] = []
        self._scripts = Scripts(session)
        self._learn()

    async def read(self, lead: Lead, validators: Validators | None = None) -> tuple[Reply, Extraction | None]:
        """The extraction is None when the page is unchanged. Raises FetchError or WorkError."""
        reply = await self._session.get_page(lead.url, validators)
        if reply.is_unchanged:
            return reply, None
        extraction = await self.extract(lead, reply)
        target = extraction.refresh_url
        if extraction.reason == "redirect" and target and is_web_url(target) and target != reply.url:
            reply = await self._session.get_page(target)
            extraction = await self.extract(lead, reply)
        reply, extraction = await self._scripts.complete(lead, reply, extraction, self.extract)
        if extraction.reason == "blocked":
            raise FetchError("blocked", "a page that challenges robots")
        return reply, extraction

    async def extract(self, lead: Lead, reply: Reply) -> Extraction:
        """Fetches a split story's further pages too. One that fails twice is left for a later visit."""
        whole = page = await self._extract_one(lead, reply)
        for count in range(_MAX_FURTHER_PAGES + 1):
            if not whole.is_article or not (url := page.next_page_url):
                break
            if count == _MAX_FURTHER_PAGES:
                return replace(whole, missing_page=url)
            try:
                further = await self._session.get_page(url)
                page = await self._extract_one(lead, further)
                _, page = await self._scripts.complete(lead, further, page, self._extract_one)
            except FetchError as error:
                if error.is_transient and not lead.attempts:
                    raise
                return replace(whole, missing_page=url)
            if page.reason in _NOT_SHOWN:
                return replace(whole, missing_page=url)
            if not (joined := _joined(whole, page, url)):
                break
            whole = joined
        return whole

    async def _extract_one(self, lead: Lead, reply: Reply) -> Extraction:
        portal = self._session.portal
        feed_date = datetime.fromtimestamp(lead.feed_date, portal.timezone) if lead.feed_date else None
        context = page_context(
            portal, reply, self._template, feed_date, lead.feed_title, self._hinted_date(lead)
        )
        return await self._session.tools.extractor.extract(reply.body, context, rescue=lead.is_likely)

    async def learn_from(self, reading: ArticlePage) -> None:
        """Takes a newly stored article. Earlier ones that held template text are corrected."""
        self._unlearned += 1
        if self._pages < _SETTLED_PAGES:
            packed = replace(reading.reply, body=zlib.compress(reading.reply.body, 1))
            self._early.append(
                replace(reading, reply=packed, extraction=replace(reading.extraction, links=()))
            )
        elif self._unlearned < _RELEARN_EVERY:
            return
        self._learn()
        self._early = [await self._correct(early) for early in self._early]
        if self._pages >= _SETTLED_PAGES:
            self._early.clear()

    def fits_template(self, extraction: Extraction) -> bool:
        """Whether the page has any of what the portal's articles have in common, as far as that is known."""
        return not self._template or not self._template.isdisjoint(extraction.block_hashes)

    def drop_early_pages(self) -> None:
        self._early.clear()

    def _hinted_date(self, lead: Lead) -> datetime | None:
        """A time that was once borne out holds on a later visit, when its evidence may be gone."""
        known = self._session.memory.article_at(lead.key)
        if known and known.published and known.precision == "minute":
            return datetime.fromtimestamp(known.published, UTC)
        return self._session.midnights.get(lead.key)

    def _learn(self) -> None:
        pages = self._session.memory.latest_blocks(_TEMPLATE_PAGES)
        self._template, self._pages, self._unlearned = learn_template(pages), len(pages), 0

    async def _correct(self, early: ArticlePage) -> ArticlePage:
        if early.extraction.body_hashes & self._template:
            with suppress(FetchError, WorkError):  # the first reading stands
                reply = replace(early.reply, body=zlib.decompress(early.reply.body))
                extraction = await self.extract(early.lead, reply)
                known = self._session.memory.article_at(key_of(early.url))
                if extraction.is_article and known and known.fetched_at == reply.fetched_at.timestamp():
                    early = replace(early, extraction=replace(extraction, links=()))
                    store(self._session, early, known)
        return early


def _joined(story: Extraction, page: Extraction, url: str) -> Extraction | None:
    """None if the page is another story's, or adds nothing, as when only the comments are paged."""
    lines = (story.maintext or "").splitlines()
    added = [line for line in (page.maintext or "").splitlines() if line not in lines]
    is_same_date = page.date_publish in (None, story.date_publish) or page.date_source == "relative"
    if not added or not is_same_date or not (page.title or "").startswith(story.title or ""):
        return None
    return replace(
        story,
        maintext="\n".join([*lines, *added]),
        body_hashes=story.body_hashes | page.body_hashes,
        block_hashes=story.block_hashes | page.block_hashes,
        links=tuple(link for link in story.links if link.url != url),
    )


def lead_to(session: PortalSession, record: ArticleRecord) -> Lead:
    return Lead(
        url=session.at_home(record.url),
        key=key_of(record.url),
        origin="article",
        parent="",
        # The feed's title may be the one from before an edit, and must not mask it.
        feed_date=record.feed_date,
    )
