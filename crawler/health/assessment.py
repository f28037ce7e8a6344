"""Each portal's health, from the crawl state."""

from __future__ import annotations

import math
import statistics
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from crawler.fetch.errors import TRANSIENT_CAUSES
from crawler.health.causes import CAUSES, Wording
from crawler.health.coverage import LATEST_LISTED, Coverage, coverage_of
from crawler.health.outage import cut_off_hosts
from crawler.health.reasons import describe
from crawler.health.source_causes import SOURCE_CAUSES, left_out_wording, recent_refusals
from crawler.networks import why_left_out
from crawler.options import CrawlOptions
from crawler.portal import Portal
from crawler.rates import DAY, Publication, estimate, publications_of
from crawler.site import host_key
from crawler.state.database import Database
from crawler.state.listed import Outcome, latest_outcomes
from crawler.state.memory import PortalMemory
from crawler.state.records import PortalRecord, SourceRecord
from ir.health import PortalHealth, Status

# Chance alone would keep away this many expected articles once in millions of times. News comes in
# bursts and rests on holidays, so the bar is far above what a Poisson process would need.
_SILENT_EXPECTED_ARTICLES = 15
_SILENT_MIN_SECONDS = 3 * 3600
_FAILURES_TO_FAIL = 3
_SAMPLE_PAGES = 20
_TOGETHER_SECONDS = 600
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
    outcomes = latest_outcomes(memory, LATEST_LISTED)
    coverage = coverage_of(outcomes, now - options.max_age.total_seconds(), now)
    why = describe(coverage.reason) if coverage.reason else None
    causes = CAUSES if portal.kind == "portal" else CAUSES | SOURCE_CAUSES
    if unread := why_left_out(portal.url, portal.kind):
        verdict, causes = Verdict("failing", "left_out"), {"left_out": left_out_wording(unread)}
    elif is_cut_off or record.cause == "proxy":
        verdict = Verdict("unknown", "our_network" if record.cause != "proxy" else "proxy", record.detail)
    elif portal.kind != "portal" and record.answered_at and not record.cause:
        # An institution posts when it has something to say, so its silence is no sign of trouble.
        trouble = _flood(memory, now) or recent_refusals(memory, now)
        verdict = Verdict("warning", *trouble) if trouble else Verdict("ok")
    else:
        verdict = (
            _of_access(memory, record, last, now)
            or _of_pages(memory, record, outcomes, last)
            or _of_yield(memory, record, coverage, last, is_silent, now)
        )
    wording = _wording(verdict, causes)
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
        coverage=coverage.share,
        listed=coverage.listed,
        missed=coverage.missed,
        missed_reason=coverage.reason,
        missed_label=why.label if why else None,
        missed_detail=why.detail if why else None,
        missed_examples=coverage.examples,
        cause=verdict.cause,
        detail=wording.get("detail"),
        advice=wording.get("advice"),
        cause_label=wording.get("cause_label"),
        advice_label=wording.get("advice_label"),
    )


def _of_access(memory: PortalMemory, record: PortalRecord, last: float | None, now: float) -> Verdict | None:
    """Whether the portal answers, and as itself."""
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
    flood = _flood(memory, now)
    return Verdict("warning", *flood) if flood else None


def _of_pages(
    memory: PortalMemory, record: PortalRecord, outcomes: Sequence[Outcome], last: float | None
) -> Verdict | None:
    """Whether what it listed last could be read. Links inside articles say nothing: many are dead."""
    fetched = [outcome for outcome in outcomes if _is_telling(outcome)]
    # What was listed together was fetched in no telling order, so the sample takes all of it.
    since = fetched[:_SAMPLE_PAGES][-1].found_at - _TOGETHER_SECONDS if fetched else math.inf
    pages = [outcome for outcome in fetched if outcome.found_at >= since]
    has_articles = any(page.kind != "other" for page in pages) or memory.has_article_since(since)
    counts = Counter(_PAGE_CAUSES[page.reason] for page in pages if page.reason in _PAGE_CAUSES)
    if cause := next((cause for cause, count in counts.most_common(1) if count > len(pages) / 2), None):
        detail = record.render_trouble if cause == "needs_javascript" else None
        return Verdict("warning" if has_articles else "failing", cause, detail)
    has_none = last is None and record.swept_at is not None
    if record.front_reason == "needs_javascript" and has_none:
        return Verdict("failing", "needs_javascript", record.render_trouble)
    if has_articles or not (has_none or len(pages) >= _SAMPLE_PAGES):
        return None
    if not pages and any(source.newest for source in memory.sources()):
        return Verdict("warning", "silent", "all that it lists is old")
    return Verdict("failing", "no_articles")


def _is_telling(outcome: Outcome) -> bool:
    is_other = outcome.kind == "other" and outcome.reason != "not_included"
    is_mistaken = not outcome.is_sure and outcome.reason in ("listing", "institutional")
    return outcome.kind in ("article", "old") or (is_other and not is_mistaken)


def _of_yield(
    memory: PortalMemory,
    record: PortalRecord,
    coverage: Coverage,
    last: float | None,
    is_silent: bool,
    now: float,
) -> Verdict:
    """Whether as many articles come as should."""
    if coverage.is_low:
        return Verdict("warning", "low_coverage", f"{coverage.share:.0%}")
    if last is None:
        is_swept = record.swept_at is not None
        return Verdict("warning", "silent", "all that it lists is old") if is_swept else Verdict("unknown")
    if is_silent and record.front_reason == "needs_javascript":
        return Verdict("warning", "needs_javascript", record.render_trouble)
    if is_silent:
        return Verdict("warning", "silent", f"{(now - last) / 3600:.0f} h")
    if record.rebuilt_at and now - record.rebuilt_at < _REBUILT_SECONDS:
        return Verdict("warning", "rebuilt")
    if coverage.incomplete:
        return Verdict("ok", "incomplete", str(coverage.incomplete))
    feeds = [source for source in memory.sources() if source.kind == "feed"]
    return Verdict("ok", "stale_feed" if feeds and all(is_stale(feed, last) for feed in feeds) else None)


def _flood(memory: PortalMemory, now: float) -> tuple[str, str] | None:
    flooded = "SELECT count(*) FROM articles WHERE portal = ? AND first_seen > ? AND flood"
    count = memory.database.value(flooded, (memory.key, now - DAY))
    return ("flood", str(count)) if count else None


def _median_delay(publications: Sequence[Publication]) -> float | None:
    delays = [
        max(0.0, p.first_seen - p.published)
        for p in publications
        if p.published and p.precision == "minute" and not p.backfill
    ]
    return round(statistics.median(delays)) if delays else None


def _wording(verdict: Verdict, causes: dict[str, Wording]) -> dict[str, str]:
    if verdict.cause is None:
        return {}
    wording, detail = causes[verdict.cause], verdict.detail or ""
    texts = {name: text.format(detail=detail) for name, text in wording._asdict().items()}
    if detail and detail not in texts["detail"]:
        texts["detail"] += f" ({detail})"
    return texts
