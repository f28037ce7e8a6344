"""The thread that talks to the engine, so that crawling never waits for it."""

from __future__ import annotations

import logging
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import closing
from datetime import timedelta
from pathlib import Path

from crawler.indexer import BATCH, Indexer
from crawler.outbox import Outbox
from crawler.state.database import Database, open_state
from ir.disk import disk_trouble
from ir.engine import ENGINE_ERRORS, explain
from ir.errors import AtalaiaError
from ir.writer import ArticleWriter

logger = logging.getLogger(__name__)

_HEALTH_SECONDS = 20
_RETRY_SECONDS = 2
_STOP_SECONDS = 5
# Allowed on top while no write has failed: the engine may be slow, or another command may hold the lock.
_SLOW_BATCH_SECONDS = 120


class Courier(threading.Thread):
    """Delivers the outbox, and calls `publish` (which sends portal health) a few times a minute."""

    def __init__(
        self, data_dir: Path, writer: ArticleWriter, publish: Callable[[Database], None], pause: timedelta
    ) -> None:
        super().__init__(name="courier", daemon=True)
        self._data_dir, self._writer, self._publish = data_dir, writer, publish
        self._pause_seconds = pause.total_seconds()
        self._wake, self._stopping = threading.Event(), False
        self._publish_at = time.monotonic() + 5
        self.trouble: str | None = None  # why the engine is not taking articles
        self.failure: Exception | None = None  # what ended the thread

    def run(self) -> None:
        try:
            with closing(open_state(self._data_dir)) as database:
                indexer = Indexer(database, self._writer)
                while not self._stopping:
                    self._wake.wait(self._round(database, indexer))
                    self._wake.clear()
        except Exception as error:
            self.failure = error

    def drain(self, database: Database, patience: timedelta, is_abandoned: Callable[[], bool]) -> int:
        """Waits for what is in the outbox now, for as long as it shrinks. Returns how much is left."""
        outbox = Outbox(database)
        last_id, fewest, progressed_at = outbox.last_id(), None, 0.0
        self._pause_seconds = 0.1
        self._wake.set()
        is_answering = not outbox.count_pending() or self._writer.engine.is_available()
        while left := outbox.count_pending(last_id):
            if self.failure:
                raise self.failure
            if fewest is None or left < fewest:
                fewest, progressed_at = left, time.monotonic()
            allowed = patience.total_seconds() + (
                _SLOW_BATCH_SECONDS if is_answering and not self.trouble else 0
            )
            if time.monotonic() - progressed_at > allowed or is_abandoned():
                break
            time.sleep(0.05)
        if left and not is_answering:
            self.trouble = self.trouble or "the engine does not answer"
        return left

    def stop(self) -> None:
        """A write that is still under way is left behind: its articles stay in the outbox."""
        self._stopping = True
        self._wake.set()
        self.join(_STOP_SECONDS)

    def _round(self, database: Database, indexer: Indexer) -> float:
        """Returns the seconds until the next."""
        try:
            delivered = indexer.deliver()
            if time.monotonic() >= self._publish_at:
                self._publish_at = time.monotonic() + _HEALTH_SECONDS
                indexer.check_index()
                self._publish(database)
        except (*ENGINE_ERRORS, AtalaiaError) as error:
            full = disk_trouble(self._writer.engine)
            trouble = full or (str(error) if isinstance(error, AtalaiaError) else explain(error))
            if self.trouble is None or (full and full != self.trouble):
                logger.warning("%s. Articles wait in the outbox.", trouble)
            self.trouble = trouble
            return _RETRY_SECONDS
        except sqlite3.OperationalError as error:
            if "locked" not in str(error):
                raise
            return _RETRY_SECONDS
        if delivered and self.trouble:
            logger.info("the engine is taking articles again")
            self.trouble = None
        return 0 if delivered == BATCH else self._pause_seconds
