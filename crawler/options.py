"""The crawler's settings."""

from __future__ import annotations

from dataclasses import dataclass, fields
from datetime import timedelta

_MEGABYTE = 1024 * 1024


@dataclass(frozen=True)
class CrawlOptions:
    """How portals are fetched, by the sweep and the watch alike."""

    # Articles published longer ago than this are not collected. Undated ones always are.
    max_age: timedelta = timedelta(days=7)
    # Pause between requests to one host. A portal's `delay` replaces it; robots.txt can lengthen it.
    delay: timedelta = timedelta(seconds=1)
    # An address or e-mail at which a portal's owner can reach you. It is sent in the User-Agent.
    contact: str | None = None
    # A sweep follows links this far from the front page. The next page of a listing is no deeper.
    max_depth: int = 6
    # A sweep makes at most this many requests to one portal. The next sweep carries on.
    max_pages: int = 3000
    # A sweep spends at most this long on one portal.
    max_time: timedelta = timedelta(minutes=90)
    # A sweep leaves a path after this many pages in a row with nothing new and recent.
    patience: int = 2
    # One request, from connecting to the last byte.
    timeout: timedelta = timedelta(seconds=30)
    # Larger pages are refused, compressed or not. Feeds and sitemaps may be five times as large.
    max_page_mb: int = 10
    # Portals that a sweep reads at the same time.
    parallel_portals: int = 128
    # Extraction processes for a sweep. The watch has one.
    workers: int = 2
    # An extraction that takes longer is killed. A file of over 2 MB gets five times as long.
    extraction_timeout: timedelta = timedelta(seconds=30)
    # How long a finished sweep waits for an engine that is away.
    engine_wait: timedelta = timedelta(seconds=15)
    # The Chromium that runs the scripts of portals that need it. By default it is looked for on PATH.
    browser: str | None = None
    # Pages open in that browser at the same time.
    render_pages: int = 2
    # One page's scripts, not counting the wait for what they fetch.
    render_timeout: timedelta = timedelta(seconds=30)
    # A page that takes the browser beyond this much memory is closed.
    render_memory_mb: int = 400
    # Chromium's own sandbox. It cannot start in most containers, and root never has it.
    render_sandbox: bool = True

    def __post_init__(self) -> None:
        _require_positive(self, may_be_zero=("delay", "engine_wait"))
        if self.contact and not (self.contact.isascii() and self.contact.isprintable()):
            raise ValueError("contact must be one line without accents, such as an e-mail address")

    @property
    def max_page_bytes(self) -> int:
        return self.max_page_mb * _MEGABYTE


@dataclass(frozen=True)
class WatchOptions:
    # Polls a minute per portal, on average. Busy portals get more of them, quiet ones fewer.
    polls_per_minute: float = 1.5
    # No feed, sitemap or front page is polled more often than this.
    min_interval: timedelta = timedelta(seconds=30)
    # A healthy portal is polled at least this often.
    max_interval: timedelta = timedelta(minutes=5)
    # A new article is first read again after this long, then at growing intervals.
    first_revisit: timedelta = timedelta(minutes=5)
    # Articles older than this are read again only when a feed or sitemap says that they changed.
    revisit_for: timedelta = timedelta(days=2)

    def __post_init__(self) -> None:
        _require_positive(self, may_be_zero=("revisit_for",))
        if self.min_interval > self.max_interval:
            raise ValueError("min_interval must not be longer than max_interval")


def _require_positive(options: CrawlOptions | WatchOptions, may_be_zero: tuple[str, ...]) -> None:
    for field in fields(options):
        value = getattr(options, field.name)
        number = value.total_seconds() if isinstance(value, timedelta) else value
        if isinstance(number, bool) or not isinstance(number, int | float) or number > 0:
            continue
        if field.name not in may_be_zero:
            raise ValueError(f"{field.name} must be more than zero")
        if number != 0:
            raise ValueError(f"{field.name} must not be negative")
