"""Tells a flood, such as an archive published again with today's date, from a busy day.

A flood's articles are stored as backfill, so they raise no alert, and the portal's health says so.
"""

from __future__ import annotations

from dataclasses import replace

from crawler.rates import DAY, HOUR
from crawler.state.memory import PortalMemory
from crawler.state.records import Lead

# No newsroom's busiest hour has this many articles and also this many times its mean hour.
_LEAST_ARTICLES, _TIMES_THE_USUAL = 200, 10
_USUAL_SECONDS = 7 * DAY
# A flood is over once its last minutes were at a pace that would not make one.
_LATELY_SECONDS = 300
# More than a print edition that goes online at once.
_LEAST_STAMPED_TOGETHER = 50
# So few of a flood's entries, if they alone are of the last hour, are the portal's real news.
_FEW_FRESH = 20
# Fetching what a long pause left may take hours, and the pause may have held busier days than most.
_CATCH_UP_SECONDS, _TIMES_THE_ARREARS = 6 * HOUR, 2


def with_flood_marked(memory: PortalMemory, leads: list[Lead]) -> list[Lead]:
    """Marks a source's new entries if they are a flood. What it lists later is judged anew.

    Only a date of publication counts: sitemaps often stamp a whole archive as modified.
    """
    dated = {lead.key: lead.feed_date for lead in leads if lead.feed_date}
    if len(dated) <= _LEAST_ARTICLES or not memory.portal().filled:
        return leads
    waiting = {lead.key: lead.in_flood for lead in memory.leads(urgent_only=False)}
    new = {key for key in dated if key not in waiting and not ((page := memory.page(key)) and page.visits)}
    marked = new if len(new) > _believable(memory) else set()
    fresh = {key for key in marked if dated[key] > memory.now() - HOUR}
    if len(fresh) <= _FEW_FRESH:
        marked -= fresh
    return [replace(lead, in_flood=lead.key in marked or waiting.get(lead.key, False)) for lead in leads]


def is_flooding(memory: PortalMemory, origin: str, published: float | None) -> bool:
    """For a flood that comes a few at a time. Each origin is counted apart, so a feed's news gets through."""
    now = memory.now()
    in_an_hour, lately = memory.database.all(
        "SELECT count(*), total(first_seen > ?) FROM articles "
        "WHERE portal = ? AND first_seen > ? AND origin = ? AND (flood OR NOT backfill)",
        (now - _LATELY_SECONDS, memory.key, now - HOUR, origin),
    )[0]
    if in_an_hour < _LEAST_STAMPED_TOGETHER or lately < _LEAST_ARTICLES * _LATELY_SECONDS / HOUR:
        return False
    believable = _believable(memory)
    if in_an_hour >= believable:
        return True
    # It shows sooner in articles that all bear one time, while many more wait in the same kind of source.
    together = memory.database.value(
        "SELECT count(*) FROM articles WHERE portal = ? AND first_seen > ? "
        "AND precision = 'minute' AND abs(published - ?) < ?",
        (memory.key, now - HOUR, published, _LATELY_SECONDS),
    )
    if together < _LEAST_STAMPED_TOGETHER:
        return False
    waiting = sum(lead.origin == origin and lead.is_likely for lead in memory.leads(urgent_only=False))
    return bool(in_an_hour + waiting > believable)


def _believable(memory: PortalMemory) -> float:
    """How many articles the last hour may bring. After a pause of ours, it brings those of the pause too."""
    now = memory.now()
    earlier: int = memory.database.value(
        "SELECT count(*) FROM articles WHERE portal = ? AND first_seen BETWEEN ? AND ?",
        (memory.key, now - _CATCH_UP_SECONDS, now - HOUR),
    )
    arrears = _TIMES_THE_ARREARS * _expected(memory, now - _CATCH_UP_SECONDS) - earlier
    return max(_LEAST_ARTICLES, _TIMES_THE_USUAL * _expected(memory, now - HOUR), arrears)


def _expected(memory: PortalMemory, start: float) -> float:
    """What the portal usually publishes in the time since the last article that was found before `start`."""
    paused_at = memory.database.value(
        "SELECT max(first_seen) FROM articles WHERE portal = ? AND first_seen < ?", (memory.key, start)
    )
    paused_at = paused_at or start
    usual: int = memory.database.value(
        "SELECT count(*) FROM articles "
        "WHERE portal = ? AND NOT flood AND coalesce(published, first_seen) BETWEEN ? AND ?",
        (memory.key, paused_at - _USUAL_SECONDS, paused_at),
    )
    return float(usual * (memory.now() - paused_at) / _USUAL_SECONDS)
