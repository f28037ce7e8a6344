"""Waits for requests in a small process, and starts the large one only while there is work."""

from __future__ import annotations

import logging
import subprocess
from collections.abc import Callable
from datetime import UTC, datetime
from threading import Event

from ir.engine import ENGINE_ERRORS, explain
from ir.save_queue import SaveQueue

logger = logging.getLogger(__name__)

POLL_SECONDS = 1
_LONGEST_PAUSE_SECONDS = 60
_GRACE_SECONDS = 15


def stand_by(queue: SaveQueue, start_server: Callable[[], subprocess.Popen[bytes]], stop: Event) -> None:
    """`start_server` starts a process that serves the queue until it is empty."""
    was_reachable, pause = True, POLL_SECONDS
    while not stop.is_set():
        try:
            has_work, was_reachable = bool(queue.due(datetime.now(UTC))), True
        except ENGINE_ERRORS as error:
            if was_reachable:
                logger.warning("cannot read the queue of save requests: %s", explain(error))
            has_work = was_reachable = False
        status = _outlast(start_server(), stop) if has_work else 0
        if status and not stop.is_set():
            logger.warning("the process that saves pages ended with status %d", status)
        pause = min(2 * pause, _LONGEST_PAUSE_SECONDS) if status else POLL_SECONDS
        stop.wait(pause)


def _outlast(server: subprocess.Popen[bytes], stop: Event) -> int:
    while server.poll() is None and not stop.wait(0.2):
        pass
    server.terminate()
    try:
        return server.wait(_GRACE_SECONDS)
    except subprocess.TimeoutExpired:
        server.kill()
        return server.wait()
