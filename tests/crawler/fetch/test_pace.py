import asyncio
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from crawler.fetch.pace import Pace, retry_after
from crawler.state.database import open_state

DELAY = timedelta(seconds=0.3)


def test_two_crawlers_share_one_pace_and_the_urgent_one_goes_first(tmp_path):
    turns = []

    async def take(name, pace, count):
        for _ in range(count):
            await pace.wait("gazeta.test", DELAY)
            turns.append(name)

    async def run(sweep, watch):
        await asyncio.gather(take("sweep", Pace(sweep), 3), take("watch", Pace(watch, urgent=True), 2))

    started = time.monotonic()
    with closing(open_state(tmp_path)) as sweep, closing(open_state(tmp_path)) as watch:
        asyncio.run(run(sweep, watch))
    assert time.monotonic() - started >= 4 * DELAY.total_seconds()
    assert turns == ["sweep", "watch", "watch", "sweep", "sweep"]


@pytest.mark.parametrize(
    ("header", "seconds"),
    [
        ("7", 7),
        (" 1.5 ", 1.5),
        ("Fri, 02 Jan 2026 00:01:00 GMT", 60),
        ("Thu, 01 Jan 2026 00:00:00 GMT", 0),
        ("9" * 400, 86_400),
        ("logo", None),
        ("-1", None),
        ("²", None),
        (None, None),
    ],
)
def test_reads_retry_after(header, seconds):
    pause = retry_after(header, datetime(2026, 1, 2, tzinfo=UTC))
    assert pause == (None if seconds is None else timedelta(seconds=seconds))
