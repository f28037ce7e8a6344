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

_IDLE_SECONDS = 60
# Parsing takes up to about a second a megabyte, and every portal's pages wait behind it.
_LARGE_BYTES = 2_000_000
_LARGE_PATIENCE = 5  # a sitemap of 50 MB takes ten seconds of CPU, and far longer on a busy host


class Extractor:
    """An async context manager. Its methods raise WorkError when a parser hangs or crashes."""

    def __init__(self, options: CrawlOptions, workers: int = 1) -> None:
        self._pool = WorkerPool(workers, options.extraction_timeout)
        # The fallback's libraries triple a worker's memory, so one worker has them, and only while needed.
        self._fallback = WorkerPool(1, options.extraction_timeout)
        self._large = WorkerPool(1, _LARGE_PATIENCE * options.extraction_timeout)

    async def __aenter__(self) -> Self:
        self._reaper = asyncio.create_task(self._end_idle_workers())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._reaper.cancel()
        await asyncio.gather(self._pool.close(), self._fallback.close(), self._large.close())

    async def extract(self, body: bytes, context: PageContext, rescue: bool = True) -> Extraction:
        extraction = await self._pool_for(body).run(jobs.extract_page, body, context)
        if rescue and extraction.wants_fallback:
            try:
                return await self._fallback.run(jobs.rescue_page, body, context, extraction)
            except WorkError as error:  # the first reading, with its reason, stands
                logger.warning("the fallback extractor %s", error, extra={"url": context.url})
        return extraction

    async def parse_source(self, body: bytes, context: SourceContext) -> SourceContent | None:
        try:
            return await self._pool_for(body).run(jobs.parse_source, body, context)
        except WorkError as error:  # a source that was never read is in no report of health
            logger.warning("the parser of %s %s", context.url, error)
            raise

    def _pool_for(self, body: bytes) -> WorkerPool:
        # A gzip file ends with the size of its content.
        unpacked = int.from_bytes(body[-4:], "little") if body[:2] == b"\x1f\x8b" else 0
        return self._large if max(len(body), unpacked) > _LARGE_BYTES else self._pool

    async def _end_idle_workers(self) -> None:
        while True:
            await asyncio.sleep(_IDLE_SECONDS)
            for pool in (self._fallback, self._large):
                if not pool.was_used:
                    await pool.rest()
                pool.was_used = False
