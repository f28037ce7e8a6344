"""Opens the crawl state: migrates it, refuses a newer one, and sets a damaged one aside."""

from __future__ import annotations

import logging
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock

from crawler.state.schema import MIGRATIONS
from ir.errors import AtalaiaError
from ir.wal import Checkpointer

logger = logging.getLogger(__name__)

FILE_NAME = "crawl.sqlite3"
FORMAT = len(MIGRATIONS)
Parameters = Sequence[Any] | Mapping[str, Any]

_BUSY_SECONDS = 60
_OLDEST_SQLITE = (3, 35)  # `upsert` names no key in its ON CONFLICT
_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class DamagedStateError(sqlite3.DatabaseError):
    """The file fails SQLite's check, or another process found that it does and replaced it."""


class Database:
    """One connection, for one thread. No transaction may span an `await`."""

    def __init__(self, path: Path | None) -> None:
        """Without a path, nothing is stored."""
        if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            raise AtalaiaError(
                f"the crawl state needs SQLite 3.35 or later, and this Python has {sqlite3.sqlite_version}; "
                "use a newer Python, such as conda-forge's, or the Docker image"
            )
        self.path = path
        self._connection = sqlite3.connect(path or ":memory:", timeout=_BUSY_SECONDS, isolation_level=None)
        self._connection.row_factory = sqlite3.Row
        try:
            self._checkpointer = Checkpointer(self._connection, path) if path else None
            self._prepare()
        except BaseException:
            self.close()
            raise
        self._inode = path.stat().st_ino if path else None

    def execute(self, sql: str, parameters: Parameters = ()) -> sqlite3.Cursor:
        if self._checkpointer:
            self._checkpointer.run_if_due()
        return self._connection.execute(sql, parameters)

    def execute_many(self, sql: str, rows: Iterable[Parameters]) -> None:
        with self.transaction():
            self._connection.executemany(sql, rows)

    def all(self, sql: str, parameters: Parameters = ()) -> list[sqlite3.Row]:
        return self.execute(sql, parameters).fetchall()

    def one(self, sql: str, parameters: Parameters = ()) -> sqlite3.Row | None:
        return next(iter(self.all(sql, parameters)), None)

    def value(self, sql: str, parameters: Parameters = ()) -> Any:
        row = self.one(sql, parameters)
        return row[0] if row else None

    def upsert(self, table: str, row: Mapping[str, Any]) -> None:
        names, values = ", ".join(row), ", ".join(f":{name}" for name in row)
        updates = ", ".join(f"{name} = excluded.{name}" for name in row)
        self.execute(
            f"INSERT INTO {table} ({names}) VALUES ({values}) ON CONFLICT DO UPDATE SET {updates}", row
        )

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """An inner transaction joins the outer one."""
        if self._connection.in_transaction:
            yield
            return
        self.execute("BEGIN IMMEDIATE")
        with self._connection:
            yield

    def require_in_place(self) -> None:
        if self.path and not (self.path.exists() and self.path.stat().st_ino == self._inode):
            raise DamagedStateError("it was replaced")

    def close(self) -> None:
        self._connection.close()

    def _prepare(self) -> None:
        found = self.value("PRAGMA user_version")
        if found > FORMAT:
            raise AtalaiaError(
                f"the crawl state {self.path} has format {found}, and this Atalaia reads up to {FORMAT}; "
                "upgrade Atalaia"
            )
        if found == 0:
            self.execute("PRAGMA auto_vacuum = INCREMENTAL")
        # NORMAL survives the death of a process. A power cut may undo the last transactions, each as a
        # whole, and their pages are then fetched again.
        for pragma in ("journal_mode = WAL", "synchronous = NORMAL", "foreign_keys = ON"):
            self.all(f"PRAGMA {pragma}")
        for number, migration in enumerate(MIGRATIONS[found:], found + 1):
            with self.transaction():
                for statement in migration.split(";"):
                    self.execute(statement)
                self.execute(f"PRAGMA user_version = {number}")


def open_state(data_dir: Path, verify: bool = False) -> Database:
    """With `verify`, the whole file is checked first."""
    path = data_dir / FILE_NAME
    with FileLock(data_dir / "crawl-state.lock"):
        try:
            if verify:
                _verify(path)
            return Database(path)
        except sqlite3.DatabaseError as error:
            if not is_damage(error):
                raise
            return _rebuild(path, error)


def is_damage(error: BaseException) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return isinstance(error, DamagedStateError) or code in _DAMAGE_CODES


def _verify(path: Path) -> None:
    with closing(Database(path)) as database:
        try:
            verdict = database.value("PRAGMA integrity_check(1)")
        except UnicodeDecodeError as error:
            raise DamagedStateError("it holds garbled text") from error
        if verdict != "ok":
            raise DamagedStateError(" ".join(verdict.split())[:200])


def _rebuild(path: Path, error: Exception) -> Database:
    aside = path.with_name(f"{path.name}.damaged")
    for suffix in ("-wal", "-shm", ""):
        Path(f"{aside}{suffix}").unlink(missing_ok=True)
        with suppress(FileNotFoundError):
            Path(f"{path}{suffix}").rename(f"{aside}{suffix}")
    logger.warning(
        "the crawl state is corrupt (%s); it was set aside as %s and will be rebuilt", error, aside
    )
    database = Database(path)
    # The outbox is the one part that crawling may not bring back, so what can be read of it is kept.
    with suppress(sqlite3.DatabaseError, UnicodeDecodeError), closing(sqlite3.connect(aside)) as damaged:
        damaged.row_factory = sqlite3.Row
        for row in damaged.execute("SELECT * FROM outbox"):
            database.upsert("outbox", dict(row))
    return database
