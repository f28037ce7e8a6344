"""An account whose posts are listed newest first, in pages: Bluesky's and Mastodon's."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import AsyncIterator, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from crawler.accounts import account_of
from crawler.fetch.errors import FetchError
from crawler.portal import Portal
from crawler.posts.api import Api
from crawler.posts.post import Batch, Post
from crawler.posts.reader import Reader, Reading
from crawler.posts.services import Services
from crawler.session import PortalSession

# Every poll reads the latest few again, which shows their edits and deletions at no cost.
_LATEST = 10
# A post may be listed some time after its date.
_OVERLAP_SECONDS = 15 * 60
_FIRST_YEAR = 2000


class Page(NamedTuple):
    posts: list[Post]
    cursor: str | None


class Timeline(Reader):
    shows_deletions = True
    page_size: int

    def __init__(self, session: PortalSession, listed: Sequence[Portal], services: Services) -> None:
        super().__init__(session, listed, services)
        self.api, self.account = Api(session, services), ""

    @abstractmethod
    async def find_account(self, name: str) -> str:
        """Its id, which is kept: a name may pass to someone else."""

    @abstractmethod
    async def page(self, cursor: str | None, limit: int) -> Page: ...

    async def read(self, reading: Reading) -> AsyncIterator[Batch]:
        position, started = reading.position, self.session.memory.now()
        if "account" not in position:
            position["account"] = await self.find_account(account_of(self.portal.url, self.portal.kind))
        self.account, since = position["account"], self.session.cutoff.timestamp()
        if not reading.is_thorough:
            since = max(since, min(position.get("read_at", 0), started) - _OVERLAP_SECONDS)
        posts: list[Post] = []
        cursors: list[str | None] = [None]
        while True:
            page = await self.page(cursors[-1], self.page_size if posts or reading.is_thorough else _LATEST)
            posts += page.posts
            reached = next((p.published.timestamp() for p in reversed(posts) if p.published), started)
            if not page.cursor or reached < since:
                break
            if page.cursor in cursors or len(cursors) >= self.session.tools.crawl.max_pages:
                raise FetchError("wrong_kind", "its pages never end")
            cursors.append(page.cursor)
        position["read_at"] = started
        if len(page.posts) < _LATEST:  # most likely the last page, though Mastodon does not say so
            reached = min(reached, self.session.cutoff.timestamp())
        yield Batch(posts, reached if page.cursor else 0)


def instant(text: str | None) -> datetime | None:
    """None for an absurd one: on some services, the author writes it."""
    try:
        when = datetime.fromisoformat(text or "")
        return when.replace(tzinfo=when.tzinfo or UTC).astimezone(UTC) if when.year >= _FIRST_YEAR else None
    except (ValueError, OverflowError):
        return None
