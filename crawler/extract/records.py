"""What the extractor is told about a page, and what it answers."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from typing import Literal, NamedTuple

from crawler.portal import DEFAULT_TIMEZONE
from ir.article import DatePrecision

Reason = Literal[
    "listing",
    "soft_404",
    "institutional",
    "needs_javascript",
    "paywall",
    "blocked",
    "redirect",
    "no_body",
    "empty",
    "binary",
    "not_html",
    "truncated",
    "too_large",
    "too_deep",
]
DateSource = Literal["selector", "json_ld", "meta", "time", "text", "relative", "embedded", "feed", "url"]


@dataclass(frozen=True, slots=True)
class PageContext:
    url: str  # after redirects; empty when unknown
    fetched_at: datetime
    content_type: str | None = None
    timezone: tzinfo = DEFAULT_TIMEZONE
    selectors: Mapping[str, str] = field(default_factory=dict)
    site_name: str | None = None
    feed_date: datetime | None = None
    feed_title: str | None = None
    # From a sitemap's `lastmod` or an earlier reading. It dates no page, but may bear out a stated midnight.
    hinted_date: datetime | None = None
    template: frozenset[int] = frozenset()  # from `template.learn_template`


class Link(NamedTuple):
    url: str
    text: str = ""
    nofollow: bool = False
    is_next: bool = False  # it has rel="next"


@dataclass(frozen=True, slots=True, kw_only=True)
class Extraction:
    """An article always has a title and a text; any other page has a `reason`."""

    is_article: bool
    reason: Reason | None = None
    title: str | None = None
    description: str | None = None
    maintext: str | None = None  # one paragraph a line
    authors: tuple[str, ...] = ()
    image_url: str | None = None
    language: str | None = None
    date_publish: datetime | None = None
    date_source: DateSource | None = None
    date_precision: DatePrecision | None = None
    canonical_url: str | None = None  # as the page states it: the caller decides whether to trust it
    links: tuple[Link, ...] = ()
    feeds: tuple[str, ...] = ()
    refresh_url: str | None = None
    next_page_url: str | None = None  # where the story goes on
    missing_page: str | None = None  # set by whoever joins a story's pages, when one could not be had
    block_hashes: frozenset[int] = frozenset()  # every text block of the page
    body_hashes: frozenset[int] = frozenset()  # the blocks that make up `maintext`
    wants_fallback: bool = False  # it looks like an article but gave no body: try `fallback.rescue`
