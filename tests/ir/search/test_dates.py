import contextlib
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ir.search.dates import read_period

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
