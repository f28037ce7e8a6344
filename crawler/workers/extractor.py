"""Extraction and the parsing of feeds and sitemaps, away from the event loop."""

from __future__ import annotations

import asyncio
import logging
from typing import Self

from crawler.extract.records import Extraction, PageContext
from crawler.feeds.entries import SourceContent, SourceContext
from crawler.options import CrawlOptions
from crawler.workers import jobs
from crawler.workers.pool import WorkerPool, WorkError

logger = logging.getLogger(__name__)

_FALLBACK_IDLE_SECONDS = 60


class Extractor:
    """An async context manager. Its methods raise WorkError when a parser hangs or crashes."""

    def __init__(self, options: CrawlOptions, workers: int = 1) -> None:
        self._pool = WorkerPool(workers, options.extraction_timeout)
        # The fallback's libraries triple a worker's memory, so one worker has them, and only while needed.
        self._fallback = WorkerPool(1, options.extraction_timeout)
        self._fallback_was_used = False

    async def __aenter__(self) -> Self:
        self._reaper = asyncio.create_task(self._end_idle_fallback())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._reaper.cancel()
        await asyncio.gather(self._pool.close(), self._fallback.close())

    async def extract(self, body: bytes, context: PageContext, rescue: bool = True) -> Extraction:
        extraction = await self._pool.run(jobs.extract_page, body, context)
        if rescue and extraction.wants_fallback:
            self._fallback_was_used = True
            try:
                return await self._fallback.run(jobs.rescue_page, body, context, extraction)
            except WorkError as error:  # the first reading, with its reason, stands
                logger.warning("the fallback extractor %s", error, extra={"url": context.url})
        return extraction

    async def parse_source(self, body: bytes, context: SourceContext) -> SourceContent | None:
        return await self._pool.run(jobs.parse_source, body, context)

    async def _end_idle_fallback(self) -> None:
        while True:
            self._fallback_was_used = False
            await asyncio.sleep(_FALLBACK_IDLE_SECONDS)
            if not self._fallback_was_used:
                await self._fallback.rest()
