from contextlib import suppress
from datetime import datetime
from urllib.parse import urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dashboards.desk.criteria import Criteria
from dashboards.desk.periods import CriteriaError, Period

NOW = datetime.fromisoformat("2026-03-10T12:00:00-03:00")
KEYS = ["q", "any", "period", "since", "until", "portal", "topic", "story", "sort", "relevant", "drop", "x"]
VALUES = st.one_of(
    st.text(),
    st.sampled_from(["1", "7d", "date"]),
    st.dates().map(str),
    st.datetimes().map(datetime.isoformat),
)


@given(st.lists(st.tuples(st.sampled_from(KEYS), VALUES), max_size=5))
def test_any_address_is_refused_with_a_reason_or_survives_a_round_trip(pairs):
    with suppress(CriteriaError):
        criteria = Criteria.parse(urlencode(pairs))
        assert criteria.describe()
        assert Criteria.parse(criteria.query_string).parameters() == criteria.parameters()


@pytest.mark.parametrize(
    ("query", "since", "until", "label"),
    [
        ("period=24h", "2026-03-09T12:00", None, "últimas 24 horas"),
        ("since=2026-03-01&until=2026-03-01", "2026-03-01T00:00", "2026-03-02T00:00", "01/03/2026"),
        ("until=2026-03-01", None, "2026-03-02T00:00", "até 01/03/2026"),
        ("since=2026-03-01T15:00+02:00", "2026-03-01T10:00", None, "desde 01/03/2026 10:00"),
        (
            "since=2026-03-01T10:00&until=2026-03-01T11:00",
            "2026-03-01T10:00",
            "2026-03-01T11:00",
            "01/03/2026 10:00 a 11:00",
        ),
    ],
)
def test_periods_are_in_brasilia_time_and_include_their_last_day(query, since, until, label):
    period = Criteria.parse(query).period
    assert period.bounds(NOW) == tuple(
        end and datetime.fromisoformat(f"{end}-03:00") for end in (since, until)
    )
    assert period.label == label


def test_whole_days_are_written_as_days():
    start, end = (datetime.fromisoformat(f"2026-03-{day}T03:00Z") for day in ("02", "09"))
    assert Period.between(start, end).parameters() == [("since", "2026-03-02"), ("until", "2026-03-08")]


def test_a_judgment_replaces_its_opposite_and_is_withdrawn_when_repeated():
    criteria = Criteria().judged("a", True).judged("a", False)
    assert (criteria.relevant, criteria.irrelevant) == ((), ("a",))
    assert criteria.judged("a", False) == Criteria()


def test_too_many_values_are_refused():
    with pytest.raises(CriteriaError, match="portal takes at most 50"):
        Criteria.parse(urlencode([("portal", n) for n in range(51)]))
