"""Articles over time, in bars that suit the period. Undated backfill has no place in it."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from ir.article import Document
from ir.engine import Engine
from ir.search.counts import Bar, Histogram, Interval
from ir.search.execution import run_searches
from ir.search.filters import IN_TRENDS
from ir.search.request import SearchRequest

_LONGEST_SPANS: dict[Interval, timedelta] = {
    "hour": timedelta(days=3, hours=1),
    "day": timedelta(days=120),
    "week": timedelta(days=730),
    "month": timedelta(days=3650),
}
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class Timeline:
    """Spans the request's period, or else the matches. Longer bars are summed here, from days, so that one
    pass over the matches serves whatever their span turns out to be."""

    request: SearchRequest
    query: Document
    now: datetime
    zone: ZoneInfo

    def body(self) -> Document:
        period = self._period()
        return self._body("hour" if period and _interval(*period) == "hour" else "day")

    def read(self, engine: Engine, reply: Document) -> Histogram:
        counts = self._counts(reply)
        if period := self._period():
            return _bars(counts, *period, _interval(*period))
        if not counts:
            return Histogram()
        end = _after(max(counts), "day")
        interval = _interval(min(counts), end)
        if interval == "hour":
            (hourly,) = run_searches(engine, self.request.kinds, [self._body("hour")])
            counts = self._counts(hourly) or counts
            end = _after(max(counts), "hour")
        return _bars(counts, min(counts), end, interval)

    def _period(self) -> tuple[datetime, datetime] | None:
        since = self.request.since
        return (since.astimezone(self.zone), max(since, self.request.until or self.now)) if since else None

    def _body(self, unit: Interval) -> Document:
        bars = {
            "field": "@timestamp",
            "calendar_interval": unit,
            "time_zone": self.zone.key,
            "min_doc_count": 1,
        }
        return {
            "size": 0,
            "track_total_hits": False,
            "query": {"bool": {"filter": [self.query, IN_TRENDS]}},
            "aggs": {"bars": {"date_histogram": bars}},
        }

    def _counts(self, reply: Document) -> dict[datetime, int]:
        return {
            (_EPOCH + timedelta(milliseconds=bucket["key"])).astimezone(self.zone): bucket["doc_count"]
            for bucket in reply["aggregations"]["bars"]["buckets"]
        }


def _interval(start: datetime, end: datetime) -> Interval:
    return next((name for name, span in _LONGEST_SPANS.items() if end - start <= span), "year")


def _bars(counts: dict[datetime, int], start: datetime, end: datetime, interval: Interval) -> Histogram:
    summed: Counter[datetime] = Counter()
    for instant, count in counts.items():
        summed[_floor(instant, interval)] += count
    bars, start = [], _floor(start, interval)
    while start < end:
        bars.append(Bar(start, _after(start, interval), summed[start]))
        start = bars[-1].end
    return Histogram(interval, tuple(bars))


def _floor(instant: datetime, interval: Interval) -> datetime:
    if interval == "hour":
        return instant.replace(minute=0, second=0, microsecond=0)
    day = instant.replace(hour=0, minute=0, second=0, microsecond=0)
    back = {"day": 0, "week": day.weekday(), "month": day.day - 1, "year": day.timetuple().tm_yday - 1}
    return day - timedelta(days=back[interval])


def _after(start: datetime, interval: Interval) -> datetime:
    within_next = {"hour": 1 / 24, "day": 1, "week": 7, "month": 31, "year": 366}[interval]
    return _floor(start + timedelta(days=within_next), interval)
