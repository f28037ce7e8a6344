"""Tells a day that was written as midnight UTC from a story that came out at 21:00 in Brasília."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, time, timedelta

from crawler.extract.date_sources import SAME_MINUTE, Dated, feed_date
from crawler.extract.date_text import Moment
from crawler.extract.records import PageContext

# The page may show the time of a neighbouring zone, or "há 2 horas".
_NEAR = timedelta(hours=1) + SAME_MINUTE


def settle_midnight(stamp: Dated, others: Sequence[Dated], context: PageContext) -> Dated:
    """The stamp as an instant if the page's other dates or the crawler's bear that out; else still a day."""
    literal, day = stamp.moment.literal, stamp.moment.when
    if literal is None:
        return stamp
    witnesses = [other.moment for other in others if other.moment.literal is None]
    is_meant = any(_bears_out(witness, literal, day) for witness in witnesses)
    # A system that keeps only the day may write the same midnight in its feed, so the page comes first.
    if not is_meant and not any(_names_day(witness, day) for witness in witnesses):
        feed = feed_date(context)
        is_meant = context.hinted_date == literal or bool(feed and _bears_out(feed.moment, literal, day))
    if not is_meant:
        return stamp
    instant = replace(stamp.moment, when=literal, precision="minute", has_offset=True, literal=None)
    return Dated(instant, stamp.source)


def is_padded_day(feed: Moment, day: Moment) -> bool:
    """The feed's time is midnight UTC of the day that the page's address gives."""
    in_utc = feed.when.astimezone(UTC)
    return in_utc.time() == time.min and in_utc.date() == day.when.date()


def _bears_out(witness: Moment, literal: datetime, day: datetime) -> bool:
    if witness.precision == "day":
        local = literal.astimezone(day.tzinfo)
        return local.date() != day.date() and _names_day(witness, local)
    if witness.role == "updated":  # it was edited before that day began here
        return literal <= witness.when < day
    return abs(witness.when - literal) < _NEAR and witness.when != day


def _names_day(witness: Moment, when: datetime) -> bool:
    is_rough = witness.is_relative and witness.when.time() != time.min  # "há 2 dias", unlike "ontem"
    return witness.role != "updated" and not is_rough and witness.when.date() == when.date()
