"""How often alerts are looked for, and how hard their delivery is tried."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import timedelta


@dataclass(frozen=True, kw_only=True)
class AlertOptions:
    # How often newly indexed articles are matched against the alerts.
    interval: timedelta = timedelta(seconds=5)
    # How far back unseen articles are looked for: it covers slow writes and a crawler whose clock is behind.
    overlap: timedelta = timedelta(hours=24)
    # An alert sends at most this many stories one by one within the window; the rest go in a few lists.
    burst: int = 10
    burst_window: timedelta = timedelta(minutes=10)
    # The wait after a failed delivery, which doubles up to the longest.
    first_retry: timedelta = timedelta(seconds=5)
    longest_retry: timedelta = timedelta(minutes=2)
    # A message that could not be delivered for this long is marked as failed; it can be sent again by hand.
    give_up_after: timedelta = timedelta(days=7)
    # The crawler counts as stopped when it has not reported for this long.
    crawler_stopped_after: timedelta = timedelta(minutes=10)
    # How long the delivery record is kept.
    keep_record: timedelta = timedelta(days=180)

    def __post_init__(self) -> None:
        if min(self.interval, self.first_retry, self.crawler_stopped_after) <= timedelta(0):
            raise ValueError("interval, first_retry and crawler_stopped_after must be above zero")
        if self.burst < 1:
            raise ValueError("burst must be at least 1")
        if not timedelta(0) < self.burst_window <= timedelta(days=1):
            raise ValueError("burst_window must be above zero and at most 1d")
        if not timedelta(minutes=1) <= self.overlap <= timedelta(days=7):
            raise ValueError("overlap must be between 1m and 7d")
        if self.keep_record < timedelta(days=14):
            raise ValueError("keep_record must be at least 14d")
