"""The loop that every kind of source shares: read, store, look for deletions, and tell how it went."""

from __future__ import annotations

import asyncio
import json
import logging
import math
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from crawler.accounts import service_of
from crawler.fetch.errors import FetchError
from crawler.networks import why_left_out
from crawler.portal import Portal
from crawler.posts.api import delay_of
from crawler.posts.bluesky import Bluesky, OptedOutError
from crawler.posts.feed import Feed
from crawler.posts.keeper import Keeper
from crawler.posts.ledger import PostRecord
from crawler.posts.mail import Mail
from crawler.posts.mastodon import Mastodon
from crawler.posts.reader import Reader, Reading
from crawler.posts.services import Services
from crawler.posts.telegram import Telegram
from crawler.session import PortalSession
from crawler.state.records import mark
from crawler.state.upkeep import filled_index
from crawler.workers.pool import WorkError

logger = logging.getLogger(__name__)

_READERS: dict[str, type[Reader]] = {
    "bluesky": Bluesky,
    "mastodon": Mastodon,
    "telegram": Telegram,
    "mail": Mail,
    "feed": Feed,
}
_CHECKS_PER_POLL, _CHECKS_PER_SWEEP = 5, 200
# Polls leave part of a service's pace to the sweep and to the checks for deletions.
_SLACK = 1.3
_MAX_BACKOFF_SECONDS = 30 * 60
# An account that is unknown for less than this may be back, so its posts are not taken as deleted.
_CLOSED_AFTER_SECONDS = 3 * 86400


def is_swept_as_portal(portal: Portal) -> bool:
    return portal.kind == "portal" and not why_left_out(portal.url)


class Account:
    """Any listed source that is not swept as a portal. One that is left out is never asked anything."""

    def __init__(self, session: PortalSession, listed: Sequence[Portal], services: Services) -> None:
        self._session, self._memory, portal = session, session.memory, session.portal
        is_read = not why_left_out(portal.url, portal.kind)
        self._reader = _READERS[portal.kind](session, listed, services) if is_read else None

    async def watch(self) -> None:
        if self._reader is None:
            await asyncio.Event().wait()
        while self._reader:
            started = self._memory.now()
            await self.read(Counter(), Counter(), is_thorough=False)
            spent = max(0.0, self._memory.now() - started)
            await asyncio.sleep(max(self._interval_seconds(self._reader.listed) - spent, 0.2))

    async def read(self, results: Counter[str], reasons: Counter[str], is_thorough: bool = True) -> None:
        if (reader := self._reader) is None:
            return
        before, name = self._memory.portal(), self._session.portal.name
        try:
            await self._read(reader, results, reasons, is_thorough)
        except (FetchError, WorkError) as error:
            failure = error if isinstance(error, FetchError) else FetchError("unreadable", error.cause)
            self._session.note_failure(failure)
            if failure.cause != before.cause:
                logger.warning("%s: %s", name, failure)
        else:
            self._session.note_answer()
            if before.cause:
                logger.info("%s answers again", name)
        if not is_thorough and before.filled and (results["new"] or results["updated"]):
            logger.info("%s: %d new and %d updated", name, results["new"], results["updated"])

    async def _read(
        self, reader: Reader, results: Counter[str], reasons: Counter[str], is_thorough: bool
    ) -> None:
        memory, portal = self._memory, self._session.portal
        record, index = memory.portal(), filled_index(memory.database)
        position = json.loads(record.position or "{}")
        terms = mark(portal.kind, portal.user, portal.senders, portal.verified_by)
        is_afresh = record.swept_at is None or position.get("terms") != terms or record.cause == "opted_out"
        if position.get("kind") != portal.kind:
            position = {"kind": portal.kind}
        reading = Reading(position, is_afresh, is_thorough or is_afresh)
        keeper = Keeper(reader, results, reasons, resends=reading.is_thorough)
        doubted: list[PostRecord] = []
        checks = _CHECKS_PER_SWEEP if is_thorough else _CHECKS_PER_POLL
        try:
            async for batch in reader.read(reading):
                await keeper.take(batch.posts)
                if batch.whole_since is not None:
                    shown = {post.key for post in batch.posts if post.refusal != "repost"}
                    doubted += [
                        r for r in keeper.ledger.listed_since(batch.whole_since) if r.key not in shown
                    ]
                memory.update_portal(position=json.dumps(position))
        except OptedOutError:
            await keeper.take([], gone=[each.key for each in keeper.ledger.due(math.inf, -1)])
            raise
        except FetchError as error:
            if error.cause == "unknown_account":
                await self._check_if_closed(reader, keeper)
            elif error.cause in ("moved", "opted_out"):  # its author may still delete what was stored
                with suppress(FetchError):
                    await self._check(reader, keeper, keeper.ledger.due(memory.now(), checks))
            raise
        position.pop("unknown_since", None)
        memory.update_portal(position=json.dumps(position | {"terms": terms}))
        if reading.is_thorough and index in (None, filled_index(memory.database)):
            memory.update_portal(filled=True, swept_at=memory.now())
        await self._check(reader, keeper, doubted + keeper.ledger.due(memory.now(), checks))

    async def _check_if_closed(self, reader: Reader, keeper: Keeper) -> None:
        position = json.loads(self._memory.portal().position or "{}")
        since = position.setdefault("unknown_since", self._memory.now())
        self._memory.update_portal(position=json.dumps(position))
        if self._memory.now() - since > _CLOSED_AFTER_SECONDS:
            with suppress(FetchError):
                await self._check(reader, keeper, keeper.ledger.due(math.inf, _CHECKS_PER_SWEEP))

    async def _check(self, reader: Reader, keeper: Keeper, records: list[PostRecord]) -> None:
        """Asks for each of these posts by its key: a post that is merely not listed is not yet deleted."""
        if not (by_key := {record.key: record for record in records}):
            return
        found = await reader.look_up(list(by_key))
        gone = [key for key, post in found.items() if post is None]
        await keeper.take([post for post in found.values() if post], gone, are_listed=False)
        for key, record in by_key.items():
            if (
                keeper.ledger.get(key) == record
            ):  # nothing was learned, and it must not keep the others waiting
                keeper.ledger.save(replace(record, is_listed=False, check_at=self._memory.now() + 86400))

    def _interval_seconds(self, listed: Sequence[Portal]) -> float:
        portal, tools, record = self._session.portal, self._session.tools, self._memory.portal()
        service = service_of(portal.url, portal.kind)
        peers = sum(p.kind == portal.kind and service_of(p.url, p.kind) == service for p in listed)
        paced = _SLACK * peers * delay_of(portal, tools.crawl).total_seconds()
        usual = max(tools.watch.min_interval.total_seconds(), paced)
        if not record.cause:
            return usual
        # A refused password that is tried again and again gets its account locked.
        is_refused = record.cause in ("token_refused", "login_needed", "blocked", "opted_out")
        longest = _MAX_BACKOFF_SECONDS if is_refused else tools.watch.max_interval.total_seconds()
        return max(usual, min(longest, usual * (1 << min(record.failures - 1, 20))))
