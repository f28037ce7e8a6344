"""One pace per host, kept in the crawl state so that every process shares it."""

from __future__ import annotations

import asyncio
import time
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime

from crawler.fetch.errors import FetchError
from crawler.state.database import Database
from crawler.state.records import Clock

# A host that asks for a longer pause is left for later, instead of holding a task.
MAX_WAIT = timedelta(seconds=90)
MAX_HOLD = timedelta(hours=24)
# How long a turn is kept for an urgent request that is waiting for it.
_RESERVED_SECONDS = 0.25


class Pace:
    def __init__(self, database: Database, urgent: bool = False, clock: Clock = time.time) -> None:
        self._database, self._urgent, self.now = database, urgent, clock

    async def wait(self, host: str, delay: timedelta) -> None:
        """Returns when it is this request's turn."""
        while (pause := self._take_turn(host, delay.total_seconds(), self.now())) > 0:
            await asyncio.sleep(pause)

    def hold(self, host: str, pause: timedelta) -> None:
        self._database.execute(
            "UPDATE hosts SET held_until = max(held_until, ?) WHERE host = ?",
            (self.now() + min(pause, MAX_HOLD).total_seconds(), host),
        )

    def _take_turn(self, host: str, delay_seconds: float, now: float) -> float:
        """Zero when the turn was taken, else the seconds until it is worth asking again."""
        with self._database.transaction():
            row = self._database.one("SELECT * FROM hosts WHERE host = ?", (host,))
            if row is None:
                self._database.execute("INSERT INTO hosts (host, last_at) VALUES (?, ?)", (host, now))
                return 0
            if row["last_at"] > now + 1:  # the clock was set back
                self._database.execute("DELETE FROM hosts WHERE host = ?", (host,))
                return max(delay_seconds, _RESERVED_SECONDS)
            if row["held_until"] - now > MAX_WAIT.total_seconds():
                raise FetchError("rate_limited", f"asked to wait {row['held_until'] - now:.0f} s more")
            turn: float = max(row["last_at"] + delay_seconds, row["held_until"])
            if not self._urgent:
                turn = max(turn, row["reserved_until"])
            if turn <= now:
                self._database.execute("UPDATE hosts SET last_at = ? WHERE host = ?", (now, host))
                return 0
            if self._urgent:
                self._database.execute(
                    "UPDATE hosts SET reserved_until = ? WHERE host = ?", (turn + _RESERVED_SECONDS, host)
                )
            return turn - now


def retry_after(header: str | None, now: datetime) -> timedelta | None:
    """The header is either seconds or a date."""
    text = (header or "").strip()
    try:
        if text.replace(".", "", 1).isdigit():
            return timedelta(seconds=min(float(text), MAX_HOLD.total_seconds()))
        when = parsedate_to_datetime(text)
        return max(timedelta(0), when.replace(tzinfo=when.tzinfo or UTC) - now)
    except (ValueError, OverflowError):
        return None


def until_reset(header: str | None, now: datetime) -> timedelta | None:
    """When a service's allowance is renewed: Bluesky gives seconds since 1970, and Mastodon an ISO date."""
    text = (header or "").strip()
    try:
        when = datetime.fromtimestamp(int(text), UTC) if text.isdigit() else datetime.fromisoformat(text)
        return max(timedelta(0), when.replace(tzinfo=when.tzinfo or UTC) - now)
    except (ValueError, OverflowError, OSError):
        return None
