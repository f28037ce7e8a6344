from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from atalaia.schedule import Timetable, next_run, parse_cron

NOON = datetime(2026, 3, 2, 12, tzinfo=UTC)


def runs(expression, minutes):
    """Of the clock's readings, in minutes after noon, those at which a run starts."""
    readings = iter(NOON + timedelta(minutes=m) for m in minutes)
    timetable = Timetable(expression, lambda: next(readings))
    return [minute for minute in minutes[1:] if timetable.is_due()]


def test_runs_start_on_the_clock_whenever_it_was_started():
    assert runs("0 */2 * * *", range(37, 400)) == [120, 240, 360]


def test_runs_missed_while_the_host_slept_make_one():
    assert runs("0 */2 * * *", [1, 1000, 1001, 1080]) == [1000, 1080]


def test_a_clock_set_back_does_not_hold_the_sweeps_up():
    assert runs("0 */2 * * *", [50_000, 1, 119, 120]) == [120]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0 0 */2 * * *", "five fields"),
        ("@reboot", "five fields"),
        ("0 0 L * *", "the day 'l'"),
        ("0 0 * * 1#2", "the weekday"),
        ("5/10 * * * *", "the minute"),
        ("*/120 * * * *", "starts '\\*/120' over after 60 minutes"),
        ("*/0 * * * *", "bad minute"),
        ("0 22-6 * * *", "bad hour"),
        ("0 0 30 2 *", "bad day"),
        ("0 0 * * seg", "bad day-of-week"),
    ],
)
def test_what_a_daemon_would_refuse_or_misread_is_refused(text, message):
    with pytest.raises(ValueError, match=message):
        parse_cron(text)


_FIELD = st.sampled_from(["*", "0", "2", "7", "31", "*/2", "1-5", "2,30", "feb", "sun"]) | st.text(max_size=3)


@given(st.lists(_FIELD, min_size=5, max_size=5))
def test_whatever_is_accepted_falls_due_and_fits_on_a_line(fields):
    with suppress(ValueError):
        expression = parse_cron(" ".join(fields))
        assert next_run(expression, NOON) > NOON and expression.isprintable() and "%" not in expression
