"""The recent articles that a portal's sources have listed, and what became of each."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from crawler import clues
from crawler.state.memory import PortalMemory
from crawler.state.records import Lead, Origin, PageKind

_OUTCOMES = """
    SELECT listed.url, listed.origin, listed.source, listed.found_at, listed.is_sure, listed.refusal,
        pages.kind, pages.reason, pages.article, articles.missing_page,
        leads.id IS NOT NULL, json_extract(leads.lead, '$.failure')
    FROM listed LEFT JOIN pages USING (portal, key) LEFT JOIN leads USING (portal, key)
        LEFT JOIN articles ON articles.id = pages.article
    WHERE listed.portal = ?
"""


class Outcome(NamedTuple):
    url: str
    origin: Origin
    source: str  # the key of the first that listed it
    found_at: float
    is_sure: bool  # a feed or its very address says that it is an article
    refusal: str | None  # why it was never queued
    kind: PageKind | None  # None until it is fetched or skipped
    reason: str | None
    article: str | None
    missing_page: str | None
    is_waiting: bool
    failure: str | None  # of its last attempt


def note_listed(memory: PortalMemory, leads: Iterable[Lead], refusal: str | None = None) -> None:
    """An address keeps its first listing, unless a feed's word comes later."""
    now = memory.now()
    memory.database.execute_many(
        "INSERT INTO listed VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET "
        "origin = 'feed', source = excluded.source, is_sure = 1, refusal = excluded.refusal "
        "WHERE excluded.origin = 'feed' AND origin != 'feed'",
        [(memory.key, it.key, it.url, it.origin, it.parent, now, _is_sure(it), refusal) for it in leads],
    )


def unlist(memory: PortalMemory, key: str) -> None:
    memory.database.execute("DELETE FROM listed WHERE portal = ? AND key = ?", (memory.key, key))


def unlist_missed(memory: PortalMemory) -> None:
    """Those that a source still lists count again at its next reading."""
    stored = "SELECT key FROM pages WHERE portal = ?1 AND kind = 'article'"
    memory.database.execute(f"DELETE FROM listed WHERE portal = ?1 AND key NOT IN ({stored})", (memory.key,))


def latest_outcomes(memory: PortalMemory, limit: int) -> list[Outcome]:
    """Without those presumed old, unless a feed said otherwise."""
    is_wanted = "pages.kind IS NOT 'skipped' OR listed.origin = 'feed'"
    sql = f"{_OUTCOMES} AND ({is_wanted}) ORDER BY listed.found_at DESC LIMIT ?"
    return [Outcome(*row) for row in memory.database.all(sql, (memory.key, limit))]


def outcome_of(memory: PortalMemory, key: str) -> Outcome | None:
    row = memory.database.one(f"{_OUTCOMES} AND listed.key = ?", (memory.key, key))
    return Outcome(*row) if row else None


def _is_sure(lead: Lead) -> bool:
    return lead.origin == "feed" or clues.looks_like_article(lead.url)
