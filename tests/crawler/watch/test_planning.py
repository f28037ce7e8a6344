from datetime import UTC, datetime

import pytest

from crawler.intake.changes import next_revisit
from crawler.options import WatchOptions
from crawler.rates import DAY, HOUR, Publication, estimate
from crawler.state.records import ArticleRecord, SourceRecord, mark, pack
from crawler.watch.budget import Demand, fit_scale
from crawler.watch.coverage import demands

OPTIONS = WatchOptions()
MIDNIGHT = datetime(2026, 12, 20, tzinfo=UTC).timestamp()


def source(kind, listed, **values):
    return SourceRecord(
        key=kind, url=kind, kind=kind, sightings=pack([mark(key) for key in listed]), **values
    )


def test_the_budget_is_spent_by_the_square_root_of_the_rate_between_floor_and_ceiling():
    wanted = [Demand(rate / HOUR, 30, 300) for rate in (1000, 4, 1, 0.001)]
    scale = fit_scale(wanted, 1 / 30 + 1 / 60 + 1 / 120 + 1 / 300)
    assert [demand.interval_seconds(scale) for demand in wanted] == pytest.approx(
        [30, 60, 120, 300], rel=0.01
    )


def test_the_ceiling_holds_when_the_budget_is_too_small():
    demand = Demand(1, 30, 300)
    assert demand.interval_seconds(fit_scale([demand], 1e-9)) == 300


def test_the_rate_follows_the_portals_own_hours():
    instants = [MIDNIGHT - day * DAY + 3 * HOUR + n * 100 for day in range(1, 11) for n in range(20)]
    rate = estimate(
        [Publication(at, at, "minute", False) for at in instants], MIDNIGHT - 10 * DAY, MIDNIGHT, UTC
    )
    assert rate.expected(MIDNIGHT, MIDNIGHT + DAY) == pytest.approx(20, rel=0.1)
    assert rate.at(MIDNIGHT + 3.5 * HOUR) > 10 * rate.at(MIDNIGHT + 15 * HOUR) > 0


def test_a_complete_feed_is_relied_on_and_the_front_page_only_guards_it():
    sources = [source("front", "abc"), source("feed", "abc"), source("listing", "a")]
    found = demands(sources, [{key} for key in "abc"], 1, None, OPTIONS)
    assert found == {"feed": Demand(1, 30, 300), "front": Demand(0, 30, 300)}


@pytest.mark.parametrize(
    "feed", [source("feed", "xyz", newest=0), source("feed", "abc", failures=1, newest=0)]
)
def test_a_stale_or_failing_feed_gives_way_to_the_front_page(feed):
    found = demands([source("front", "abc"), feed], [{key} for key in "abc"], 1, MIDNIGHT, OPTIONS)
    assert (found["front"].rate, found["feed"]) == (1, Demand(0, 30, 1800))


def test_a_section_is_watched_when_the_front_page_misses_its_news():
    found = demands(
        [source("front", "abc"), source("listing", "cd")], [{key} for key in "abcd"], 1, None, OPTIONS
    )
    assert 0 < found["listing"].rate < found["front"].rate


def test_revisits_come_at_doubling_intervals_and_end():
    blank = dict.fromkeys(["sentences"]) | dict.fromkeys(
        ("id", "url", "title", "published", "precision", "reader", "digest", "body", "blocks")
    )
    record, now, minutes = ArticleRecord(first_seen=0, fetched_at=0, backfill=False, **blank), 0, []
    while now := next_revisit(record, now, OPTIONS):
        minutes.append(now / 60)
    assert minutes == [5, 15, 35, 75, 155, 315, 635, 1275, 2555]
