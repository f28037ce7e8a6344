import contextlib
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ir.search.dates import read_period, read_range
from ir.search.filters import between
from ir.search.query import build_query
from ir.search.request import SearchRequest
from ir.search.unknown_names import unknown_names

NOW = datetime(2026, 1, 10, 22, 30, tzinfo=ZoneInfo("America/Sao_Paulo"))


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        ("05/12/2025", "2025-12-05T00:00", "2025-12-06T00:00"),
        ("5.12.25", "2025-12-05T00:00", "2025-12-06T00:00"),
        ("28/12", "2025-12-28T00:00", "2025-12-29T00:00"),
        ("12/2025", "2025-12-01T00:00", "2026-01-01T00:00"),
        ("2025", "2025-01-01T00:00", "2026-01-01T00:00"),
        ("2025-12-05T17:30Z", "2025-12-05T14:30", "2025-12-05T14:31"),
        ("Hoje", "2026-01-10T00:00", "2026-01-11T00:00"),
        ("2 dias", "2026-01-08T22:30", None),
        ("1mês", "2025-12-11T22:30", None),
    ],
)
def test_dates_are_read_day_first_in_local_time(text, start, end):
    period = [t and t.astimezone(NOW.tzinfo).isoformat()[:16] for t in read_period(text, NOW)]
    assert period == [start, end]


@given(st.text("0129/-.:dhT", max_size=12))
def test_garbage_is_a_period_or_a_value_error(text):
    with contextlib.suppress(ValueError):
        start, end = read_period(text, NOW)
        assert end is None or start < end


def day(text):
    return text and datetime.fromisoformat(text).replace(tzinfo=NOW.tzinfo)


@pytest.mark.parametrize(
    ("query", "today", "start", "end"),
    [
        ("data:01/12..31/12", "2026-12-26", "2026-12-01", "2027-01-01"),
        ("data:01/12..31/12", "2027-01-10", "2026-12-01", "2027-01-01"),
        ("data:01/01..31/12", "2026-03-10", "2026-01-01", "2027-01-01"),
        ("data:20/12..05/01", "2026-12-26", "2026-12-20", "2027-01-06"),
        ("data:20/12..05/01", "2027-01-10", "2026-12-20", "2027-01-06"),
        ("data:01/12..31/12/2024", "2026-12-26", "2024-12-01", "2025-01-01"),
        ("data:01/02/2024..29/02", "2026-12-26", "2024-02-01", "2024-03-01"),
        ("data:01/12..2027", "2026-12-26", "2026-12-01", "2028-01-01"),
        ("data:01/03..hoje", "2027-01-10", "2026-03-01", "2027-01-11"),
        ("data:ontem..31/12", "2026-12-26", "2026-12-25", "2027-01-01"),
        ("data:01/12 .. 31/12", "2026-12-26", "2026-12-01", "2027-01-01"),
        ("data: 01/12.. 31/12,", "2026-12-26", "2026-12-01", "2027-01-01"),
        ("data:01/12 a 31/12", "2026-12-26", "2026-12-01", "2027-01-01"),
        ("data:01/12 até hoje", "2026-12-26", "2026-12-01", "2026-12-27"),
        ("data:15/12..01/12", "2026-12-26", "2026-12-01", "2026-12-16"),
        ("data:31/12..01/12", "2026-12-26", "2026-12-01", "2027-01-01"),
        ("data:15/12/2026..01/12/2026", "2026-12-26", "2026-12-01", "2026-12-16"),
        ("data:15/12..01/12/2026", "2026-12-26", "2026-12-01", "2026-12-16"),
        ("data:7d..30d", "2026-12-26", "2026-11-26", "2026-12-19"),
        ("desde:01/01 ate:31/12", "2026-03-10", "2026-01-01", "2027-01-01"),
        ("ate:01/12 E desde:15/12", "2026-12-26", "2026-12-01", "2026-12-16"),
        ("ate:31/12", "2026-12-26", None, "2027-01-01"),
        ("ate:10/01", "2026-12-26", None, "2026-01-11"),
        ("ate:28/12", "2027-01-10", None, "2026-12-29"),
    ],
)
def test_the_ends_of_a_range_are_read_together(query, today, start, end):
    built = build_query(SearchRequest(text=query), day(today))["bool"]
    assert built == {"must": {"match_all": {}}, "filter": [between(day(start), day(end))]}


def test_only_a_reversed_range_is_remarked_on():
    sound, slip = (SearchRequest(text=f"data:{text}") for text in ("01/12 a 15/12", "15/12 a 01/12"))
    assert unknown_names(None, sound, {}, []) == []
    assert "“15/12..01/12” estavam invertidas" in unknown_names(None, slip, {}, [])[0].portuguese


DAYS = st.dates(date(2025, 1, 1), date(2027, 12, 31))


@given(DAYS, DAYS, DAYS, st.sampled_from(["%d/%m", "%d/%m/%Y"]), st.sampled_from(["%d/%m", "%d/%m/%Y"]))
def test_a_range_is_never_empty_and_ends_on_the_days_typed(one, other, today, first_form, last_form):
    period = read_range(one.strftime(first_form), other.strftime(last_form), day(today.isoformat()))
    assert period.start < period.end
    ends = [f"{end:%d/%m}" for end in (period.start, period.end - timedelta(days=1))]
    assert ends[:: -1 if period.was_reversed else 1] == [f"{one:%d/%m}", f"{other:%d/%m}"]
