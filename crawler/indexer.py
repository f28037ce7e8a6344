"""Drains the outbox into the engine. An article leaves it only once the engine has accepted it."""

from __future__ import annotations

import logging
import time
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from datetime import UTC, datetime
from itertools import groupby
from typing import get_args

from elasticsearch import ApiError, NotFoundError
from elasticsearch.helpers import BulkIndexError
from filelock import Timeout

from crawler.outbox import Erasure, Outbox, Parcel
from crawler.state.database import Database
from crawler.state.upkeep import follow_index
from ir import erasure
from ir.article import Article
from ir.engine import ENGINE_ERRORS
from ir.errors import AtalaiaError
from ir.indices import articles_identity, ensure_indices
from ir.writer import Arrival, ArticleWriter, Outcome

logger = logging.getLogger(__name__)

BATCH = 200
_TOO_LARGE = 413
_CLOCK_SLACK_SECONDS = 60
_ERASURES = get_args(Erasure)


class DeferredError(AtalaiaError):
    """The engine answers, and will not take writes for now."""


class Indexer:
    def __init__(self, database: Database, writer: ArticleWriter) -> None:
        self._database, self._writer, self._outbox = database, writer, Outbox(database)
        self._forgotten_until = 0.0

    def check_index(self) -> None:
        engine = self._writer.engine
        try:
            identity = articles_identity(engine)
        except NotFoundError:
            ensure_indices(engine, self._writer.synonyms())
            identity = articles_identity(engine)
        follow_index(self._database, identity)
        self._follow_forgetting()

    def deliver(self) -> int:
        """Writes one batch and returns its size, which is 0 while another command holds the lock.

        Raises ENGINE_ERRORS or DeferredError, leaving in the outbox what was not accepted.
        """
        if not self._outbox.pending(1):
            return 0
        try:
            with self._writer.lock.acquire(timeout=0.5):
                self.check_index()
                parcels = self._outbox.pending(BATCH)
                for _, run in groupby(parcels, lambda parcel: parcel.action in _ERASURES and parcel.action):
                    alike = list(run)
                    self._settle(alike, self._write(alike))
        except Timeout:
            return 0
        return len(parcels)

    def _follow_forgetting(self) -> None:
        """Telegram gives a post only once, so the crawl state keeps its text, which `forget` must reach."""
        oldest = self._database.value("SELECT min(seen_at) FROM channel_posts")
        if oldest is None:
            return
        since = datetime.fromtimestamp(max(oldest, self._forgotten_until) - _CLOCK_SLACK_SECONDS, UTC)
        started, query = time.time(), {"range": {"date_forgotten": {"gte": since.isoformat()}}}
        if ids := {hit["_id"] for hit in self._writer.engine.scan("forgotten", query, ("id",))}:
            kept = self._database.all(
                "SELECT portal, key, article FROM channel_posts JOIN posts USING (portal, key)"
            )
            self._database.execute_many(
                "DELETE FROM channel_posts WHERE portal = ? AND key = ?",
                [(portal, key) for portal, key, article in kept if article in ids],
            )
        self._forgotten_until = started

    def _settle(self, parcels: Sequence[Parcel], outcomes: Sequence[Outcome]) -> None:
        with self._database.transaction():
            for parcel, outcome in zip(parcels, outcomes, strict=True):
                if outcome.result == "rejected":
                    logger.warning("quarantined %s: %s", parcel.url, outcome.reason)
                    self._outbox.reject(parcel, outcome.reason or "no reason given")
                elif outcome.result != "deferred":
                    self._outbox.done(parcel)
        if deferred := next((outcome for outcome in outcomes if outcome.result == "deferred"), None):
            raise DeferredError(f"the engine is not taking writes ({deferred.reason})")

    def _write(self, parcels: Sequence[Parcel]) -> list[Outcome]:
        """A batch that fails as a whole is halved until the article at fault stands alone."""
        try:
            return self._write_together(parcels)
        except Exception as error:
            is_too_large = isinstance(error, ApiError) and error.status_code == _TOO_LARGE
            if isinstance(error, (*ENGINE_ERRORS, AtalaiaError, OSError)) and not is_too_large:
                raise
            if len(parcels) == 1:
                return [Outcome(parcels[0].article, "rejected", repr(error)[:500])]
        half = len(parcels) // 2
        return self._write(parcels[:half]) + self._write(parcels[half:])

    def _write_together(self, parcels: Sequence[Parcel]) -> list[Outcome]:
        if parcels[0].action in _ERASURES:
            return self._erase(parcels)
        arrivals: dict[int, Arrival] = {}
        latest: dict[str, Article] = {}
        for parcel in parcels:
            if parcel.action != "removed":
                latest[parcel.article] = parcel.unpack()
                arrivals[parcel.id] = Arrival(latest[parcel.article], parcel.action == "changed")
            elif article := latest.get(parcel.article) or self._stored(parcel.article):
                arrivals[parcel.id] = Arrival(replace(article, date_removed=parcel.queued), False)
        outcomes = dict(zip(arrivals, self._writer.write(list(arrivals.values())), strict=True))
        return [outcomes.get(parcel.id, Outcome(parcel.article, "unchanged")) for parcel in parcels]

    def _erase(self, parcels: Sequence[Parcel]) -> list[Outcome]:
        writer, noticed = self._writer, {parcel.article: parcel.queued for parcel in parcels}
        with writer.lease.hold() if writer.lease else nullcontext():
            try:
                if parcels[0].action == "deleted":
                    erasure.erase(writer.engine, noticed, writer.regions())
                elif parcels[0].action == "redacted":
                    erasure.redact(writer.engine, list(noticed))
                else:
                    erasure.restore(writer.engine, list(noticed))
            except BulkIndexError as error:  # as on a full disk; a deletion must not end in quarantine
                raise DeferredError("the engine is not taking writes") from error
        return [Outcome(parcel.article, "corrected") for parcel in parcels]

    def _stored(self, article_id: str) -> Article | None:
        engine = self._writer.engine
        try:
            return Article.from_document(
                engine.client.get(index=engine.alias("articles"), id=article_id)["_source"]
            )
        except NotFoundError:
            return None
