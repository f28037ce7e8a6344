"""A feed whose entries are themselves the text."""

from __future__ import annotations

import logging
from collections.abc import AsyncIterator
from datetime import tzinfo

from crawler.fetch.errors import FetchError
from crawler.posts.post import Batch, Post
from crawler.posts.reader import Reader, Reading
from crawler.site import Reply, Validators
from crawler.state.records import mark

logger = logging.getLogger(__name__)

_MAX_PAGES = 50


class Feed(Reader):
    async def read(self, reading: Reading) -> AsyncIterator[Batch]:
        known = {} if reading.is_thorough else reading.position
        reply = await self.session.get_source(self.portal.url, Validators(*known.get("validators", ())))
        seen = {"validators": reply.validators, "digest": mark(reply.body)}
        if reply.is_unchanged or seen["digest"] == known.get("digest"):
            return
        newest, since = None, max(self.session.cutoff.timestamp(), known.get("newest") or 0)
        for _ in range(_MAX_PAGES):
            page = await self.services.parsers.run(_parse, reply, self.portal.url, self.portal.timezone)
            if page is None:
                raise FetchError("wrong_kind", "it is not an RSS, Atom or JSON feed")
            posts, older = page
            yield Batch(posts)
            dates = [post.published.timestamp() for post in posts if post.published]
            newest = newest or max(dates, default=None)
            if not older or older == reply.url or min(dates, default=0) <= since:
                break
            try:
                reply = await self.session.get_source(older)
            except FetchError as error:
                if error.is_transient:
                    raise
                logger.warning("%s: its older entries cannot be had (%s)", self.portal.name, error)
                break
        reading.position.update(seen, newest=min(newest or 0, self.session.memory.now()))


def _parse(reply: Reply, feed_url: str, zone: tzinfo) -> tuple[list[Post], str | None] | None:
    from crawler.posts.feed_entries import read_feed  # late, so that only the worker loads the parsers

    return read_feed(reply, feed_url, zone)
