"""When an article is read again, and whether a different reading means that its page changed."""

from __future__ import annotations

from crawler.extract.records import Extraction
from crawler.intake.identity import sentences_of
from crawler.options import WatchOptions
from crawler.state.records import ArticleRecord, mark, unpack
from ir.article import Article


def digest_of(url: str, extraction: Extraction | Article, *more: object) -> int:
    # "Há 2 horas" gives another instant at every reading.
    date = None if extraction.date_source == "relative" else str(extraction.date_publish)
    return mark(url, extraction.title, extraction.maintext, extraction.authors, date, *more)


def source_changed(record: ArticleRecord, extraction: Extraction, reader: str) -> bool:
    """A block that merely moved into or out of the body was on the page both times."""
    old_body, new_body = set(unpack(record.body)), extraction.body_hashes
    old_page, new_page = set(unpack(record.blocks)), extraction.block_hashes
    is_same_reader = record.reader == reader
    if is_same_reader and record.title != extraction.title:
        return True
    if old_body and new_body and old_body <= old_page and new_body <= new_page:
        return not (new_body <= old_page and old_body <= new_page)
    return is_same_reader and list(unpack(record.sentences)) != sentences_of(extraction)


def next_revisit(record: ArticleRecord, now: float, options: WatchOptions) -> float | None:
    """Each interval is about the article's age, so they double."""
    born = record.published if record.backfill else record.first_seen
    if born is None or record.flood:
        return None
    due = now + max(0, now - born) + options.first_revisit.total_seconds()
    return due if due - born <= options.revisit_for.total_seconds() else None
