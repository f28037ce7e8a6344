"""Lets crawlers that share an engine link and write in turn, so that each sees the other's stories."""

from __future__ import annotations

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta

from elasticsearch import ConflictError, NotFoundError

from ir.article import Document
from ir.engine import ENGINE_ERRORS, Engine
from ir.indices import create_first

logger = logging.getLogger(__name__)

# Not among the kinds that every installation has: it holds nothing to back up, and is made on first use.
_KIND = "leases"
# With a copy on every node, it is there for as long as the articles are.
_INDEX: Document = {"settings": {"index": {"number_of_shards": 1, "auto_expand_replicas": "0-all"}}}
_ID = "linking"
_POLL_SECONDS = 0.05


@dataclass(frozen=True)
class Lease:
    """Held by whoever made its document. One who has waited out `patience` takes it over.

    So no clocks are compared, and a holder that died or hangs delays the others once. Overtaking a live
    holder can split a story, and loses nothing.
    """

    engine: Engine
    patience: timedelta = timedelta(seconds=20)  # several times what a full batch takes

    @contextmanager
    def hold(self) -> Iterator[None]:
        taken = self._take()
        try:
            yield
        finally:
            # It may be another's by now. If the engine is away, the next to want it takes it over.
            with suppress(*ENGINE_ERRORS):
                self.engine.client.delete(
                    index=self.engine.alias(_KIND),
                    id=_ID,
                    if_seq_no=taken["_seq_no"],
                    if_primary_term=taken["_primary_term"],
                )

    def _take(self) -> Document:
        deadline = time.monotonic() + self.patience.total_seconds()
        while time.monotonic() < deadline:
            try:
                return self._put("create")
            except ConflictError:
                time.sleep(_POLL_SECONDS)
        logger.warning("another crawler has not finished its write in time; going ahead without waiting")
        return self._put("index")

    def _put(self, op_type: str) -> Document:
        request: Document = {"index": self.engine.alias(_KIND), "id": _ID, "body": {}, "op_type": op_type}
        try:
            return dict(self.engine.client.index(**request, require_alias=True).body)
        except NotFoundError:
            create_first(self.engine, _KIND, _INDEX)
            return dict(self.engine.client.index(**request, require_alias=True).body)
