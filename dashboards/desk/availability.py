"""Whether the engine is there, asked seldom enough that every page can tell."""

from __future__ import annotations

import logging
import threading
import time
from dataclasses import dataclass

from elastic_transport import TransportError

from dashboards.desk.runtime import Runtime, current
from ir.engine import ENGINE_ERRORS, Engine, explain
from ir.errors import AtalaiaError

logger = logging.getLogger(__name__)

_ANSWER_LASTS_SECONDS = 3
# A frozen engine would otherwise hold each of the server's few threads for a whole request timeout.
_PATIENCE_SECONDS = 5


@dataclass(frozen=True)
class _Answer:
    runtime: Runtime
    is_up: bool
    at: float


_last: _Answer | None = None
_asking = threading.Lock()


def reach_engine() -> Engine:
    """The engine, or at once one of ENGINE_ERRORS, which pages and the API turn into a 503."""
    engine = current().engine
    if engine is None or not is_engine_up():
        raise TransportError("it did not answer the last check")
    return engine


def is_engine_up() -> bool:
    global _last
    runtime = current()
    last = _last if _last and _last.runtime is runtime else None
    # One thread at a time waits on an engine that was down; the others take the last answer.
    if last and (time.monotonic() - last.at < _ANSWER_LASTS_SECONDS or (_asking.locked() and not last.is_up)):
        return last.is_up
    with _asking:
        if _last is None or _last.runtime is not runtime or _last is last:
            _last = _Answer(runtime, _ask(runtime, was_up=last is None or last.is_up), time.monotonic())
        return _last.is_up


def log_failure(path: str, error: Exception) -> None:
    """An outage is logged once, when it is noticed, and not again by each page."""
    if _last is None or _last.is_up:
        logger.warning("%s: %s", path, explain(error))


def _ask(runtime: Runtime, was_up: bool) -> bool:
    if runtime.engine is None:
        return False
    client = runtime.engine.client.options(request_timeout=_PATIENCE_SECONDS, retry_on_timeout=False)
    try:
        if not client.indices.exists_alias(name=runtime.engine.alias("articles")):
            runtime.create_indices()
    except (*ENGINE_ERRORS, AtalaiaError) as error:
        if was_up:
            logger.warning("%s", error if isinstance(error, AtalaiaError) else explain(error))
        return False
    return True
