"""What the crawl state holds about one portal."""

from __future__ import annotations

import json
import sqlite3
import time
from collections.abc import Iterable
from dataclasses import fields
from typing import Any, TypeVar

from crawler.state.database import Database
from crawler.state.records import ArticleRecord, Clock, Lead, PageRecord, PortalRecord, SourceRecord, unpack
from ir.urls import url_key

T = TypeVar("T")
_Record = ArticleRecord | Lead | PageRecord | SourceRecord


class PortalMemory:
    def __init__(self, database: Database, portal_url: str, clock: Clock = time.time) -> None:
        self.database, self.key, self.now = database, url_key(portal_url), clock

    def portal(self) -> PortalRecord:
        now = self.now()
        found = self._select(PortalRecord, "portals")
        return found[0] if found else PortalRecord(first_seen=now, listed_at=now)

    def update_portal(self, **values: object) -> None:
        now = self.now()
        with self.database.transaction():
            self.database.execute(
                "INSERT OR IGNORE INTO portals (portal, first_seen, listed_at) VALUES (?, ?, ?)",
                (self.key, now, now),
            )
            changes = ", ".join(f"{name} = ?" for name in values)
            self.database.execute(
                f"UPDATE portals SET {changes} WHERE portal = ?", (*values.values(), self.key)
            )

    def page(self, key: str) -> PageRecord | None:
        return next(iter(self._select(PageRecord, "pages", "AND key = ?", key)), None)

    def save_page(self, page: PageRecord) -> None:
        self._save("pages", page)

    def latest_likely_pages(self, limit: int) -> list[PageRecord]:
        return self._select(PageRecord, "pages", "AND likely ORDER BY seen_at DESC LIMIT ?", limit)

    def sources(self) -> list[SourceRecord]:
        return self._select(SourceRecord, "sources", "ORDER BY rowid")

    def source(self, key: str) -> SourceRecord | None:
        return next(iter(self._select(SourceRecord, "sources", "AND key = ?", key)), None)

    def save_source(self, source: SourceRecord) -> None:
        self._save("sources", source)

    def drop_source(self, key: str) -> None:
        self.database.execute("DELETE FROM sources WHERE portal = ? AND ? IN (key, parent)", (self.key, key))

    def leads(self, urgent_only: bool) -> list[Lead]:
        rows = self.database.all(
            "SELECT lead FROM leads WHERE portal = ? AND urgent >= ? AND not_before <= ? ORDER BY id",
            (self.key, urgent_only, self.now()),
        )
        return [Lead(**json.loads(row[0])) for row in rows]

    def is_postponed(self, key: str) -> bool:
        sql = "SELECT 1 FROM leads WHERE portal = ? AND key = ? AND not_before > ?"
        return self.database.value(sql, (self.key, key, self.now())) is not None

    def save_lead(self, lead: Lead, urgent: bool, not_before: float = 0) -> None:
        row = {"portal": self.key, "key": lead.key, "lead": json.dumps(_values(lead)), "urgent": urgent}
        self.database.upsert("leads", row | {"found_at": self.now(), "not_before": not_before})

    def drop_lead(self, key: str) -> None:
        self.database.execute("DELETE FROM leads WHERE portal = ? AND key = ?", (self.key, key))

    def shapes(self) -> dict[str, tuple[int, int]]:
        """How many pages of each shape of address were articles, and how many were not."""
        rows = self.database.all("SELECT shape, articles, others FROM shapes WHERE portal = ?", (self.key,))
        return {shape: (articles, others) for shape, articles, others in rows}

    def save_shape(self, shape: str, articles: int, others: int) -> None:
        row = {"portal": self.key, "shape": shape, "articles": articles, "others": others}
        self.database.upsert("shapes", row | {"seen_at": self.now()})

    def article(self, article_id: str) -> ArticleRecord | None:
        return next(iter(self._select(ArticleRecord, "articles", "AND id = ?", article_id)), None)

    def article_at(self, key: str) -> ArticleRecord | None:
        page = self.page(key)
        return self.article(page.article) if page and page.article else None

    def addresses_of(self, article_id: str) -> list[str]:
        """Their keys, the latest first."""
        sql = "SELECT key FROM pages WHERE article = ? ORDER BY seen_at DESC"
        return [key for (key,) in self.database.all(sql, (article_id,))]

    def latest_articles(self, limit: int) -> list[ArticleRecord]:
        """Removed ones come last."""
        return self._select(ArticleRecord, "articles", "ORDER BY missing, first_seen DESC LIMIT ?", limit)

    def articles_marked(self, marks: Iterable[int]) -> list[ArticleRecord]:
        sql = "SELECT article FROM marks WHERE mark = ? LIMIT 20"
        ids = dict.fromkeys(row[0] for mark in marks for row in self.database.all(sql, (mark,)))
        return [record for record in map(self.article, ids) if record]

    def save_article(self, record: ArticleRecord, marks: Iterable[int] = ()) -> None:
        self._save("articles", record)
        self.database.execute_many(
            "INSERT OR IGNORE INTO marks VALUES (?, ?)", [(m, record.id) for m in marks]
        )

    def update_article(self, article_id: str, **values: object) -> None:
        changes = ", ".join(f"{name} = ?" for name in values)
        self.database.execute(f"UPDATE articles SET {changes} WHERE id = ?", (*values.values(), article_id))

    def next_revisit(self, now: float) -> ArticleRecord | None:
        due = self._select(ArticleRecord, "articles", "AND revisit_at <= ? ORDER BY revisit_at LIMIT 1", now)
        return next(iter(due), None)

    def incomplete_articles(self, since: float, read_before: float, limit: int) -> list[ArticleRecord]:
        """Stories that lack a later page, the longest unread first."""
        condition = "AND missing_page IS NOT NULL AND NOT missing AND first_seen >= ? AND fetched_at < ?"
        order = "ORDER BY fetched_at LIMIT ?"
        return self._select(ArticleRecord, "articles", f"{condition} {order}", since, read_before, limit)

    def latest_blocks(self, limit: int) -> list[frozenset[int]]:
        sql = "SELECT blocks FROM articles WHERE portal = ? ORDER BY first_seen DESC LIMIT ?"
        return [frozenset(unpack(row[0])) for row in self.database.all(sql, (self.key, limit))]

    def latest_addresses(self, limit: int, backfill: bool) -> list[set[str]]:
        """For each of the latest articles, the keys of all its addresses."""
        order = "published DESC, first_seen" if backfill else "first_seen DESC"
        sql = f"SELECT id FROM articles WHERE portal = ? AND backfill = ? ORDER BY {order} LIMIT ?"
        return [set(self.addresses_of(key)) for (key,) in self.database.all(sql, (self.key, backfill, limit))]

    def last_article_at(self) -> float | None:
        sql = "SELECT max(min(coalesce(published, first_seen), first_seen)) FROM articles WHERE portal = ?"
        instant: float | None = self.database.value(sql, (self.key,))
        return instant

    def has_article_since(self, instant: float) -> bool:
        sql = "SELECT 1 FROM articles WHERE portal = ? AND first_seen >= ? LIMIT 1"
        return self.database.value(sql, (self.key, instant)) is not None

    def hurry_failing_sources(self, failing_since: float) -> None:
        """Makes due the failing sources of every portal that has been failing since then, or for less."""
        self.database.execute(
            "UPDATE sources SET polled_at = NULL "
            "WHERE failures AND portal IN (SELECT portal FROM portals WHERE failing_since >= ?)",
            (failing_since,),
        )

    def hurry_what_waits(self) -> None:
        """Makes due the postponed leads, and the articles that there is cause to read again."""
        self.database.execute("UPDATE leads SET not_before = 0 WHERE portal = ?", (self.key,))
        self.database.execute("UPDATE articles SET revisit_at = 0 WHERE portal = ? AND hints", (self.key,))

    def reconsider(self) -> None:
        """Forgets what was passed over, and has the next sweep go all the way."""
        with self.database.transaction():
            for statement in (
                "DELETE FROM pages WHERE portal = ? AND kind != 'article'",
                "DELETE FROM listed WHERE portal = ?",
                "DELETE FROM shapes WHERE portal = ?",
                "UPDATE sources SET read_at = NULL, polled_at = NULL, newest = NULL WHERE portal = ?",
                "UPDATE portals SET swept_at = NULL, guessed_at = NULL WHERE portal = ?",
            ):
                self.database.execute(statement, (self.key,))

    def reread_since(self, instant: float, reader: str) -> None:
        """Makes due the articles that were read with other settings than `reader`."""
        self.database.execute(
            "UPDATE articles SET revisit_at = 0 WHERE portal = ? AND first_seen >= ? AND reader != ?",
            (self.key, instant, reader),
        )

    def _select(self, kind: type[T], table: str, condition: str = "", *parameters: object) -> list[T]:
        rows = self.database.all(
            f"SELECT * FROM {table} WHERE portal = ? {condition}", (self.key, *parameters)
        )
        return [kind(**_without_portal(row)) for row in rows]

    def _save(self, table: str, record: _Record) -> None:
        self.database.upsert(table, _values(record) | {"portal": self.key})


def _values(record: _Record) -> dict[str, Any]:
    return {field.name: getattr(record, field.name) for field in fields(record)}


def _without_portal(row: sqlite3.Row) -> dict[str, Any]:
    values = dict(row)
    del values["portal"]
    return values
