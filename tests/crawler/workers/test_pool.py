import asyncio
import os
import re
from datetime import timedelta

import psutil
import pytest

from crawler.workers.pool import WorkerPool, WorkError


def with_pool(test, seconds=30):
    async def run():
        pool = WorkerPool(1, timedelta(seconds=seconds))
        try:
            await test(pool)
        finally:
            await pool.close()

    asyncio.run(run())


def test_a_hung_worker_is_killed_and_replaced():
    async def test(pool):
        first = await pool.run(os.getpid)
        with pytest.raises(WorkError, match="hung"):
            await pool.run(re.match, "(a+)+$", "a" * 60 + "b")
        assert not psutil.pid_exists(first)
        assert await pool.run(os.getpid) != first

    with_pool(test, seconds=3)


def test_an_error_or_a_death_costs_only_its_call():
    async def test(pool):
        with pytest.raises(WorkError, match="ValueError"):
            await pool.run(int, "x")
        with pytest.raises(WorkError, match="died"):
            await pool.run(os._exit, 1)
        psutil.Process(await pool.run(os.getpid)).kill()
        assert await pool.run(print, "noise") is None

    with_pool(test)
