"""Stores an account's posts: threads put together, repeats passed over, deletions carried out."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from crawler.intake.store import store_article
from crawler.posts.ledger import Ledger, PostRecord
from crawler.posts.pointers import Pointers
from crawler.posts.post import REPORTED, Post
from crawler.posts.reader import Reader
from crawler.posts.threads import article_of, digest_of, in_order
from ir.article import Article
from ir.urls import article_id

logger = logging.getLogger(__name__)

_MAX_ANCESTORS_ASKED = 50
# Sooner than the crawl state forgets an article, after which an edit would make no version.
_LONGEST_UNCHECKED_SECONDS = 25 * 86400


class Keeper:
    """For one reading. `results` counts articles, and `reasons` the posts that were passed over."""

    def __init__(self, reader: Reader, results: Counter[str], reasons: Counter[str], resends: bool) -> None:
        self._reader, self._session, self._memory = reader, reader.session, reader.session.memory
        self._results, self._reasons, self._resends = results, reasons, resends
        self.ledger = Ledger(self._memory)
        self._pointers: Pointers | None = None

    async def take(self, posts: Sequence[Post], gone: Collection[str] = (), are_listed: bool = True) -> None:
        at_hand: dict[str, Post | None] = dict.fromkeys(gone)
        touched = set(gone)
        for post in posts:
            known = self.ledger.get(post.key)
            if post.refusal == "not_public" and known and known.is_live:
                at_hand[post.key] = None
                touched.add(post.key)
            elif post.refusal:
                self._refuse(post, known)
            elif not (known and known.is_live and _is_stale(post, known)):
                at_hand[post.key] = post
                touched.update([post.key] if not are_listed or self._is_due(post, known) else [])
        threads: dict[str, set[str]] = {}
        for key in sorted(touched):
            line = await self._line_of(key, at_hand)
            threads.setdefault(line.pop(), set()).update(line)
        listed = {post.key for post in posts} if are_listed else set()
        # A portal that is slow to answer must not hold up the posts that do not link to one.
        for thread in sorted(
            threads, key=lambda t: any((p := at_hand.get(k)) and p.links for k in threads[t])
        ):
            await self._settle(thread, threads[thread], at_hand, listed)

    def _is_due(self, post: Post, known: PostRecord | None) -> bool:
        if known is None:
            latest = max(filter(None, (post.edited, post.published)), default=None)
            is_old = latest is not None and latest < self._session.cutoff
            self._results["old"] += is_old
            return not is_old
        is_changed = known.digest != digest_of(post) or not (known.is_live and known.is_listed)
        return is_changed or self._resends or 0 < (known.check_at or 0) <= self._memory.now()

    async def _line_of(self, key: str, at_hand: dict[str, Post | None]) -> list[str]:
        """The keys from a post back to the first of its thread, and then the thread's own."""
        line, asked = [key], 0
        while not (known := self.ledger.get(line[-1])):
            parent = (post := at_hand[line[-1]]) and post.parent
            if not parent or parent in line:
                return [*line, line[-1]]
            if parent not in at_hand and not self.ledger.get(parent):
                asked += 1
                # Taken as absent, it ends the line here for the thread's other posts too.
                is_near = asked <= _MAX_ANCESTORS_ASKED
                found = (await self._reader.look_up([parent])).get(parent) if is_near else None
                at_hand[parent] = None if found is None or found.refusal else found
            if not (at_hand.get(parent) or self.ledger.get(parent)):
                return [*line, line[-1]]
            line.append(parent)
        return [*line, known.thread]

    async def _settle(
        self, thread: str, keys: set[str], at_hand: dict[str, Post | None], listed: set[str]
    ) -> None:
        records = {record.key: record for record in self.ledger.thread(thread)}
        live = {key for key, record in records.items() if record.is_live}
        if absent := sorted(live - at_hand.keys()):
            found = await self._reader.look_up(absent)
            at_hand |= {
                key: None if post and post.refusal == "not_public" else post for key, post in found.items()
            }
        posts = in_order(post for key in keys | live if (post := at_hand.get(key)) and not post.refusal)
        if not live and all(post.needs_parent for post in posts):
            self._reasons["not_public"] += len(posts)
            return
        deleted = {key for key in live if key in at_hand and at_hand[key] is None}
        stored = next((record for record in records.values() if record.article), None)
        url = self._address(posts[0], records.get(posts[0].key)) if posts else ""
        own_id = stored.article if stored else article_id(url)
        is_same = not deleted and all(
            post.key in live and records[post.key].digest == digest_of(post) for post in posts
        )
        was_kept = any(record.state == "kept" for record in records.values())
        if is_same or was_kept or not posts:
            is_pointer = not was_kept
        elif is_pointer := await self._only_points(posts):
            self._reasons["only_a_link"] += 1

        now = datetime.fromtimestamp(self._memory.now(), UTC)
        article = article_of(posts, self._session.portal, own_id, url, now) if posts else None
        with self._memory.database.transaction():
            if not is_pointer:
                self._store(own_id, article, has_lost_a_part=bool(deleted), is_same=is_same)
            for key in deleted:
                gone = replace(
                    records[key], state="deleted", digest=0, check_at=None, seen_at=now.timestamp()
                )
                self.ledger.save(gone)
            for post in posts:
                record = self._record(
                    post, "pointer" if is_pointer else "kept", url if post is posts[0] else ""
                )
                is_listed = post.key in listed
                self.ledger.save(replace(record, thread=thread, article=own_id, is_listed=is_listed))

    def _store(self, own_id: str, article: Article | None, has_lost_a_part: bool, is_same: bool) -> None:
        known, outbox = self._memory.article(own_id), self._session.outbox
        if article is None or not article.maintext:
            if has_lost_a_part:
                self._memory.update_article(own_id, missing=True, title="", sentences=b"")
                outbox.put_erasure(own_id, known.url if known else "", "deleted")
                self._results["removed"] += 1
                logger.info("%s: a post was deleted by its author", self._session.portal.name)
            elif not is_same:
                self._reasons["no_text"] += 1
            return
        if is_same and known is None and article.timestamp < self._session.cutoff:
            return  # after a wipe, only `max_age` is collected again
        if known and known.missing:
            outbox.put_erasure(own_id, article.url, "restored")
        if has_lost_a_part:
            outbox.put_erasure(own_id, article.url, "redacted")
            self._memory.update_article(own_id, digest=0)
        self._results[store_article(self._session, article, source_changed=not has_lost_a_part)] += 1

    async def _only_points(self, posts: list[Post]) -> bool:
        if not (links := [link for post in posts for link in post.links]):
            return False
        text, card = "\n".join(post.text for post in posts), "\n".join(post.card for post in posts)
        return await self._listed().only_points(text, card, links)

    def _listed(self) -> Pointers:
        self._pointers = self._pointers or Pointers(self._session, self._reader.listed)
        return self._pointers

    def _address(self, post: Post, known: PostRecord | None) -> str:
        """A feed's entry must not take the place of the article, a portal's or its own, that it links to."""
        if not post.spare_url:
            return post.url
        if known and known.url:
            return known.url
        sql = "SELECT portal, title, published FROM articles WHERE id = ?"
        holder = self._memory.database.one(sql, (article_id(post.url),))
        # Some feeds renew their ids, and the entry is the same for all that.
        same = (self._memory.key, post.title, _seconds(post.published))
        is_taken = (holder and tuple(holder) != same) or self._listed().portals.find(post.url)
        return post.spare_url if is_taken else post.url

    def _refuse(self, post: Post, known: PostRecord | None) -> None:
        assert post.refusal
        self._reasons[post.refusal] += 1
        if post.refusal in REPORTED and known is None:
            name, what = (
                self._session.portal.name,
                f"{post.author or post.key} ({post.published or 'no date'})",
            )
            logger.warning("%s: passed over a post, %s: %r", name, post.refusal.replace("_", " "), what)
            record = self._record(post, post.refusal, "")
            self.ledger.save(replace(record, published=record.published or record.seen_at, check_at=None))

    def _record(self, post: Post, state: str, url: str) -> PostRecord:
        now, published = self._memory.now(), _seconds(post.published)
        pause = max((now - (published or now)) / 2, self._session.tools.watch.first_revisit.total_seconds())
        is_checked = self._reader.shows_deletions and state == "kept"
        return PostRecord(
            key=post.key,
            thread=post.key,
            article="",
            url=url,
            state=state,
            digest=digest_of(post),
            published=published,
            edited=_seconds(post.edited),
            is_listed=False,
            seen_at=now,
            check_at=now + min(pause, _LONGEST_UNCHECKED_SECONDS) if is_checked else None,
        )


def _seconds(instant: datetime | None) -> float | None:
    return instant.timestamp() if instant else None


def _is_stale(post: Post, known: PostRecord) -> bool:
    """A cache, or the other of sweep and watch, may bring the text from before an edit."""
    return not post.spare_url and (_seconds(post.edited) or 0) < (known.edited or 0)
