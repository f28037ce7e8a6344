"""Articles on their way to the engine, and the quarantine of those that it rejected."""

from __future__ import annotations

import json
import sqlite3
import time
from collections.abc import Collection
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from crawler.state.database import FILE_NAME, Database, is_damage
from crawler.state.records import Clock
from ir.article import Article

# A post that its author `deleted`, a thread that is `redacted` of one, or one that is `restored` to view.
Erasure = Literal["deleted", "redacted", "restored"]
# `reread` is a page whose source is not known to have changed, so it can make no new version.
Action = Literal["changed", "reread", "removed", "deleted", "redacted", "restored"]


@dataclass(frozen=True)
class Backlog:
    pending: int = 0
    quarantined: int = 0


@dataclass(frozen=True)
class Parcel:
    id: int
    article: str
    url: str
    action: Action
    payload: str
    queued_at: float
    rejection: str | None

    @property
    def queued(self) -> datetime:
        return datetime.fromtimestamp(self.queued_at, UTC)

    def unpack(self) -> Article:
        return Article.from_document(json.loads(self.payload))


class Outbox:
    def __init__(self, database: Database, clock: Clock = time.time) -> None:
        self._database, self._now = database, clock

    def put(self, article: Article, source_changed: bool) -> None:
        payload = json.dumps(article.to_document())
        self._add(article.id, article.url, "changed" if source_changed else "reread", payload)

    def put_removal(self, article_id: str, url: str) -> None:
        self._add(article_id, url, "removed", "")

    def put_erasure(self, article_id: str, url: str, action: Erasure) -> None:
        """The text that was waiting, or in quarantine, goes at once."""
        self._database.execute("DELETE FROM outbox WHERE article = ? AND payload != ''", (article_id,))
        self._add(article_id, url, action, "")

    def pending(self, limit: int) -> list[Parcel]:
        rows = self._database.all(
            "SELECT * FROM outbox WHERE rejection IS NULL ORDER BY id LIMIT ?", (limit,)
        )
        return [Parcel(**row) for row in rows]

    def count_pending(self, up_to: int | None = None) -> int:
        sql = "SELECT count(*) FROM outbox WHERE rejection IS NULL AND id <= coalesce(?, id)"
        return int(self._database.value(sql, (up_to,)))

    def last_id(self) -> int:
        return int(self._database.value("SELECT max(id) FROM outbox") or 0)

    def done(self, parcel: Parcel) -> None:
        """Earlier readings of the article go too: delivered later, they would undo this one."""
        first = 0 if parcel.payload else parcel.id
        self._database.execute(
            "DELETE FROM outbox WHERE article = ? AND id BETWEEN ? AND ?", (parcel.article, first, parcel.id)
        )

    def reject(self, parcel: Parcel, reason: str) -> None:
        self._database.execute("UPDATE outbox SET rejection = ? WHERE id = ?", (reason, parcel.id))

    def quarantined(self) -> list[Parcel]:
        rows = self._database.all("SELECT * FROM outbox WHERE rejection IS NOT NULL ORDER BY id")
        return [Parcel(**row) for row in rows]

    def release(self, parcels: Collection[Parcel]) -> None:
        self._database.execute_many(
            "UPDATE outbox SET rejection = NULL WHERE id = ?", [(p.id,) for p in parcels]
        )

    def backlog(self) -> Backlog:
        total, quarantined = self._database.all("SELECT count(*), count(rejection) FROM outbox")[0]
        return Backlog(total - quarantined, quarantined)

    def _add(self, article_id: str, url: str, action: Action, payload: str) -> None:
        self._database.execute(
            "INSERT INTO outbox (article, url, action, payload, queued_at) VALUES (?, ?, ?, ?, ?)",
            (article_id, url, action, payload, self._now()),
        )


def backlog(data_dir: Path) -> Backlog:
    """Leaves a missing or damaged crawl state as it is, for the next crawl to make."""
    path = data_dir / FILE_NAME
    if not path.exists():
        return Backlog()
    try:
        with closing(sqlite3.connect(path)) as connection:
            if not connection.execute("PRAGMA user_version").fetchone()[0]:
                return Backlog()
        with closing(Database(path)) as database:
            return Outbox(database).backlog()
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            return Backlog()
        raise
