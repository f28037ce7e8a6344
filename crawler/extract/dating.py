"""Weighs every statement of when a story was published."""

from __future__ import annotations

import re
from dataclasses import replace
from datetime import timedelta
from itertools import chain, repeat

from crawler.extract.date_sources import (
    SAME_MINUTE,
    VAGUE_METAS,
    Dated,
    dates_of_today,
    feed_date,
    is_before_fetch,
    is_past,
    meta_dates,
    opening_dates,
    shown_dates,
    stated_dates,
    stray_dates,
    url_date,
)
from crawler.extract.date_text import Moment, is_dateline
from crawler.extract.midnights import is_padded_day, settle_midnight
from crawler.extract.reading import Reading
from crawler.extract.records import PageContext
from crawler.extract.surroundings import Surroundings

_ACRE, _AMAZONAS = timedelta(hours=-5), timedelta(hours=-4)  # no server has these offsets by default
_EDITED_WITHIN = timedelta(days=30)  # an unlabelled date further from the stated one is of something else
_LEFT_IN_THEME_AFTER = timedelta(days=365)  # a republished story is seldom this old
_TIME_ALONE = re.compile(r"^(?:(?:Postado|Publicad[oa]|Por)\b.{0,60})?\b[àa]s (2[0-3]|[01]?\d)[:h]([0-5]\d)")


def find_date(page: Reading, around: Surroundings, embedded: object = None) -> Dated | None:
    context = page.context
    stated = [d for d in stated_dates(page, around, embedded) if is_past(d.moment, context)]
    shown = [
        d
        for d in map(_day_if_ahead, shown_dates(page, around), repeat(context))
        if is_past(d.moment, context)
    ]
    feed = feed_date(context)
    url = url_date(page.url, context)
    on_page = [*stated, *shown, *filter(None, [url])]
    stated = [settle_midnight(stamp, on_page, context) for stamp in stated]

    machine = [d for d in stated if d.moment.role != "updated"]
    human = [d for d in shown if d.moment.role != "updated"]
    exact = next((d for d in human if d.moment.has_year and not d.moment.is_relative), None)
    best = _reconcile(machine, exact, [d.moment for d in shown], context)
    if best and exact and _is_fixed_stamp(best.moment, exact.moment, stated, feed):
        best = exact
    if best:
        others = chain(
            machine, human, [feed], stray_dates(page, around) if best.moment.precision == "day" else ()
        )
        finer = (d for d in others if d and _refines(d.moment, best.moment, context))
        return next(finer, None) or _with_time_nearby(best, around, context)
    if feed and not (url and is_padded_day(feed.moment, url.moment)):
        return feed
    updated = [d for d in (*shown, *stated) if d.moment.role == "updated"]
    vague = [d for d in meta_dates(page, VAGUE_METAS, "unlabelled") if is_before_fetch(d.moment, context)]
    rest = [*human, *opening_dates(around, context), *stray_dates(page, around), *vague, *updated]
    if url:
        return next((d for d in rest if _refines(d.moment, url.moment, context)), url)
    if rest:
        return rest[0]
    today = next(dates_of_today(page, around), None)
    return _with_time_nearby(today, around, context) if today else None


def _reconcile(
    machine: list[Dated], shown: Dated | None, all_shown: list[Moment], context: PageContext
) -> Dated | None:
    if not machine:
        return shown
    for stamp in machine:
        for moment in all_shown:
            if moment.precision != "minute" or moment.is_relative or stamp.moment.precision != "minute":
                continue
            if moment.role == "updated" and shown and shown.moment.precision == "minute":
                continue
            if abs(stamp.moment.when - moment.when) < SAME_MINUTE:
                return stamp
            if abs(stamp.moment.when.replace(tzinfo=moment.when.tzinfo) - moment.when) < SAME_MINUTE:
                # Local time marked as UTC. An offset of the Americas, though, was meant.
                is_meant = _ACRE <= (stamp.moment.when.utcoffset() or timedelta()) <= _AMAZONAS
                return stamp if is_meant else Dated(replace(moment, role="published"), "text")
    first = machine[0]
    if shown is None:
        return first
    if shown.moment.precision == "day":
        day = shown.moment.when.date()
        for stamp in machine:
            when = stamp.moment.when
            if day == when.astimezone(context.timezone).date():
                return stamp
            if day == when.date():  # the small hours, in local time marked as UTC
                local = replace(stamp.moment, when=when.replace(tzinfo=context.timezone))
                is_local = not when.utcoffset() and is_past(local, context)
                return Dated(local, stamp.source) if is_local else stamp
    gap = first.moment.when - shown.moment.when
    if first.moment.has_offset and abs(abs(gap) - timedelta(hours=1)) < SAME_MINUTE:
        return first  # the page shows the time of a neighbouring zone
    if _is_garbled(first.moment, shown.moment):
        return shown
    # When they disagree, the later one is usually the last edit.
    is_credible = shown.moment.role == "published" or abs(gap) < _EDITED_WITHIN
    is_same_day = first.moment.when.date() == shown.moment.when.date()
    is_request_time = not is_before_fetch(first.moment, context)
    if (
        is_request_time
        or (is_credible and gap > timedelta())
        or (is_same_day and shown.moment.role == "published")
    ):
        return shown
    return first


def _is_fixed_stamp(stamp: Moment, shown: Moment, stated: list[Dated], feed: Dated | None) -> bool:
    """A date left in the theme: long before the one shown, which a label or the feed says is no edit's."""
    is_edit = any(abs(d.moment.when - shown.when) < timedelta(days=1) for d in stated)
    is_in_feed = feed is not None and abs(feed.moment.when - shown.when) < timedelta(days=1)
    is_publication = shown.role == "published" or is_in_feed
    return is_publication and shown.when - stamp.when > _LEFT_IN_THEME_AFTER and not is_edit


def _is_garbled(stamp: Moment, shown: Moment) -> bool:
    """The stamp has the shown day and month swapped, a 12-hour clock, or the zone's offset applied twice."""
    own, other = stamp.when, shown.when
    if own.day != own.month and (own.year, own.day, own.month) == (other.year, other.month, other.day):
        return True
    if abs(other - own.replace(tzinfo=other.tzinfo) - timedelta(hours=12)) < SAME_MINUTE:
        return True
    return stamp.has_offset and abs(own - other - 2 * (other.utcoffset() or timedelta())) < SAME_MINUTE


def _refines(finer: Moment, coarse: Moment, context: PageContext) -> bool:
    if coarse.precision == "minute" or finer.precision != "minute":
        return False
    return finer.when.astimezone(context.timezone).date() == coarse.when.date()


def _day_if_ahead(shown: Dated, context: PageContext) -> Dated:
    """A server left on UTC shows a time that has not come yet. Its day still holds."""
    if is_past(shown.moment, context):
        return shown
    midnight = shown.moment.when.replace(hour=0, minute=0, second=0)
    return Dated(replace(shown.moment, when=midnight, precision="day"), shown.source)


def _with_time_nearby(best: Dated, around: Surroundings, context: PageContext) -> Dated:
    """Blogs give the day above the headline and the time alone in the signature."""
    if best.moment.precision == "day" and not best.moment.is_relative:
        own = set(around.story)
        for block in (*around.below, *around.after):
            if block not in own and not is_dateline(block.text) and (match := _TIME_ALONE.search(block.text)):
                when = best.moment.when.replace(hour=int(match[1]), minute=int(match[2]))
                moment = replace(best.moment, when=when, precision="minute")
                return Dated(moment, "text") if is_past(moment, context) else best
    return best
