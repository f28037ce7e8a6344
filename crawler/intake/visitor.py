"""One visit to a page: fetch it, judge it, and remember the verdict."""

from __future__ import annotations

import logging
import math
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Literal

from crawler import clues
from crawler.extract.records import Extraction, Link
from crawler.fetch.errors import FetchError
from crawler.intake import changes, identity
from crawler.intake.impostors import Impostors
from crawler.intake.reader import PageReader, lead_to
from crawler.intake.store import ArticlePage, Stored, mark_removed, store
from crawler.session import PortalSession
from crawler.site import Reply, Validators, key_of
from crawler.state.records import ArticleRecord, Lead, PageKind, PageRecord
from crawler.workers.pool import WorkError
from ir.urls import clean_url

logger = logging.getLogger(__name__)

_DAY = timedelta(days=1)
# A link that looked like news may have been fetched before the page was ready.
_FIRST_RETRY = timedelta(minutes=10)
# A page without news may have some tomorrow, unless it is one of these.
_SETTLED_REASONS = frozenset(
    {"institutional", "soft_404", "not_found", "not_html", "binary", "too_large", "too_deep", "moved"}
    | {"redirect_loop", "bad_address", "private_address", "blocked", "hung", "crashed", "not_included"}
)
# These tell what kind of page an address of that shape leads to.
_TELLING_REASONS = ("listing", "institutional", "no_body", "empty", "soft_404", "not_html")
_BODILESS_REASONS = ("no_body", "paywall", "needs_javascript")
# A link is in the portal's menu once this many of its articles have it, and half of those read.
_MENU_PAGES = 2
_OTHER_ADDRESSES = 3


@dataclass(frozen=True)
class Visit:
    result: Stored | Literal["old", "other", "failed", "removed"]
    reason: str | None = None
    reply: Reply | None = None
    extraction: Extraction | None = None
    error: FetchError | None = None
    detail: str | None = None
    saved_as: str | None = None  # the id under which `saving` has it
    is_bodiless: bool = False  # a recent story with no text to store, such as a video

    @property
    def is_recent_article(self) -> bool:
        return self.result in ("new", "updated", "known")

    @property
    def is_recent(self) -> bool:
        return self.is_recent_article or self.is_bodiless

    @property
    def is_story(self) -> bool:
        """Stored or not, it tells how old the list that led to it is."""
        return self.is_recent or self.result == "old"

    @property
    def links(self) -> tuple[Link, ...]:
        return self.extraction.links if self.extraction else ()


class Visitor:
    """`saving` overrides what is wanted and where it goes."""

    def __init__(self, session: PortalSession) -> None:
        self._session, self._memory = session, session.memory
        self.reader = PageReader(session)
        self.impostors = Impostors(session, self.reader)
        self._menu: Counter[str] = Counter()
        self._menu_pages = 0

    async def visit(self, lead: Lead) -> Visit:
        """A `failed` visit says nothing about the page, and leaves its lead waiting."""
        try:
            reply, extraction = await self.reader.read(lead)
        except FetchError as error:
            if error.is_transient:
                return Visit("failed", error.cause, error=error)
            return self._remember(lead, Visit("other", error.cause, error=error))
        except WorkError as error:
            facts = {"portal": self._session.portal.name, "url": lead.url}
            logger.warning("could not read a page (%s)", error, extra=facts)
            return self._remember(
                lead, Visit("other", error.cause, error=FetchError("unreadable", error.detail))
            )
        return await self.judge(lead, reply, extraction or Extraction(is_article=False, reason="empty"))

    async def revisit(self, record: ArticleRecord) -> Visit:
        lead = lead_to(self._session, record)
        is_doubted = record.missing or record.hints or record.missing_page
        is_comparable = record.reader == self._session.reader and not is_doubted
        # Put off first, so that no other process revisits it meanwhile.
        due = changes.next_revisit(record, self._memory.now(), self._session.tools.watch)
        self._memory.update_article(record.id, revisit_at=due)
        try:
            validators = Validators(record.etag, record.last_modified) if is_comparable else None
            reply, extraction = await self.reader.read(lead, validators)
        except FetchError as error:
            if error.status in (404, 410):
                return await self._note_gone(record)
            if error.is_transient and (due is not None or not record.digest):
                sooner = min(due or math.inf, self._memory.now() + _FIRST_RETRY.total_seconds())
                self._memory.update_article(record.id, revisit_at=sooner)
            return Visit("failed" if error.is_transient else "other", error.cause, error=error)
        except WorkError as error:
            return Visit("other", error.cause)
        if extraction is None:
            return Visit("known")
        if extraction.reason != "paywall" and await self.impostors.stands_in_for(record, extraction):
            # To be read when the portal is back.
            self._memory.update_article(record.id, hints=record.hints or 1)
            return Visit("other", "replaced")
        was_redirected = key_of(reply.url) != lead.key
        if extraction.reason == "soft_404" or (was_redirected and not self._shows(record, reply, extraction)):
            return await self._note_gone(record)
        if not extraction.is_article:
            return Visit("other", extraction.reason)
        url = self._address(reply, extraction) if was_redirected else record.url
        return Visit(store(self._session, ArticlePage(lead, reply, extraction, url), record))

    def rest(self) -> None:
        """Lets go of what is held only for the next few visits."""
        self._menu, self._menu_pages = Counter(), 0
        self.reader.drop_early_pages()

    def learn_menu(self, links: Iterable[Link]) -> None:
        self._menu.update({link.url for link in links if not clues.is_headline(link.text)})
        self._menu_pages += 1

    async def judge(self, lead: Lead, reply: Reply, extraction: Extraction) -> Visit:
        if reason := self.why_not_wanted(lead, reply, extraction):
            if self._is_dated_story(lead, reply, extraction):
                return self._pass_over_story(lead, reply, extraction)
            return self._remember(lead, Visit("other", reason, reply, extraction))
        self._session.habits.learn_page(lead.url, is_article=True)
        if extraction.date_publish or not self._session.is_saving:  # an undated site is all menu
            self.learn_menu(extraction.links)
        url = self._address(reply, extraction)
        known = await self._find_known(reply, extraction, url)
        if known is None and self._is_old(extraction):
            return self._remember(lead, Visit("old", None, reply, extraction))
        if await self._is_impostor(known, extraction):
            return Visit("failed", "replaced")
        self._session.habits.learn_alias(lead.url, known.url if known else url)
        if known:
            lead = replace(lead, feed_date=lead.feed_date or known.feed_date)
        reading = ArticlePage(lead, reply, extraction, url)
        result = store(self._session, reading, known)
        if result == "new":
            await self.reader.learn_from(reading)
        return Visit(result, None, reply, extraction)

    def why_not_wanted(self, lead: Lead, reply: Reply, extraction: Extraction) -> str | None:
        if not extraction.is_article:
            return extraction.reason or "no_body"
        if self._session.is_front(key_of(reply.url)) or (
            clues.is_never_article(reply.url) and lead.origin != "feed"
        ):
            return "listing"
        if not self._session.scope.includes(reply.url):
            return "not_included"
        if not self._session.is_saving and identity.is_unlike_its_link(extraction, lead):
            return "soft_404"
        # An undated text that the articles' menus link to is about the portal.
        is_in_menu = self._menu[lead.url] >= max(_MENU_PAGES, self._menu_pages / 2) and not lead.is_likely
        return "institutional" if is_in_menu and extraction.date_publish is None else None

    def _is_dated_story(self, lead: Lead, reply: Reply, extraction: Extraction) -> bool:
        """For a page without text. Amid its related links, only its headline may tell it from a listing."""
        date = extraction.date_publish
        if self._session.is_saving or date is None or date > reply.fetched_at + _DAY:
            return False
        if self._session.is_front(key_of(reply.url)) or clues.is_never_article(reply.url):
            return False
        if extraction.reason != "listing":
            return extraction.reason in _BODILESS_REASONS
        if clues.is_headline(lead.anchor):
            return identity.is_titled(extraction, lead.anchor)
        return clues.is_headline(extraction.title or "") and self._session.habits.is_of_articles(lead.url)

    def _pass_over_story(self, lead: Lead, reply: Reply, extraction: Extraction) -> Visit:
        self._session.habits.learn_page(lead.url, is_article=True)
        if self._is_old(extraction):
            return self._remember(lead, Visit("old", None, reply, extraction))
        reason = "no_body" if extraction.reason == "listing" else extraction.reason
        visit = Visit("other", reason, reply, extraction, is_bodiless=True)
        return self._remember(replace(lead, is_likely=True), visit)

    async def _is_impostor(self, known: ArticleRecord | None, extraction: Extraction) -> bool:
        if known is None:
            return await self.impostors.made(extraction)
        return not identity.has_title(known, extraction) and await self.impostors.stands_in_for(
            known, extraction
        )

    def _is_old(self, extraction: Extraction) -> bool:
        if extraction.date_publish is None or self._session.is_saving:
            return False
        is_whole_day = extraction.date_precision == "day" and extraction.date_source != "relative"
        return extraction.date_publish + (_DAY if is_whole_day else timedelta(0)) < self._session.cutoff

    def _address(self, reply: Reply, extraction: Extraction) -> str:
        url = self._session.habits.without_noise(clean_url(reply.url))
        canonical = self._session.scope.locate(extraction.canonical_url or "", self._session.home)
        if canonical is None or self._session.is_front(key := key_of(canonical)):
            return url
        if key == key_of(url):
            return canonical
        page, owner = self._memory.page(key), self._memory.article_at(key)
        if owner:
            is_trusted = identity.likeness(owner, url, extraction) != "different"
        else:
            is_listing = page is not None and page.reason == "listing"
            is_trusted = not is_listing and identity.names_article(canonical, url, extraction.title or "")
        return canonical if is_trusted else url

    async def _find_known(self, reply: Reply, extraction: Extraction, url: str) -> ArticleRecord | None:
        for key in (key_of(url), key_of(reply.url)):
            if record := self._memory.article_at(key):
                return record
        candidates = self._memory.articles_marked(identity.marks_of(self._memory.key, url, extraction))
        verdicts = [(identity.likeness(record, url, extraction), record) for record in candidates]
        if same := next((record for verdict, record in verdicts if verdict == "same"), None):
            return same
        doubtful = [record for verdict, record in verdicts if verdict == "maybe"]
        # A text that several articles share tells nothing about any of them.
        return doubtful[0] if len(doubtful) == 1 and await self._has_moved(doubtful[0], extraction) else None

    async def _has_moved(self, record: ArticleRecord, found: Extraction) -> bool:
        """After a headline edit, the old address is gone or shows the new headline."""
        try:
            _, extraction = await self.reader.read(lead_to(self._session, record))
        except FetchError as error:
            return error.status in (404, 410)
        except WorkError:
            return False
        return extraction is not None and (not extraction.is_article or extraction.title == found.title)

    def _shows(self, record: ArticleRecord, reply: Reply, extraction: Extraction) -> bool:
        if not extraction.is_article:
            return extraction.reason != "listing" and not self._session.is_front(key_of(reply.url))
        has_its_number = bool(clues.serial_numbers(record.url) & clues.serial_numbers(reply.url))
        return (
            has_its_number
            or identity.has_title(record, extraction)
            or identity.shares_text(record, extraction)
        )

    async def _note_gone(self, record: ArticleRecord) -> Visit:
        """Its address is dead. It has moved if another that showed it still does, and else was removed."""
        dead = lead_to(self._session, record)
        others = (f"http://{key}" for key in self._memory.addresses_of(record.id) if key != dead.key)
        for other in [url for url in others if not clues.is_copy(url)][:_OTHER_ADDRESSES]:
            with suppress(FetchError, WorkError):
                reply, page = await self.reader.read(replace(dead, url=self._session.at_home(other)))
                if page and page.is_article and self._shows(record, reply, page):
                    url = self._address(reply, page)  # its canonical link may be the dead one
                    url = clean_url(reply.url) if key_of(url) == dead.key else url
                    return Visit(store(self._session, ArticlePage(dead, reply, page, url), record))
        if record.missing:
            return Visit("other", "not_found")
        mark_removed(self._session, record)
        return Visit("removed")

    def _remember(self, lead: Lead, visit: Visit) -> Visit:
        now, earlier = self._memory.now(), self._memory.page(lead.key)
        kind: PageKind = "old" if visit.result == "old" else "other"
        is_likely = lead.is_likely and visit.reason not in ("listing", "institutional", "not_included")
        page = PageRecord(key=lead.key, kind=kind, reason=visit.reason, likely=is_likely, seen_at=now)
        page.visits += earlier.visits if earlier else 0
        if kind == "other":
            page.retry_at = now + _retry_pause(page).total_seconds()
        with self._memory.database.transaction():
            if earlier is None or earlier.kind != "article":
                self._memory.save_page(page)
            self._memory.drop_lead(lead.key)
            if visit.reason in _TELLING_REASONS and page.visits == 1 and not visit.is_bodiless:
                self._session.habits.learn_page(lead.url, is_article=False)
        logger.debug("passed over a page: %s", visit.reason or "too old", extra={"url": lead.url})
        return visit


def _retry_pause(page: PageRecord) -> timedelta:
    if page.reason == "robots":
        return timedelta(0) if not page.likely else _FIRST_RETRY  # asking again costs no request
    if page.likely:
        return _FIRST_RETRY * (1 << 2 * min(page.visits - 1, 6))
    return _DAY * min(page.visits, 14) if page.reason in _SETTLED_REASONS else timedelta(0)
