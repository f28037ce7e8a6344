"""Keeps articles from being overwritten by what took the portal's place: a maintenance page, a new owner.

One page cannot tell a rewritten article from an impostor. So the portal's other latest articles are called
as witnesses: if one of them is still there, so is the portal.
"""

from __future__ import annotations

import logging
from dataclasses import dataclass, field

from crawler import clues
from crawler.extract.records import Extraction
from crawler.fetch.errors import FetchError
from crawler.intake import identity
from crawler.intake.reader import PageReader, lead_to
from crawler.session import PortalSession
from crawler.state.listed import unlist_missed
from crawler.state.records import ArticleRecord, PortalRecord, unpack
from crawler.workers.pool import WorkError
from ir.urls import url_key

logger = logging.getLogger(__name__)

_WITNESSES = 3
# A portal found replaced is not asked again for every one of its pages.
_TESTIMONY_SECONDS = 60


@dataclass
class _Testimony:
    at: float
    were_dated: bool
    is_there: bool = False
    absent: int = 0
    others: list[Extraction] = field(default_factory=list)  # what the witnesses' addresses showed instead
    # Another text at an article's own address. A rebuilt portal only redirects them, or lists its news.
    is_occupied: bool = False

    @property
    def is_replaced(self) -> bool:
        return bool(self.others) and not self.is_there

    @property
    def is_gone(self) -> bool:
        return bool(self.absent) and not self.is_there

    def repeats(self, page: Extraction) -> bool:
        return any(page.maintext and other.maintext == page.maintext for other in self.others)

    def leaves_room_for(self, page: Extraction) -> bool:
        """Whether a new page is a rebuilt portal's news. One of public security is never held back."""
        is_as_before = bool(page.date_publish) or not self.were_dated
        is_plausible = self.is_gone and not self.is_occupied and is_as_before
        return not self.repeats(page) and (is_plausible or clues.is_about_security(page.title or ""))


class Impostors:
    def __init__(self, session: PortalSession, reader: PageReader) -> None:
        self._session, self._memory, self._reader = session, session.memory, reader
        self._last: _Testimony | None = None

    async def stands_in_for(self, record: ArticleRecord, page: Extraction) -> bool:
        """Whether the page at a known article's address must be taken neither for it nor for its removal."""
        if _is_itself(record, page):
            self._note(is_replaced=False)
            return False
        if page.is_article and self._was_impostor(record):
            return False
        testimony = await self._hear(besides=record)
        if testimony.repeats(page):
            return testimony.is_replaced or page.is_article
        date = page.date_publish if page.date_source not in ("feed", "url") else None
        has_title = identity.has_title(record, page)
        if has_title and date and date.timestamp() == record.published:
            self._note(is_replaced=False)
            return False
        fits = self._reader.fits_template(page)
        # A cache may still serve the witnesses. Once rebuilt, they and the template may be a new owner's.
        is_ours = (date and fits) or (testimony.is_there and (date or fits))
        is_rewritten = has_title or (is_ours and record.fetched_at > (self._memory.portal().rebuilt_at or 0))
        return testimony.is_replaced or (page.is_article and not is_rewritten)

    async def made(self, page: Extraction) -> bool:
        """Whether a page that would be a new article is of what replaced the portal."""
        portal = self._memory.portal()
        if not portal.replaced_since and (not portal.filled or self._reader.fits_template(page)):
            return False
        testimony = await self._hear()
        if testimony.is_there or not (testimony.is_gone or portal.replaced_since):
            return False
        is_rebuilt = testimony.leaves_room_for(page)
        self._note(is_replaced=not is_rebuilt)
        if is_rebuilt:
            self._memory.update_portal(rebuilt_at=self._memory.now())
            self._last = None
        return not is_rebuilt

    async def review(self, before: PortalRecord) -> None:
        """After a poll of the front page: is the portal back, or has that page just lost its news?"""
        now = self._memory.portal()
        if not now.cause and (
            now.replaced_since or (now.filled and now.front_reason and not before.front_reason)
        ):
            await self._hear()

    async def _hear(self, besides: ArticleRecord | None = None) -> _Testimony:
        now = self._memory.now()
        if self._last and self._last.is_gone and 0 <= now - self._last.at < _TESTIMONY_SECONDS:
            return self._last
        records = self._memory.latest_articles(_WITNESSES + 1)
        testimony = _Testimony(now, were_dated=any(record.published for record in records))
        for record in records:
            if besides and record.id == besides.id:
                continue
            lead = lead_to(self._session, record)
            try:
                reply, page = await self._reader.read(lead)
            except (FetchError, WorkError) as error:
                testimony.absent += isinstance(error, FetchError) and not error.is_transient
                continue
            if page is None or page.reason == "paywall" or _is_itself(record, page):
                testimony.is_there = True
                break
            testimony.absent += 1
            if not record.missing:
                testimony.others.append(page)
                is_another = page.is_article and not identity.has_title(record, page)
                testimony.is_occupied |= is_another and url_key(reply.url) == lead.key
        if testimony.is_there or testimony.others:
            self._note(testimony.is_replaced)
        self._last = testimony
        return testimony

    def _was_impostor(self, record: ArticleRecord) -> bool:
        """One text under one headline at several addresses, stored before it could be told."""
        twins = self._memory.articles_marked(identity.text_marks(self._memory.key, record))
        return any(
            t.id != record.id and (t.title, t.sentences) == (record.title, record.sentences) for t in twins
        )

    def _note(self, is_replaced: bool) -> None:
        if is_replaced == bool(self._memory.portal().replaced_since):
            return
        self._memory.update_portal(replaced_since=self._memory.now() if is_replaced else None)
        if is_replaced:
            logger.warning("%s shows something else in its articles' place", self._session.portal.name)
        else:
            logger.info("%s shows its articles again", self._session.portal.name)
            self._last = None
            self._memory.hurry_what_waits()
            unlist_missed(self._memory)  # the impostor's own links are no loss


def _is_itself(record: ArticleRecord, page: Extraction) -> bool:
    """The text is on the page, even if it is no longer what is extracted."""
    body = set(unpack(record.body))
    return identity.shares_text(record, page) or len(body & page.block_hashes) > len(body) / 2
