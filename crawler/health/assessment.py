"""Each portal's health, from the crawl state."""

from __future__ import annotations

import statistics
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from crawler.fetch.errors import TRANSIENT_CAUSES
from crawler.health.causes import CAUSES
from crawler.health.outage import cut_off_hosts
from crawler.options import CrawlOptions
from crawler.portal import Portal
from crawler.rates import DAY, Publication, estimate, publications_of
from crawler.site import host_key
from crawler.state.database import Database
from crawler.state.memory import PortalMemory
from crawler.state.records import PageRecord, PortalRecord, SourceRecord
from ir.health import PortalHealth, Status

# Chance alone would keep away this many expected articles once in millions of times. News comes in
# bursts and rests on holidays, so the bar is far above what a Poisson process would need.
_SILENT_EXPECTED_ARTICLES = 15
_SILENT_MIN_SECONDS = 3 * 3600
_FAILURES_TO_FAIL = 3
_SAMPLE_PAGES = 20
_REBUILT_SECONDS = 7 * DAY  # long enough for someone to look
_STALE_SECONDS = 2 * DAY
_PAGE_CAUSES = {"hung": "unreadable", "crashed": "unreadable"} | {
    cause: cause for cause in ("paywall", "blocked", "robots", "needs_javascript", "too_large")
}


class Verdict(NamedTuple):
    status: Status
    cause: str | None = None
    detail: str | None = None


def assess(
    database: Database, portals: Sequence[Portal], options: CrawlOptions, now: float
) -> list[PortalHealth]:
    memories = [(portal, PortalMemory(database, portal.url)) for portal in portals]
    cut_off = cut_off_hosts({host_key(portal.url): memory.portal() for portal, memory in memories})
    return [
        _report(portal, memory, host_key(portal.url) in cut_off, options, now) for portal, memory in memories
    ]


def is_stale(source: SourceRecord, newest_article: float | None) -> bool:
    """A feed whose newest entry is days older than what the portal has published."""
    if source.kind != "feed" or source.newest is None or newest_article is None:
        return False
    return newest_article - source.newest > _STALE_SECONDS


def _report(
    portal: Portal, memory: PortalMemory, is_cut_off: bool, options: CrawlOptions, now: float
) -> PortalHealth:
    record, publications = memory.portal(), publications_of(memory, now)
    instants = [at for publication in publications if (at := publication.at)]
    last = max(instants) if instants else memory.last_article_at()
    since = record.first_seen - (
        options.max_age.total_seconds() if any(p.published for p in publications) else 0
    )
    rate = estimate(publications, since, last or now, portal.timezone)
    is_silent = last is not None and now - last > _SILENT_MIN_SECONDS
    is_silent = is_silent and (
        not publications or rate.expected(last or now, now) > _SILENT_EXPECTED_ARTICLES
    )
    if is_cut_off or record.cause == "proxy":
        verdict = Verdict("unknown", "our_network" if record.cause != "proxy" else "proxy", record.detail)
    else:
        verdict = _verdict(memory, record, last, is_silent, now)
    return PortalHealth(
        portal=portal.name,
        url=portal.url,
        status=verdict.status,
        checked_at=datetime.fromtimestamp(now, UTC),
        last_article_at=datetime.fromtimestamp(last, UTC) if last else None,
        articles_24h=sum(at > now - DAY for at in instants),
        usual_24h=round(rate.per_second * DAY, 1) if instants and rate.observed_seconds >= DAY else None,
        dated_share=round(statistics.fmean(bool(p.published) for p in publications), 3)
        if publications
        else None,
        median_delay_seconds=_median_delay(publications),
        cause=verdict.cause,
        **_wording(verdict),
    )


def _verdict(
    memory: PortalMemory, record: PortalRecord, last: float | None, is_silent: bool, now: float
) -> Verdict:
    if record.cause:
        is_passing = record.cause in TRANSIENT_CAUSES - {"tls"} and record.failures < _FAILURES_TO_FAIL
        was_just_well = record.answered_at is not None and now - record.answered_at < 900
        still_delivers = any(
            not source.failures
            and source.kind != "front"
            and (source.polled_at or 0) > (record.failing_since or now)
            for source in memory.sources()
        )
        is_mild = (is_passing and was_just_well) or (still_delivers and last is not None)
        return Verdict("warning" if is_mild else "failing", record.cause, record.detail)
    if record.answered_at is None:
        return Verdict("unknown")
    if record.replaced_since:
        return Verdict("failing", "replaced")
    flooded = "SELECT count(*) FROM articles WHERE portal = ? AND first_seen > ? AND flood"
    if count := memory.database.value(flooded, (memory.key, now - DAY)):
        return Verdict("warning", "flood", str(count))
    pages = memory.latest_likely_pages(_SAMPLE_PAGES)
    has_articles = any(page.kind != "other" for page in pages)
    if cause := _common_obstacle(pages):
        return Verdict("warning" if has_articles else "failing", cause)
    if not has_articles and (len(pages) >= _SAMPLE_PAGES or (record.swept_at and last is None)):
        if any(source.newest for source in memory.sources()) and not pages:
            return Verdict("warning", "silent", "all that it lists is old")
        if record.front_reason == "needs_javascript":
            return Verdict("failing", "needs_javascript", record.render_trouble)
        return Verdict("failing", "no_articles")
    if last is None:
        return (
            Verdict("warning", "silent", "all that it lists is old")
            if record.swept_at
            else Verdict("unknown")
        )
    if is_silent:
        return Verdict("warning", "silent", f"{(now - last) / 3600:.0f} h")
    if record.rebuilt_at and now - record.rebuilt_at < _REBUILT_SECONDS:
        return Verdict("warning", "rebuilt")
    feeds = [source for source in memory.sources() if source.kind == "feed"]
    return Verdict("ok", "stale_feed" if feeds and all(is_stale(feed, last) for feed in feeds) else None)


def _common_obstacle(pages: Sequence[PageRecord]) -> str | None:
    """What kept most of the latest likely articles from being read."""
    counts = Counter(_PAGE_CAUSES[page.reason] for page in pages if page.reason in _PAGE_CAUSES)
    return next((cause for cause, count in counts.most_common(1) if count > len(pages) / 2), None)


def _median_delay(publications: Sequence[Publication]) -> float | None:
    delays = [
        max(0.0, p.first_seen - p.published)
        for p in publications
        if p.published and p.precision == "minute" and not p.backfill
    ]
    return round(statistics.median(delays)) if delays else None


def _wording(verdict: Verdict) -> dict[str, str]:
    if verdict.cause is None:
        return {}
    wording, detail = CAUSES[verdict.cause], verdict.detail or ""
    texts = {name: text.format(detail=detail) for name, text in wording._asdict().items()}
    if detail and detail not in texts["detail"]:
        texts["detail"] += f" ({detail})"
    return texts
