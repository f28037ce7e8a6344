from __future__ import annotations

import logging
import os
import signal
import socket
import threading
from contextlib import ExitStack
from enum import StrEnum
from typing import Annotated

import typer
from filelock import FileLock, Timeout

from atalaia.commands.shard_option import WHOLE_LIST, ShardOption
from atalaia.console import console
from atalaia.context import Context
from atalaia.demo.setup import demo_environment, serve_demo, write_demo_config
from atalaia.running.chores import do_chores
from atalaia.running.greeting import Greeting
from atalaia.running.monitor import Monitor, serve_monitor
from atalaia.running.report import Report, gather_report
from atalaia.running.retention import keep_retention
from atalaia.running.supervisor import Child, supervise
from atalaia.schedule import Timetable
from atalaia.sweep_request import take_request
from crawler.shard import Shard
from ir.engine import Engine
from ir.errors import AtalaiaError

logger = logging.getLogger(__name__)


class Part(StrEnum):
    CRAWLER = "crawler"
    DESK = "desk"


def up(
    demo: Annotated[
        bool, typer.Option("--demo", help="Follow invented portals on this machine, with data of their own.")
    ] = False,
    only: Annotated[
        Part | None, typer.Option(help="Run only the crawler (sweeps, watch, saver) or the desk and alerts.")
    ] = None,
    shard: ShardOption = WHOLE_LIST,
) -> None:
    """Run everything in the foreground: the engine, a sweep now and then on schedule, the watch, the desk
    and alerts. A part that dies is started again. Ctrl-C stops it all."""
    parts, share = [only] if only else list(Part), Shard.parse(shard)
    environment = demo_environment(os.environ) if demo else dict(os.environ)
    if demo:
        write_demo_config(environment)
    context = Context.load(environment)
    stop = threading.Event()
    with ExitStack() as stack:
        for part in parts:
            _claim(stack, context, part)
        if Part.DESK in parts:
            _refuse_taken_port(context.settings.desk.host, context.settings.desk.port)
        if demo and Part.CRAWLER in parts:
            stack.enter_context(serve_demo(context.config_dir))
        count, listing = len(context.portals()), context.config_dir / "portals.yaml"
        opening = f"Atalaia is running, with {count} portal{'' if count == 1 else 's'} from {listing}."
        greeting = Greeting(opening, environment)
        children = _children(context, parts, share, greeting)
        context.rules()
        engine = stack.enter_context(context.engine(required=not context.settings.engine.url))
        _start_monitor(stack, context, engine, children)
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup
                signal.signal(number, lambda *_: stop.set())
        if Part.CRAWLER in parts:
            threading.Thread(target=do_chores, args=(context, engine, stop), daemon=True).start()
        if Part.DESK not in parts:
            greeting.say()
        _start_retention(context, engine, parts, stop)
        # Named outright, so that a child finds the last good settings when the file no longer reads.
        supervise(children, environment | {"ATALAIA_DATA": str(context.data_dir)}, stop)
    console.print("Atalaia has stopped.")


def _children(context: Context, parts: list[Part], shard: Shard, greeting: Greeting) -> list[Child]:
    children = []
    if Part.DESK in parts:
        children += [Child("desk", ["desk", "serve"], takes=greeting.takes), Child("alerts", ["alerts"])]
    if Part.CRAWLER in parts:
        children += [_sweep(context, shard), Child("watch", ["watch", *shard.arguments])]
        # Every crawler sees the one queue of analysts' requests, so only the first serves it.
        if shard.number == 1:
            children.append(Child("saver", ["saver"]))
    return children


def _sweep(context: Context, shard: Shard) -> Child:
    schedule = context.settings.schedule
    timetable = Timetable(schedule.cron) if schedule.cron else None

    def is_due() -> bool:
        # Both are asked, so that a request at the scheduled minute makes one sweep.
        return any([take_request(context.data_dir), timetable and timetable.is_due()])

    every = None if timetable else schedule.interval
    return Child("sweep", ["crawl", *shard.arguments], every=every, is_due=is_due)


def _claim(stack: ExitStack, context: Context, part: Part) -> None:
    try:
        stack.enter_context(FileLock(context.data_dir / f"up-{part}.lock", timeout=0))
    except Timeout as error:
        raise AtalaiaError(f"Atalaia is already running on {context.data_dir}; stop it first") from error


def _refuse_taken_port(host: str, port: int) -> None:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error
        raise AtalaiaError(
            f"the desk cannot listen on {host}:{port} ({cause}); choose another port in ATALAIA_DESK_PORT"
        ) from error


def _start_retention(context: Context, engine: Engine, parts: list[Part], stop: threading.Event) -> None:
    if context.settings.index.retention is None:
        return
    if Part.DESK in parts:
        threading.Thread(target=keep_retention, args=(context, engine, stop), daemon=True).start()
    else:
        logger.info("index.retention is applied by the 'atalaia up' that runs the desk, not by this one")


def _start_monitor(stack: ExitStack, context: Context, engine: Engine, children: list[Child]) -> None:
    def report() -> Report:
        return gather_report(engine, context.data_dir, context.portals(), context.rules().version)

    options = context.settings.monitor
    try:
        stack.enter_context(serve_monitor(Monitor(children, report), options.host, options.port))
    except OSError as error:
        logger.warning(
            "no /health or /metrics on port %d (%s); set monitor.port", options.port, error.strerror
        )
