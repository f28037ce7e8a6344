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
_MAX_SITEMAP_POLLS = 24
_FAILURES_TO_DROP = 5
_COMMENTS = re.compile(r"comments?\b|comentarios", re.IGNORECASE)
_NEWS = re.compile(r"news|noticia|ultimas|latest|recent|post|index", re.IGNORECASE)
_NO_SUCH_SERVER = ("dns", "refused", "unreachable", "tls")
_ENDS_SURVEY = (*_NO_SUCH_SERVER, "timeout", "proxy", "moved", "private_address", "rate_limited")


class Survey:
    def __init__(self, session: PortalSession, poller: SourcePoller) -> None:
        self._session, self._memory, self._poller = session, session.memory, poller
        self.polls: dict[str, Poll] = {}

    async def run(self) -> Poll:
        """Polls every feed and sitemap once, and returns the poll of the front page."""
        front = await self.poll_front()
        if front.error and front.error.cause in _ENDS_SURVEY:
            return front
        await self._poll_new(self._session.portal.feeds, "feed")
        if front.page:
            linked = [link.url for link in front.page.links if clues.is_source(link.url)]
            await self._poll_new(self._worth_trying([*front.page.feeds, *linked])[:_MAX_FEEDS], "feed")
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
        """Reading an index adds its parts to those that wait."""
        for _ in range(_MAX_SITEMAP_POLLS):
            waiting = [s for s in self._memory.sources() if s.kind in kinds and s.key not in self.polls]
            if not (source := next(filter(self._may_have_news, waiting), None)):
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
