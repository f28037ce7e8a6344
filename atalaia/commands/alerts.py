"""`atalaia alerts`: match new articles against the analysts' alerts and deliver the messages."""

from __future__ import annotations

import logging
import signal
from threading import Event

from filelock import FileLock, Timeout

from atalaia.context import Context
from atalaia.desk import open_desk
from ir.errors import AtalaiaError

logger = logging.getLogger(__name__)

# Long enough for a loop that was told to stop to finish the message in its hands.
_HANDOVER_SECONDS = 10


def alerts() -> None:
    """Deliver alerts until stopped. `atalaia up` runs this for you."""
    context = Context.load()
    try:
        held = FileLock(context.data_dir / "alerts.lock").acquire(timeout=_HANDOVER_SECONDS)
    except Timeout:
        raise AtalaiaError(f"alerts are already being delivered from {context.data_dir}") from None
    with held, context.engine(required=False) as engine:
        open_desk(context, engine)
        from dashboards.desk.alerts.loop import AlertLoop  # its models need the desk to be open

        stop = Event()
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: stop.set())
        logger.info("delivering alerts")
        AlertLoop(engine, stop).run()
