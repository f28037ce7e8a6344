"""Writes a request's progress back to the queue, page by page, so that a restart loses nothing."""

from __future__ import annotations

import asyncio
from collections.abc import Iterable

from ir.save_queue import SaveQueue, delete_documents
from ir.saved import MAX_REQUEST_PAGES, SaveRequest


class WithdrawnError(Exception):
    """The analyst cancelled the request, or deleted its collection."""


class Ledger:
    def __init__(self, queue: SaveQueue, request: SaveRequest) -> None:
        self._queue, self._request_id = queue, request.id
        self.page_ids = dict.fromkeys(request.page_ids)

    @property
    def is_full(self) -> bool:
        return len(self.page_ids) >= MAX_REQUEST_PAGES

    async def update(self, **changes: object) -> None:
        if not await asyncio.to_thread(self._queue.update, self._request_id, **changes):
            raise WithdrawnError

    async def add(self, page_ids: Iterable[str]) -> None:
        """Called with none, it still finds out whether the request was withdrawn."""
        new = [key for key in page_ids if key not in self.page_ids]
        self.page_ids |= dict.fromkeys(new)
        await self.update(**{"page_ids": list(self.page_ids), "attempts": 0} if new else {})

    async def discard(self, page_id: str) -> None:
        """For a page just stored for a withdrawn request, which no collection will ever delete."""
        if not await asyncio.to_thread(self._queue.listing, [page_id]):
            await asyncio.to_thread(delete_documents, self._queue.engine, "saved", [page_id])
