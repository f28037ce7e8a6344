"""Puts an article in the outbox, in the same transaction that makes it known."""

from __future__ import annotations

import time
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Literal

from crawler.discovery import hints
from crawler.extract.records import Extraction
from crawler.fetch.site import Reply
from crawler.intake import changes, identity
from crawler.intake.conversions import article_of
from crawler.outbox import Outbox
from crawler.session import PortalSession
from crawler.state.records import ArticleRecord, Lead, PageRecord, pack
from ir.article import Article
from ir.urls import article_id, url_key

Stored = Literal["new", "updated", "known"]


@dataclass(frozen=True)
class Reading:
    lead: Lead
    reply: Reply
    extraction: Extraction
    url: str  # the address that names the article


def store(session: PortalSession, reading: Reading, known: ArticleRecord | None) -> Stored:
    """`known` is the article that the page was found to show, if it is not a new one."""
    memory, now = session.memory, time.time()
    with memory.database.transaction():
        known = memory.article(known.id if known else article_id(reading.url))
        if known and _is_mere_copy(known, reading):
            result: Stored = "known"
            record = known
        else:
            record = _record(session, reading, known, now)
            is_same = known and known.digest == record.digest and not known.missing
            result = "new" if known is None else "known" if is_same else "updated"
            if result != "known":
                changed = known is not None and changes.source_changed(
                    known, reading.extraction, session.reader
                )
                Outbox(memory.database).put(_article(session, reading, record), changed)
                record.hints = 0
            record.revisit_at = changes.next_revisit(record, now, session.tools.watch)
            memory.save_article(record, identity.marks_of(memory.key, record.url, reading.extraction))
        for key in {reading.lead.key, url_key(reading.reply.url), url_key(reading.url)}:
            memory.save_page(PageRecord(key=key, kind="article", article=record.id, likely=True, seen_at=now))
            memory.drop_lead(key)
    return result


def _is_mere_copy(known: ArticleRecord, reading: Reading) -> bool:
    """A second address leaves the article as it is, unless it is where the article has moved."""
    own = url_key(known.url)
    if own in (reading.lead.key, url_key(reading.reply.url)):
        return False
    if hints.is_copy(reading.reply.url, reading.lead.anchor):
        return True
    has_moved = known.missing or hints.is_copy(known.url) or not identity.has_title(known, reading.extraction)
    return not has_moved


def _record(
    session: PortalSession, reading: Reading, known: ArticleRecord | None, now: float
) -> ArticleRecord:
    extraction, lead, portal = reading.extraction, reading.lead, session.portal
    published = extraction.date_publish.timestamp() if extraction.date_publish else None
    record = ArticleRecord(
        id=article_id(reading.url),
        url=reading.url,
        title=extraction.title or "",
        published=published,
        precision=extraction.date_precision,
        first_seen=reading.reply.fetched_at.timestamp(),
        backfill=known.backfill if known else _is_backfill(session, reading, now),
        fetched_at=reading.reply.fetched_at.timestamp(),
        reader=session.reader,
        digest=changes.digest_of(reading.url, extraction, portal.name, portal.city, portal.tags),
        sentences=pack(identity.sentences_of(extraction)),
        body=pack(extraction.body_hashes),
        blocks=pack(extraction.block_hashes),
        feed_title=lead.feed_title,
        feed_date=lead.feed_date,
        etag=reading.reply.validators.etag,
        last_modified=reading.reply.validators.last_modified,
    )
    return replace(record, id=known.id, first_seen=known.first_seen, hints=known.hints) if known else record


def _is_backfill(session: PortalSession, reading: Reading, now: float) -> bool:
    """What is published while the first sweep runs is news all the same."""
    portal, published = session.memory.portal(), reading.extraction.date_publish
    if portal.filled or (published and portal.first_seen < published.timestamp() <= now):
        return False
    slack = timedelta(days=1) if reading.extraction.date_precision == "day" else timedelta(hours=1)
    is_young = published is None or (published + slack).timestamp() > portal.first_seen
    return not (reading.lead.is_news and is_young)


def _article(session: PortalSession, reading: Reading, record: ArticleRecord) -> Article:
    first_seen = datetime.fromtimestamp(record.first_seen, UTC)
    article = article_of(session.portal, reading.extraction, record.url, first_seen, backfill=record.backfill)
    return replace(article, id=record.id, date_modify=reading.reply.fetched_at)
