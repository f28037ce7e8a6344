"""Puts an article in the outbox, in the same transaction that makes it known."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Literal

from crawler import clues
from crawler.extract.records import Extraction
from crawler.intake import changes, floods, identity
from crawler.intake.conversions import article_of
from crawler.session import PortalSession
from crawler.site import Reply, key_of
from crawler.state.records import ArticleRecord, Lead, PageRecord, PortalRecord, pack, unpack
from ir.article import Article
from ir.urls import article_id

Stored = Literal["new", "updated", "known"]
# An origin of its own, or it would count against the news that its source lists meanwhile.
_MARKED_FLOOD = "flood"


@dataclass(frozen=True)
class ArticlePage:
    lead: Lead
    reply: Reply
    extraction: Extraction
    url: str  # the address that names the article


class Reading(ArticlePage):
    """Its released name."""


def store_article(
    session: PortalSession, article: Article, *, lead: Lead | None = None, source_changed: bool = True
) -> Stored:
    """Takes an article from any kind of source, with `date_download` as the moment of this reading.

    The portal's name, backfill, floods, repeats, versions and health are settled from here on.
    """
    memory, portal, now = session.memory, session.portal, session.memory.now()
    read_at = article.date_download
    with memory.database.transaction():
        known = memory.article(article.id)
        published = article.date_publish.timestamp() if article.date_publish else None
        if known:
            backfill, flood, origin = known.backfill, known.flood, known.origin
        else:
            origin = "source" if lead is None else _MARKED_FLOOD if lead.in_flood else lead.origin
            backfill = _is_backfill(memory.portal(), article, bool(lead and lead.is_news), now)
            flood = not backfill and (
                origin == _MARKED_FLOOD or floods.is_flooding(memory, origin, published)
            )
        record = ArticleRecord(
            id=article.id,
            url=article.url,
            title=article.title,
            published=published,
            precision=article.date_precision,
            first_seen=known.first_seen if known else read_at.timestamp(),
            backfill=bool(backfill or flood),  # SQLite gives 0 or 1, which the engine refuses
            flood=flood,
            origin=origin,
            fetched_at=read_at.timestamp(),
            reader=session.reader,
            digest=changes.digest_of(article.url, article, portal.name, portal.city, portal.tags),
            sentences=pack(identity.sentences_of(article)),
        )
        if known and known.digest == record.digest and not known.missing:
            memory.save_article(replace(record, hints=known.hints))
            return "known"
        memory.save_article(record)
        _note_addresses(session, record.id, {key_of(article.url)})
        article = replace(article, portal=portal.name, portal_city=portal.city, portal_tags=portal.tags)
        first_seen = datetime.fromtimestamp(record.first_seen, UTC)
        article = replace(article, date_download=first_seen, date_modify=read_at, backfill=record.backfill)
        session.outbox.put(article, known is not None and source_changed)
    return "updated" if known else "new"


def mark_removed(session: PortalSession, record: ArticleRecord) -> None:
    with session.memory.database.transaction():
        session.memory.update_article(record.id, missing=True)
        session.outbox.put_removal(record.id, record.url)


def store(session: PortalSession, reading: ArticlePage, known: ArticleRecord | None) -> Stored:
    """Stores a page's article. `known` is the one that the page was found to show, if it is not new."""
    with session.memory.database.transaction():
        own_id = known.id if known else article_id(reading.url)
        known = session.memory.article(own_id)
        is_copy = known is not None and _is_mere_copy(known, reading)
        result = "known" if is_copy else _store_page(session, reading, own_id, known)
        if known and is_copy and _may_have_moved(known, reading):
            session.memory.update_article(own_id, revisit_at=0, hints=known.hints + 1)
        _note_addresses(session, own_id, {reading.lead.key, key_of(reading.reply.url), key_of(reading.url)})
    return result


def _store_page(
    session: PortalSession, page: ArticlePage, own_id: str, known: ArticleRecord | None
) -> Stored:
    """Also keeps what only a page has, for the next time that it is read."""
    memory, lead, extraction = session.memory, page.lead, page.extraction
    article = article_of(session.portal, extraction, page.url, page.reply.fetched_at, backfill=False)
    if known and extraction.missing_page and _has_more(known, extraction):
        return "known"
    # The rest of a story that was stored short is no edit.
    is_comparable = known is not None and known.missing_page == extraction.missing_page
    changed = (
        known is not None and is_comparable and changes.source_changed(known, extraction, session.reader)
    )
    result = store_article(session, replace(article, id=own_id), lead=lead, source_changed=changed)
    record = memory.article(own_id)
    assert record
    record.body, record.blocks = pack(extraction.body_hashes), pack(extraction.block_hashes)
    record.feed_title, record.feed_date = lead.feed_title, lead.feed_date
    record.missing_page = extraction.missing_page
    record.etag, record.last_modified = page.reply.validators
    record.revisit_at = changes.next_revisit(record, memory.now(), session.tools.watch)
    memory.save_article(record, identity.marks_of(memory.key, page.url, extraction))
    return result


def _has_more(known: ArticleRecord, extraction: Extraction) -> bool:
    """A page that goes missing must not take with it the text that it once gave."""
    is_shorter = len(unpack(known.body)) > len(extraction.body_hashes)
    return (
        is_shorter
        and not known.missing
        and known.missing_page != extraction.missing_page
        and bool(known.digest)
    )


def _note_addresses(session: PortalSession, article: str, keys: set[str]) -> None:
    memory = session.memory
    for key in keys:
        memory.save_page(
            PageRecord(key=key, kind="article", article=article, likely=True, seen_at=memory.now())
        )
        memory.drop_lead(key)


def _is_mere_copy(known: ArticleRecord, reading: ArticlePage) -> bool:
    """A second address leaves the article as it is, unless it is where the article has moved."""
    own = key_of(known.url)
    if own in (reading.lead.key, key_of(reading.reply.url)):
        return False
    if clues.is_copy(reading.reply.url, reading.lead.anchor):
        return True
    has_moved = known.missing or clues.is_copy(known.url) or not identity.has_title(known, reading.extraction)
    return not has_moved


def _may_have_moved(known: ArticleRecord, page: ArticlePage) -> bool:
    """A source announces it at another address, so it may have left its own."""
    is_elsewhere = key_of(page.url) != key_of(known.url) and not clues.is_copy(page.url, page.lead.anchor)
    return page.lead.is_news and is_elsewhere


def _is_backfill(portal: PortalRecord, article: Article, is_news: bool, now: float) -> bool:
    """What is published while the first sweep runs is news all the same."""
    published = article.date_publish
    if portal.filled or (published and portal.first_seen < published.timestamp() <= now):
        return False
    slack = timedelta(days=1) if article.date_precision == "day" else timedelta(hours=1)
    is_young = published is None or (published + slack).timestamp() > portal.first_seen
    return not (is_news and is_young)
