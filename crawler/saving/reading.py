"""Fetches one page and stores it, if it has a text worth keeping."""

from __future__ import annotations

import asyncio
from collections import Counter, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from urllib.parse import urlsplit

from elasticsearch import BadRequestError

from crawler.discovery import hints
from crawler.extract.records import Extraction, Link
from crawler.extract.template import learn_template
from crawler.fetch.errors import FetchError
from crawler.fetch.fetcher import Fetcher
from crawler.fetch.site import Reply, host_key
from crawler.intake.conversions import article_of, page_context
from crawler.intake.identity import names_article
from crawler.saving.store import SavedPages
from crawler.saving.terms import PortalList, Terms
from crawler.workers.extractor import Extractor
from crawler.workers.pool import WorkError
from ir.article import Article
from ir.urls import article_id, clean_url, is_web_url

_TEMPLATE_PAGES = 40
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


@dataclass(frozen=True)
class Lead:
    url: str
    depth: int = 0
    anchor: str = ""
    feed_date: datetime | None = None


@dataclass(frozen=True, kw_only=True)
class Reading:
    """Has either a `page_id` or a `cause`."""

    page_id: str | None = None
    is_new: bool = False  # stored by this reading
    cause: str | None = None
    detail: str | None = None
    is_transient: bool = False
    page: Extraction | None = None  # None when nothing could be read
    links: Sequence[Link] = ()  # those that stay on the site and are worth following


class PageReader:
    def __init__(self, tools: Tools, terms: Terms, is_selective: bool) -> None:
        """A selective reader passes over what only someone who asked for that very page would want."""
        self._tools, self._terms, self._is_selective = tools, terms, is_selective
        self._blocks: deque[frozenset[int]] = deque(maxlen=_TEMPLATE_PAGES)
        self._menu: Counter[str] = Counter()
        self._dated_pages = 0

    def learn_menu(self, links: Iterable[str]) -> None:
        """Takes the links of a dated page."""
        self._menu.update(links)
        self._dated_pages += 1

    async def read(self, lead: Lead) -> Reading:
        try:
            reply, page = await self._fetch(lead.url, lead)
            if page.reason == "redirect" and page.refresh_url:
                reply, page = await self._fetch(page.refresh_url, lead)
        except FetchError as error:
            is_barred = error.cause == "moved" and self._tools.listed.excludes(error.detail)
            cause: str | None = "excluded" if is_barred else error.cause
            return Reading(cause=cause, detail=error.detail or None, is_transient=error.is_transient)
        except WorkError as error:
            return Reading(cause="unreadable", detail=error.detail)
        links = _onward(page.links, reply.url)
        if cause := self._why_not_kept(reply.url, page):
            return Reading(cause=cause, page=page, links=links)
        self._blocks.append(page.block_hashes)
        if page.date_publish:
            self.learn_menu(link.url for link in links)
        portal = self._tools.listed.portal_of(reply.url)
        article = article_of(portal, page, _address(reply, page), reply.fetched_at, backfill=True)
        try:
            kept = await asyncio.to_thread(self._keep, article, [lead.url, reply.url], links)
        except BadRequestError as error:
            kept = Reading(cause="not_stored", detail=str(error)[:300])
        return replace(kept, page=page, links=links)

    async def _fetch(self, url: str, lead: Lead) -> tuple[Reply, Extraction]:
        reply = await self._tools.fetcher.get(self._terms.site, url)
        portal = self._tools.listed.portal_of(reply.url)
        context = page_context(portal, reply, learn_template(self._blocks), lead.feed_date)
        rescue = not self._is_selective or hints.article_odds(reply.url, "") > 0.5
        return reply, await self._tools.extractor.extract(reply.body, context, rescue)

    def _why_not_kept(self, url: str, page: Extraction) -> str | None:
        """A listing is never kept: once stored it would not be fetched again, and so would hide its news."""
        if page.reason not in _KEPT_REASONS or not (page.title and page.maintext):
            return _CAUSES.get(page.reason or "empty", page.reason)
        if not self._is_selective:
            return None
        if hints.is_never_article(url) or _is_front(url):
            return "listing"
        # An undated text that most of the dated ones link to is about the site: its terms, say.
        is_in_menu = self._menu[clean_url(url)] >= max(2, self._dated_pages / 2)
        is_kept = page.is_article or (len(page.maintext) >= _SUBSTANTIAL_CHARS and not is_in_menu)
        return None if is_kept else "no_text"

    def _keep(self, article: Article, reached_by: Sequence[str], links: Sequence[Link]) -> Reading:
        pages = self._tools.pages
        known = pages.find([article.url, *reached_by])
        if any(stored.is_forgotten for stored in known.values()):
            return Reading(cause="forgotten")
        if stored := next(iter(known.values()), None):
            for url in set(reached_by).difference(known):
                pages.add_alias(stored.id, url)
            return Reading(page_id=stored.id)
        pages.add(article, reached_by, [link.url for link in links])
        return Reading(page_id=article.id, is_new=True)


def _onward(links: Sequence[Link], page_url: str) -> list[Link]:
    """Of several links to one page, the one with the longest text, which says most about it."""
    best: dict[str, Link] = {}
    for link in links:
        if is_web_url(link.url) and host_key(link.url) == host_key(page_url):
            url = clean_url(link.url)
            best[url] = max(best.get(url, link), link, key=lambda each: len(each.text))
    return [
        link._replace(url=url)
        for url, link in best.items()
        if not hints.is_unwanted(url)
        and (hints.is_headline(link.text) or not (link.nofollow or hints.is_copy(url, link.text)))
    ]


def _is_front(url: str) -> bool:
    return urlsplit(clean_url(url))[2:4] == ("/", "")


def _address(reply: Reply, page: Extraction) -> str:
    """A page cannot claim another site's address, nor one that is not its own."""
    url, canonical = clean_url(reply.url), page.canonical_url
    if not (canonical and is_web_url(canonical)) or host_key(canonical) != host_key(url):
        return url
    is_its_own = article_id(canonical) == article_id(url) or names_article(canonical, url, page.title or "")
    return clean_url(canonical) if is_its_own and not _is_front(canonical) else url
