"""What the crawl state knows of one address."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from crawler import clues
from crawler.health.assessment import assess
from crawler.health.reasons import describe
from crawler.options import CrawlOptions
from crawler.portal import Portal
from crawler.scope import PortalList
from crawler.site import host_key
from crawler.state.database import Database
from crawler.state.habits import Habits
from crawler.state.listed import Outcome, outcome_of
from crawler.state.memory import PortalMemory
from crawler.state.records import ArticleRecord, PageRecord
from ir.urls import article_id, url_key

_SOURCES = {"feed": "the feed or news sitemap", "front": "the front page", "listing": "the section"}


@dataclass(frozen=True, kw_only=True)
class Explanation:
    reason: str  # a slug: "collected", or why not
    detail: str
    portal: Portal | None = None
    may_be_fetched: bool = False  # an enabled portal's entry allows it
    article: str | None = None  # its id, if it was collected
    listed_in: str | None = None
    fetched_at: datetime | None = None
    retry_at: datetime | None = None
    trouble: str | None = None  # the whole portal's


def explain_address(
    database: Database, portals: Sequence[Portal], url: str, options: CrawlOptions, now: float
) -> Explanation:
    listed = PortalList(portals)
    if (portal := listed.find(url)) is None:
        return _outside(portals, url)
    memory = PortalMemory(database, portal.url)
    key = url_key(Habits(memory).without_noise(url))
    if listed.excludes(url):
        return Explanation(reason="excluded", detail="it matches the portal's `exclude`", portal=portal)
    page, outcome = memory.page(key), outcome_of(memory, key)
    if record := memory.article_at(key) or memory.article(article_id(url)):
        found = _collected(database, record, key)
    elif not listed.scope_of(portal).includes(url):
        found = _because("not_included")
    else:
        found = _waiting(memory, key) or (_passed_over(page) if page else _unseen(memory, url, outcome))
    (health,) = assess(database, [portal], options, now)
    return replace(
        found,
        portal=portal,
        may_be_fetched=True,
        listed_in=_listed_in(memory, outcome) if outcome else None,
        trouble=health.detail if health.status != "ok" else None,
    )


def _outside(portals: Sequence[Portal], url: str) -> Explanation:
    host = host_key(url)
    related = (p for p in portals if f".{host}".endswith(f".{host_key(p.url)}") and p.kind == "portal")
    near = next((f"; {portal.name} takes only what lies under {portal.url}" for portal in related), "")
    return Explanation(reason="not_listed", detail=f"it belongs to no listed and enabled portal{near}")


def _collected(database: Database, record: ArticleRecord, key: str) -> Explanation:
    reason, detail = "collected", f'it was collected as "{record.title}"'
    if key != url_key(record.url):
        detail += f", at {record.url}"
    if parcel := database.one(
        "SELECT rejection FROM outbox WHERE article = ? ORDER BY id DESC", (record.id,)
    ):
        reason = "quarantined" if parcel[0] else "in_outbox"
        detail += f"; the engine rejected it ({parcel[0]})" if parcel[0] else "; it waits for the engine"
    elif record.missing_page:
        reason, detail = "incomplete", f"{detail}, without its later page {record.missing_page}"
    if record.missing:
        detail += "; the portal has since taken it down"
    if record.backfill:
        detail += "; it is backfill, and raised no alert"
    return Explanation(
        reason=reason, detail=detail, article=record.id, fetched_at=_instant(record.fetched_at)
    )


def _waiting(memory: PortalMemory, key: str) -> Explanation | None:
    sql = "SELECT json_extract(lead, '$.failure'), not_before FROM leads WHERE portal = ? AND key = ?"
    row = memory.database.one(sql, (memory.key, key))
    return replace(_because(row[0] or "waiting"), retry_at=_instant(row[1])) if row else None


def _passed_over(page: PageRecord) -> Explanation:
    if page.kind == "skipped":
        return _because("listed_as_old" if page.reason == "date" else "presumed_old")
    found = _because("too_old" if page.kind == "old" else page.reason or "not_fetched")
    return replace(found, fetched_at=_instant(page.seen_at), retry_at=_instant(page.retry_at))


def _unseen(memory: PortalMemory, url: str, outcome: Outcome | None) -> Explanation:
    if outcome:
        return _because(outcome.refusal or "not_fetched")
    if memory.portal().terms is None:
        return _because("not_crawled")
    return _because("unwanted" if clues.is_unwanted(url) else "not_seen")


def _because(reason: str) -> Explanation:
    return Explanation(reason=reason, detail=describe(reason).detail)


def _listed_in(memory: PortalMemory, outcome: Outcome) -> str:
    source = memory.source(outcome.source)
    return f"{_SOURCES.get(outcome.origin, 'the sitemap')} {source.url if source else outcome.source}"


def _instant(seconds: float | None) -> datetime | None:
    return datetime.fromtimestamp(seconds, UTC) if seconds else None
