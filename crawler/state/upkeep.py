"""Keeps the crawl state small, and in step with the index that it fills."""

from __future__ import annotations

import logging
import time
from collections.abc import Iterable
from datetime import timedelta

from crawler.state.database import Database
from ir.urls import article_id, url_key

logger = logging.getLogger(__name__)

# Health compares a portal with its last weeks, so articles are remembered for at least this long.
REMEMBERED = timedelta(days=30)
_LEAD_LIFETIME = timedelta(days=7)
_ROWS_PER_TRANSACTION = 5000
# Telegram gives a post only once, and its text is needed again whenever its thread grows.
_THREAD_SEEN_AT = """max(seen_at, coalesce(
    (SELECT seen_at FROM posts WHERE portal = channel_posts.portal AND key = channel_posts.key), 0))"""


def prune(database: Database, max_age: timedelta, now: float) -> None:
    """The outbox and the quarantine are never pruned."""
    forgotten = now - max(REMEMBERED, 2 * max_age).total_seconds()
    # In small steps, so that the other processes are never kept waiting for long.
    for table, key, column, before in (
        ("articles", "rowid", "fetched_at", forgotten),
        ("pages", "portal, key", "seen_at", forgotten),
        ("listed", "portal, key", "found_at", forgotten),
        ("posts", "portal, key", "coalesce(check_at, seen_at)", forgotten),
        ("channel_posts", "rowid", _THREAD_SEEN_AT, forgotten),
        ("shapes", "portal, shape", "seen_at", forgotten),
        ("sources", "rowid", "polled_at", forgotten),
        ("portals", "portal", "listed_at", forgotten),
        ("leads", "rowid", "found_at", now - _LEAD_LIFETIME.total_seconds()),
        ("hosts", "host", "max(last_at, held_until)", now - timedelta(days=1).total_seconds()),
    ):
        sql = f"DELETE FROM {table} WHERE ({key}) IN (SELECT {key} FROM {table} WHERE {column} < ? LIMIT ?)"
        while database.execute(sql, (before, _ROWS_PER_TRANSACTION)).rowcount:
            pass
    database.all("PRAGMA incremental_vacuum")


def collect_again(database: Database, urls: Iterable[str]) -> None:
    """Has the articles at these addresses read and sent again, though their pages have not changed."""
    database.execute_many(
        "UPDATE articles SET digest = 0, hints = 1, revisit_at = 0 "
        "WHERE id = ? OR id IN (SELECT article FROM pages WHERE key = ?)",
        [(article_id(url), url_key(url)) for url in urls],
    )


def filled_index(database: Database) -> str | None:
    identity: str | None = database.value("SELECT value FROM meta WHERE name = 'index'")
    return identity


def follow_index(database: Database, identity: str) -> None:
    """When the articles index is not the one that was filled, everything is fetched anew."""
    if filled_index(database) == identity:
        return
    with database.transaction():
        if filled_index(database) not in (None, identity):
            logger.warning("the articles index is not the one that was filled before; filling it again")
            for table in ("marks", "articles", "pages", "listed"):
                database.execute(f"DELETE FROM {table}")
            database.execute("UPDATE sources SET read_at = NULL, polled_at = NULL, newest = NULL")
            database.execute("UPDATE portals SET filled = 0, swept_at = NULL, first_seen = ?", (time.time(),))
        database.upsert("meta", {"name": "index", "value": identity})
