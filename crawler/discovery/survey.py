"""Finds where a portal answers, and all the feeds and sitemaps that it offers."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta
from urllib.parse import urljoin, urlsplit

from crawler import clues
from crawler.discovery.sources import Poll, SourcePoller
from crawler.fetch.errors import FetchError
from crawler.scope import folder_of
from crawler.session import PortalSession
from crawler.state.records import SourceKind, SourceRecord
from ir.urls import clean_url, is_web_url, url_key

_USUAL_FEEDS = ("feed/", "rss", "rss.xml", "feed.xml", "atom.xml", "?feed=rss2")
_USUAL_SITEMAPS = ("sitemap.xml", "sitemap_index.xml", "news-sitemap.xml")
_GUESS_EVERY = timedelta(days=7)
_MAX_FEEDS, _MAX_SITEMAPS = 6, 30  # of those advertised
_MAX_SITEMAP_POLLS, _MAX_FIRST_POLLS = 24, 80  # a part that is new, or said to have changed, does not wait
_FAILURES_TO_DROP = 5
_COMMENTS = re.compile(r"comments?\b|comentarios", re.IGNORECASE)
_FEED_TYPE = re.compile(r"(?<!svg\+)xml|feed\+json|^$")  # an empty one was told by its content
_NEWS = re.compile(r"news|noticia|ultimas|latest|recent|post|index", re.IGNORECASE)
_NO_SUCH_SERVER = ("dns", "refused", "unreachable", "tls")
_ENDS_SURVEY = (*_NO_SUCH_SERVER, "timeout", "proxy", "moved", "private_address", "rate_limited")


class Survey:
    def __init__(self, session: PortalSession, poller: SourcePoller) -> None:
        self._session, self._memory, self._poller = session, session.memory, poller
        self.polls: dict[str, Poll] = {}
        self.pages: list[str] = []  # links of the front page that are named like feeds, and are not

    async def run(self) -> Poll:
        """Polls every feed and sitemap once, and returns the poll of the front page."""
        front = await self.poll_front()
        if front.error and front.error.cause in _ENDS_SURVEY:
            return front
        await self._poll_new(self._session.portal.feeds, "feed")
        if front.page:
            linked = self._worth_trying(
                link.url
                for link in front.page.links
                if clues.is_source(link.url) and not clues.is_headline(link.text)
            )
            sections = {source.key for source in self._memory.sources() if source.kind == "listing"}
            tried = [
                url
                for url in self._worth_trying([*front.page.feeds, *linked])
                if url_key(url) not in sections
            ]
            await self._poll_new(tried[:_MAX_FEEDS], "feed")
            self.pages = [url for url in tried if url in linked and self._is_page(url)]
        await self._poll_known("feed")
        with suppress(FetchError):
            robots = await self._session.tools.fetcher.robots(self._session.source_site, self._session.home)
            news_first = sorted(robots.sitemaps, key=lambda url: not _NEWS.search(url.rpartition("/")[2]))
            await self._poll_new(self._worth_trying(news_first)[:_MAX_SITEMAPS], "sitemap")
        if front.error is None:
            await self._guess()
        await self._poll_known("index", "sitemap")
        return front

    async def poll_front(self) -> Poll:
        """Tries the portal's other spellings when the known one has no server."""
        session = self._session
        source = self._memory.source(self._memory.key)
        if source is None or source.kind != "front":
            source = SourceRecord(key=self._memory.key, url=session.home, kind="front")
        first: Poll | None = None
        # The listed address may lead elsewhere than it did: after a failure, or from a maintenance page.
        record = self._memory.portal()
        is_astray = (record.front_reason or record.replaced_since) and url_key(source.url) != source.key
        known = session.portal.url if source.failures or is_astray else source.url
        for url in _spellings(known, session.portal.url):
            source.url = url
            poll = await self._poller.poll(source)
            first = first or poll
            if poll.error is None or poll.error.cause not in _NO_SUCH_SERVER:
                break
        assert first
        poll = first if poll.error and poll.error.cause in (*_NO_SUCH_SERVER, "private_address") else poll
        if poll.error:
            self._memory.save_source(source)
            session.note_failure(poll.error)
        else:
            session.note_answer()
        self.polls[source.key] = poll
        return poll

    async def try_as_feed(self, url: str, media_type: str) -> None:
        """For a link of the front page that is named like a page, and answered with something else."""
        feeds = sum(source.kind == "feed" for source in self._memory.sources())
        if _FEED_TYPE.search(media_type) and feeds < _MAX_FEEDS and not _COMMENTS.search(url):
            await self._poll_new([url], "feed")

    async def _guess(self) -> None:
        guessed_at = self._memory.portal().guessed_at or 0
        if self._memory.now() - guessed_at < _GUESS_EVERY.total_seconds():
            return
        root = self._session.at_home(folder_of(self._session.portal.url))
        for names, kind in ((_USUAL_FEEDS, "feed"), (_USUAL_SITEMAPS, "sitemap")):
            for name in names:
                if self._has(("feed",) if kind == "feed" else ("index", "sitemap")):
                    break
                await self._poll_new([urljoin(root, name)], "feed" if kind == "feed" else "sitemap")
        if not any(poll.error and poll.error.is_transient for poll in self.polls.values()):
            self._memory.update_portal(guessed_at=self._memory.now())

    def _is_page(self, url: str) -> bool:
        poll = self.polls.get(url_key(url))
        return bool(
            poll and poll.error and poll.error.cause == "unreadable" and self._session.scope.contains(url)
        )

    def _has(self, kinds: tuple[SourceKind, ...]) -> bool:
        return any(source.kind in kinds and not source.failures for source in self._memory.sources())

    def _worth_trying(self, urls: Iterable[str]) -> list[str]:
        usable = []
        for url in urls:
            with suppress(ValueError):
                url = urljoin(self._session.home, url)
                if is_web_url(url) and self._session.scope.may_hold_source(url) and not _COMMENTS.search(url):
                    usable.append(clean_url(url))
        return sorted(dict.fromkeys(usable), key=lambda url: not self._session.scope.contains(url))

    async def _poll_new(self, urls: Iterable[str], kind: SourceKind) -> None:
        for url in urls:
            key = url_key(url)
            if key not in self.polls:
                await self._poll(self._memory.source(key) or SourceRecord(key=key, url=url, kind=kind))

    async def _poll_known(self, *kinds: SourceKind) -> None:
        """Reading an index adds its parts to those that wait. Of many, the longest unread go first."""
        for count in range(_MAX_FIRST_POLLS):
            waiting = [s for s in self._memory.sources() if s.kind in kinds and s.key not in self.polls]
            source = min(
                filter(self._may_have_news, waiting),
                key=lambda source: (source.kind != "index", source.polled_at or 0),
                default=None,
            )
            if source is None or (count >= _MAX_SITEMAP_POLLS and source.polled_at):
                return
            await self._poll(source)

    def _may_have_news(self, source: SourceRecord) -> bool:
        """A part of an index that held only old entries is looked at once a day."""
        if source.parent is None or source.polled_at is None or source.newest is None:
            return True
        is_rested = self._memory.now() - source.polled_at > timedelta(days=1).total_seconds()
        return is_rested or source.newest > self._session.cutoff.timestamp()

    async def _poll(self, source: SourceRecord) -> None:
        poll = self.polls[source.key] = await self._poller.poll(source)
        if poll.error and not poll.error.is_transient and source.failures >= _FAILURES_TO_DROP:
            self._memory.drop_source(source.key)


def _spellings(known: str, listed: str) -> list[str]:
    """With and without `www.`, and over https. Never from https down to http."""
    parts = urlsplit(listed)
    host = parts.hostname or ""
    netlocs = [parts.netloc]
    if "." in host and not host.replace(".", "").isdigit():
        netlocs.append(parts.netloc[4:] if host.startswith("www.") else f"www.{parts.netloc}")
    schemes = [parts.scheme] if parts.port else [parts.scheme, "https"]
    others = (
        parts._replace(scheme=scheme, netloc=netloc).geturl() for netloc in netlocs for scheme in schemes
    )
    return list(dict.fromkeys([known, *others]))
