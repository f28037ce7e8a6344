"""`atalaia saver`: fetch the pages and sites that analysts ask to save."""

from __future__ import annotations

import logging
import os
import signal
import subprocess
import sys
from threading import Event
from typing import Annotated

import typer

from atalaia.context import Context
from atalaia.running.parent import PARENT_VARIABLE

logger = logging.getLogger(__name__)


def saver(
    until_empty: Annotated[
        bool, typer.Option("--until-empty", help="Serve what is in the queue, then exit.")
    ] = False,
) -> None:
    """Serve analysts' requests to save pages and sites, until stopped. `atalaia up` runs this for you."""
    context = Context.load()
    if until_empty:
        _serve(context)
    else:
        _stand_by(context)


def _stand_by(context: Context) -> None:
    from crawler.saving.standby import stand_by
    from ir.save_queue import SaveQueue

    def start_server() -> subprocess.Popen[bytes]:
        command = [sys.executable, "-P", "-m", "atalaia", "saver", "--until-empty"]
        return subprocess.Popen(command, env=os.environ | {PARENT_VARIABLE: str(os.getpid())})

    with context.engine(required=False) as engine:
        stop = Event()
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: stop.set())
        logger.info("waiting for save requests")
        stand_by(SaveQueue(engine), start_server, stop)


def _without_address(record: logging.LogRecord) -> bool:
    """What an analyst saves is private to the collection."""
    vars(record).pop("url", None)
    vars(record).pop("portal", None)
    return True


def _serve(context: Context) -> None:
    import asyncio

    from filelock import FileLock

    from crawler.saving.server import serve_queue
    from crawler.saving.store import SavedPages

    for handler in logging.getLogger().handlers:
        handler.addFilter(_without_address)
    settings = context.settings
    # A second saver on this data folder would take the first one's running requests for interrupted ones.
    with FileLock(context.data_dir / "saver.lock"), context.engine() as engine:
        pages = SavedPages(engine, context.rules)
        asyncio.run(serve_queue(pages, context.portals, context.data_dir, settings.crawl, settings.saving))
