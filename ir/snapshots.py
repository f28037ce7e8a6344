"""Closing and deleting indices, which the engine refuses while a snapshot is copying them."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable, Sequence

from elasticsearch import ApiError

from ir.engine import SNAPSHOT_REFUSAL, Engine

logger = logging.getLogger(__name__)

# A nightly snapshot copies only what is new, but the first one, or one after a reindex, copies everything.
PATIENCE_SECONDS = 3600
_LONGEST_PAUSE_SECONDS = 10
_REQUEST_SECONDS = 120


def close_index(engine: Engine, name: str) -> None:
    indices = engine.client.options(request_timeout=_REQUEST_SECONDS).indices
    _after_any_snapshot(f"close {name}", lambda: indices.close(index=name, wait_for_active_shards=0))


def delete_indices(engine: Engine, names: Sequence[str]) -> None:
    """One that is already gone is no fault."""
    indices = engine.client.options(request_timeout=_REQUEST_SECONDS).indices
    if names:
        _after_any_snapshot(
            f"delete {', '.join(names)}", lambda: indices.delete(index=list(names), ignore_unavailable=True)
        )


def _after_any_snapshot(purpose: str, request: Callable[[], object]) -> None:
    deadline, pause = time.monotonic() + PATIENCE_SECONDS, 0.0
    while True:
        try:
            request()
            return
        except ApiError as error:
            if error.error != SNAPSHOT_REFUSAL or time.monotonic() >= deadline:
                raise
        if not pause:
            logger.info("a snapshot is being taken; waiting for it to end, to %s", purpose)
        pause = min(2 * pause or 0.25, _LONGEST_PAUSE_SECONDS)
        time.sleep(pause)
