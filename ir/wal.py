"""Keeps a SQLite file's write-ahead log short, without the race that can corrupt the file.

Before 3.51.3, SQLite may lose a transaction that one connection commits while another starts a checkpoint
(https://sqlite.org/wal.html#walresetbug). Its automatic checkpoints take no write lock, so they are turned
off, and ours hold that lock. The one made by the last connection to close is safe: nobody else is there.
"""

from __future__ import annotations

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

MAX_LOG_BYTES = 4 * 1024 * 1024  # about where SQLite itself would checkpoint
_LOCK_SECONDS = 0.1  # busy writers must not put it off for ever, nor it hold them up


class Checkpointer:
    """One for each connection that writes."""

    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self._connection, self._path = connection, path.absolute()
        self._changes = -1
        connection.execute("PRAGMA wal_autocheckpoint = 0").close()
        # A log that was copied whole is cut back to this, so a longer one has something to copy.
        connection.execute(f"PRAGMA journal_size_limit = {MAX_LOG_BYTES}").close()

    def run_if_due(self) -> None:
        """Call it before each statement. A checkpoint that fails is tried again after the next write."""
        if self._connection.in_transaction or self._changes == self._connection.total_changes:
            return
        self._changes = self._connection.total_changes
        with suppress(FileNotFoundError, sqlite3.DatabaseError):
            if Path(f"{self._path}-wal").stat().st_size > MAX_LOG_BYTES:
                # A connection cannot checkpoint within its own transaction, so another holds the lock.
                with closing(self._connect()) as holder:
                    holder.execute("BEGIN IMMEDIATE")
                    self._connection.execute("PRAGMA wal_checkpoint(PASSIVE)").close()

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(f"{self._path.as_uri()}?mode=rw", uri=True, timeout=_LOCK_SECONDS)
