"""Whether the engine is there, asked seldom enough that every page can tell."""

from __future__ import annotations

import logging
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


def reach_engine() -> Engine:
    """The engine, or at once one of ENGINE_ERRORS, which pages and the API turn into a 503."""
    engine = current().engine
    if engine is None or not is_engine_up():
        raise TransportError("it did not answer the last check")
    return engine


def is_engine_up() -> bool:
    global _last
    runtime, last = current(), _last
    if last is None or last.runtime is not runtime or time.monotonic() - last.at > _ANSWER_LASTS_SECONDS:
        is_up = _ask(runtime, was_up=last is None or last.is_up)
        last = _last = _Answer(runtime, is_up, time.monotonic())
    return last.is_up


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
