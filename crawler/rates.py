"""A portal's articles as a Poisson process whose rate follows the hour of the day."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta, tzinfo
from typing import NamedTuple

from crawler.state.memory import PortalMemory

HOUR, DAY = 3600, 86_400
HISTORY = timedelta(days=14)

# A newsroom's usual day, from midnight, as multiples of the mean. It counts as this many articles.
_USUAL_DAY = (
    *(0.4, 0.2, 0.1, 0.1, 0.1, 0.3, 0.7, 1.1, 1.5, 1.7, 1.7, 1.7),
    *(1.4, 1.4, 1.6, 1.6, 1.6, 1.5, 1.4, 1.2, 0.9, 0.7, 0.6, 0.5),
)
_USUAL_DAY_ARTICLES = 48
# A portal with no record is taken to have published one article in this long.
_PRIOR_SECONDS = DAY / 2
_BURST_SECONDS = 2 * HOUR
# A burst has to be worth this many articles before it doubles the rate.
_BURST_ARTICLES = 3


class Publication(NamedTuple):
    first_seen: float
    published: float | None
    precision: str | None
    backfill: bool

    @property
    def at(self) -> float | None:
        """When it came out. Undated backfill may be of any age."""
        if self.backfill or (self.published and self.precision != "day"):
            return self.published and min(self.published, self.first_seen)
        return self.first_seen


@dataclass(frozen=True)
class Rate:
    per_second: float
    hours: tuple[float, ...]  # each local hour's rate, as a multiple of the mean
    offset_seconds: float
    observed_seconds: float
    burst: float = 1.0  # how the last hours compare with what was expected of them

    def at(self, instant: float) -> float:
        return self.per_second * self.hours[_hour(instant, self.offset_seconds)] * self.burst

    def expected(self, start: float, end: float) -> float:
        days, rest = divmod(max(0, end - start), DAY)
        steps = range(0, int(rest), HOUR)
        shares = (self.hours[_hour(start + s, self.offset_seconds)] * min(HOUR, rest - s) for s in steps)
        return self.per_second * (days * DAY + sum(shares))


def publications_of(memory: PortalMemory, now: float) -> list[Publication]:
    rows = memory.database.all(
        "SELECT first_seen, published, precision, backfill FROM articles "
        "WHERE portal = ? AND first_seen > ? AND NOT flood",
        (memory.key, now - HISTORY.total_seconds()),
    )
    return [Publication(*row) for row in rows]


def estimate(publications: Sequence[Publication], since: float, now: float, timezone: tzinfo) -> Rate:
    """The posterior mean under a Gamma prior. `since` is where the record of the portal starts."""
    since = max(since, now - HISTORY.total_seconds())
    offset = (datetime.fromtimestamp(now, timezone).utcoffset() or timedelta(0)).total_seconds()
    instants = [at for publication in publications if (at := publication.at) and at >= since]
    counts = [usual * _USUAL_DAY_ARTICLES / 24 for usual in _USUAL_DAY]
    for publication in publications:
        if (at := publication.at) and (publication.precision != "day" or not publication.backfill):
            # Spread over the neighbouring hours, since a newsroom keeps no exact timetable.
            for step, weight in ((-1, 0.25), (0, 0.5), (1, 0.25)):
                counts[(_hour(at, offset) + step) % 24] += weight
    mean = sum(counts) / 24
    observed = max(0, now - since)
    per_second = (len(instants) + 1) / (observed + _PRIOR_SECONDS)
    steady = Rate(per_second, tuple(count / mean for count in counts), offset, observed)
    lately = sum(at > now - _BURST_SECONDS for at in instants)
    burst = (lately + _BURST_ARTICLES) / (steady.expected(now - _BURST_SECONDS, now) + _BURST_ARTICLES)
    return Rate(per_second, steady.hours, offset, observed, burst)


def _hour(instant: float, offset_seconds: float) -> int:
    return int((instant + offset_seconds) // HOUR % 24)
