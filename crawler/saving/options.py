"""What admins may set about the pages and sites that analysts save."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import timedelta

from ir.saved import MAX_REQUEST_PAGES


@dataclass(frozen=True, kw_only=True)
class SavingOptions:
    # Lets analysts save private and loopback addresses, and so read whatever this server can reach.
    allow_private_addresses: bool = False
    # One visit to a site fetches at most this many pages.
    max_site_pages: int = 500
    # One visit to a site lasts at most this long.
    max_site_time: timedelta = timedelta(minutes=30)
    # A site that is kept watched is visited again after this long.
    watch_interval: timedelta = timedelta(hours=2)
    # Requests served at once, each for a different site. They start in the order of the queue.
    parallel_requests: int = 4

    def __post_init__(self) -> None:
        if not 1 <= self.max_site_pages <= MAX_REQUEST_PAGES:
            raise ValueError(f"max_site_pages must be between 1 and {MAX_REQUEST_PAGES}")
        if min(self.max_site_time, self.watch_interval) < timedelta(seconds=1):
            raise ValueError("max_site_time and watch_interval must be at least 1s")
        if self.parallel_requests < 1:
            raise ValueError("parallel_requests must be at least 1")
