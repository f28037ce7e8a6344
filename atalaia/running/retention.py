"""Applies `index.retention` every hour. It runs beside the desk, whose database says what to spare."""

from __future__ import annotations

import logging
import threading
from functools import partial

from atalaia.context import Context
from ir.disk import diagnose
from ir.engine import ENGINE_ERRORS, Engine
from ir.forget import apply_retention
from ir.locks import indexer_lock

logger = logging.getLogger(__name__)

_ROUND_SECONDS = 3600
_RETRY_SECONDS = 60


def keep_retention(context: Context, engine: Engine, stop: threading.Event) -> None:
    while not stop.is_set():
        pause = _RETRY_SECONDS
        try:
            remove_expired(context, engine)
            pause = _ROUND_SECONDS
        except ENGINE_ERRORS as error:
            logger.warning("%s", diagnose(engine, error))
        except Exception:
            logger.exception("index.retention could not be applied and will be tried again")
        stop.wait(pause)


def remove_expired(context: Context, engine: Engine) -> None:
    from atalaia.desk import ids_in_collections  # without a retention, `up` itself never loads Django

    lock, spared = indexer_lock(context.data_dir), partial(ids_in_collections, context, engine)
    removed = apply_retention(engine, lock, context.settings.crawl.max_age, spared, regions=context.regions())
    if removed.articles:
        logger.info("removed %d articles older than index.retention", removed.articles)
