"""What the accounts of one process share. None of it is a portal's, so no service can delay one."""

from __future__ import annotations

import asyncio
from collections import defaultdict
from typing import Self

from crawler.options import CrawlOptions
from crawler.workers.pool import WorkerPool

_REQUESTS_AT_ONCE = 4
_IDLE_SECONDS = 120


class Services:
    """An async context manager."""

    def __init__(self, options: CrawlOptions) -> None:
        self.parsers = WorkerPool(1, options.extraction_timeout)
        # In processes, since the IMAP client blocks, and a thread that hangs cannot be ended.
        self.mailboxes = WorkerPool(2, 4 * options.timeout)
        # By host. A queue keeps hundreds of accounts from all contending for the host's pace.
        self.turns: dict[str, asyncio.Semaphore] = defaultdict(lambda: asyncio.Semaphore(_REQUESTS_AT_ONCE))
        self.bots: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self.unlisted_channels: set[int] = set()  # those that the log has named

    async def __aenter__(self) -> Self:
        self._reaper = asyncio.create_task(self._end_idle_workers())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._reaper.cancel()
        await asyncio.gather(self.parsers.close(), self.mailboxes.close())

    async def _end_idle_workers(self) -> None:
        while True:
            await asyncio.sleep(_IDLE_SECONDS)
            for pool in (self.parsers, self.mailboxes):
                if not pool.was_used:
                    await pool.rest()
                pool.was_used = False
