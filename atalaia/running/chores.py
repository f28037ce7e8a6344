"""What `up` does between sweeps: it follows config edits and applies the retention."""

from __future__ import annotations

import logging
import threading
import time

from atalaia.context import Context
from ir.engine import ENGINE_ERRORS, Engine, explain
from ir.forget import apply_retention
from ir.locks import indexer_lock

logger = logging.getLogger(__name__)

_TICK_SECONDS = 2
_INDEX_CHECK_SECONDS = 60
_RETENTION_SECONDS = 3600


def do_chores(context: Context, engine: Engine, stop: threading.Event) -> None:
    synonyms = None
    indices_due = retention_due = 0.0
    while not stop.wait(_TICK_SECONDS):
        try:
            context.portals()  # each says so when an edit is bad
            context.rules()
            if context.synonyms() != synonyms or time.monotonic() >= indices_due:
                wanted = context.synonyms()
                context.apply_synonyms(engine)
                synonyms, indices_due = wanted, time.monotonic() + _INDEX_CHECK_SECONDS
            if time.monotonic() >= retention_due:
                _apply_retention(context, engine)
                retention_due = time.monotonic() + _RETENTION_SECONDS
        except ENGINE_ERRORS as error:
            logger.warning("%s", explain(error))
            stop.wait(_INDEX_CHECK_SECONDS / 4)
        except Exception:
            logger.exception("a chore failed and will be tried again")
            stop.wait(_INDEX_CHECK_SECONDS)


def _apply_retention(context: Context, engine: Engine) -> None:
    lock = indexer_lock(context.data_dir)
    removed = apply_retention(engine, lock, crawl_window=context.settings.crawl.max_age)
    if removed.articles:
        logger.info("removed %d articles older than index.retention", removed.articles)
