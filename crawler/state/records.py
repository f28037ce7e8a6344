"""The rows of the crawl state. Instants are seconds since 1970."""

from __future__ import annotations

import hashlib
import struct
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Literal

from crawler.site import Validators
from ir.article import DatePrecision

Clock = Callable[[], float]
# Where an address was found. `bulk` is a sitemap that gives no dates.
Origin = Literal["feed", "front", "sitemap", "listing", "bulk", "article"]
# `skipped` was presumed old, from its neighbours or from a feed's date, and never fetched.
PageKind = Literal["article", "old", "skipped", "other"]
SourceKind = Literal["front", "feed", "index", "sitemap", "listing"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Lead:
    """An address that is waiting to be fetched. Its fields are stored as JSON, by these names."""

    url: str
    key: str
    origin: Origin
    parent: str  # the key of the page, feed or sitemap that listed it
    is_likely: bool = True  # to be an article
    anchor: str = ""
    feed_title: str | None = None
    feed_date: float | None = None
    depth: int = 1
    page: int = 1  # its place in a paged listing
    is_news: bool = False  # it appeared in a source that had been read before
    visited_at: float = 0  # when it was last fetched, if ever
    attempts: int = 0
    in_flood: bool = False  # its source listed it among far too many new ones
    failure: str | None = None  # the cause of its last failed attempt


@dataclass(slots=True, kw_only=True)
class PageRecord:
    key: str
    kind: PageKind
    seen_at: float
    reason: str | None = None
    article: str | None = None
    likely: bool = False
    visits: int = 1
    retry_at: float | None = None


@dataclass(slots=True, kw_only=True)
class SourceRecord:
    key: str
    url: str
    kind: SourceKind
    parent: str | None = None  # the index that lists a sitemap
    etag: str | None = None
    last_modified: str | None = None
    digest: str | None = None
    polled_at: float | None = None
    read_at: float | None = None  # when its entries were last gone through
    newest: float | None = None  # its newest entry's date
    size: int = 0
    failures: int = 0
    listed: bytes = b""  # marks of the addresses that it listed last time
    sightings: bytes = b""  # marks of the addresses that it listed as soon as it could

    @property
    def validators(self) -> Validators:
        return Validators(self.etag, self.last_modified)


@dataclass(slots=True, kw_only=True)
class ArticleRecord:
    id: str
    url: str
    title: str
    published: float | None
    precision: DatePrecision | None
    first_seen: float
    backfill: bool
    fetched_at: float
    reader: str  # the release and the portal's settings that read it
    digest: int  # of what was sent to the engine; 0 when it is to be sent again
    sentences: bytes
    body: bytes = b""  # the hashes of its own text blocks
    blocks: bytes = b""  # those of the whole page
    revisit_at: float | None = None
    hints: int = 0  # how often a source said that it had changed, since it last did
    missing: bool = False
    feed_title: str | None = None
    feed_date: float | None = None
    etag: str | None = None
    last_modified: str | None = None
    origin: str | None = None  # where it was first found
    flood: bool = False  # it came in a flood, and is backfill for that reason
    missing_page: str | None = None  # the address of a later page that the stored text lacks


@dataclass(slots=True, kw_only=True)
class PortalRecord:
    first_seen: float
    listed_at: float
    home: str | None = None  # where the front page answers
    terms: str | None = None  # a digest of the terms on which its pages were judged
    filled: bool = False  # its first sweep has ended
    swept_at: float | None = None  # the end of the last sweep that went all the way
    guessed_at: float | None = None
    answered_at: float | None = None
    failing_since: float | None = None
    failures: int = 0
    cause: str | None = None
    detail: str | None = None
    front_reason: str | None = None  # set when the front page shows nothing that could be an article
    position: str | None = None  # how far a source that is not a portal has been read, as JSON
    replaced_since: float | None = None  # set while its articles' addresses show something else
    rebuilt_at: float | None = None  # when news was found again, with none of the earlier articles in place
    render_trouble: str | None = None  # why its scripts were not run, or showed nothing


def mark(*parts: object) -> int:
    return int.from_bytes(hashlib.blake2b(ascii(parts).encode(), digest_size=7).digest())


def pack(marks: Collection[int]) -> bytes:
    return struct.pack(f"<{len(marks)}q", *marks)


def unpack(packed: bytes) -> tuple[int, ...]:
    return struct.unpack(f"<{len(packed) // 8}q", packed)
