"""One sweep at a time: a new one asks the running one to stop, and then takes its place.

The request is a file and the lock is the kernel's, so no process id is trusted and none goes stale.
"""

from __future__ import annotations

import logging
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from ir.errors import AtalaiaError

logger = logging.getLogger(__name__)

_HANDOVER_SECONDS = 120


@contextmanager
def take_turn(data_dir: Path, name: str) -> Iterator[Callable[[], bool]]:
    """Yields a function that says whether a later sweep is waiting."""
    claim, token = data_dir / f"{name}.turn", uuid.uuid4().hex
    claim.write_text(token)

    def is_superseded() -> bool:
        with suppress(OSError):
            return claim.read_text(errors="replace") not in (token, "")
        return False

    lock = FileLock(data_dir / f"{name}.lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        logger.info("the previous sweep is still running; asking it to stop")
        started = time.monotonic()
        try:
            lock.acquire(timeout=_HANDOVER_SECONDS)
        except Timeout as error:
            waited = time.monotonic() - started
            raise AtalaiaError(
                f"the previous sweep has not stopped after {waited:.0f} s; end its process"
            ) from error
    try:
        yield is_superseded
    finally:
        lock.release()
