"""What `up` does between sweeps: it follows config edits."""

from __future__ import annotations

import logging
import threading
import time

from atalaia.context import Context
from ir.disk import diagnose
from ir.engine import ENGINE_ERRORS, Engine
from ir.incidents.settling import apply_regions

logger = logging.getLogger(__name__)

_TICK_SECONDS = 2
_INDEX_CHECK_SECONDS = 60


def do_chores(context: Context, engine: Engine, stop: threading.Event) -> None:
    applied = None
    indices_due = 0.0
    while not stop.wait(_TICK_SECONDS):
        try:
            context.portals()  # each says so when an edit is bad
            context.rules()
            regions = context.regions()
            wanted = (context.synonyms(), regions.version)
            if wanted != applied or time.monotonic() >= indices_due:
                context.apply_synonyms(engine)
                apply_regions(engine, regions)
                applied, indices_due = wanted, time.monotonic() + _INDEX_CHECK_SECONDS
        except ENGINE_ERRORS as error:
            logger.warning("%s", diagnose(engine, error))
            stop.wait(_INDEX_CHECK_SECONDS / 4)
        except Exception:
            logger.exception("a chore failed and will be tried again")
            stop.wait(_INDEX_CHECK_SECONDS)
