from __future__ import annotations

import logging
import os
import shlex
import signal
import socket
import sys
import threading
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from enum import StrEnum
from http.client import HTTPConnection, HTTPException
from typing import Annotated

import typer
from filelock import FileLock, Timeout

from atalaia.console import console
from atalaia.context import UNATTENDED, Context
from atalaia.demo.setup import demo_environment, serve_demo, write_demo_config
from atalaia.running.chores import do_chores
from atalaia.running.monitor import Monitor, serve_monitor
from atalaia.running.report import Report, gather_report
from atalaia.running.supervisor import Child, supervise
from dashboards.desk.options import ALL_INTERFACES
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
    shard: Annotated[
        str | None, typer.Option(metavar="I/N", help="Crawl only share I of N of the portal list.")
    ] = None,
) -> None:
    """Run everything in the foreground: the engine, a sweep now and every two hours, the watch, the desk
    and alerts. A part that dies is started again. Ctrl-C stops it all."""
    parts = [only] if only else list(Part)
    environment = demo_environment(os.environ) if demo else dict(os.environ)
    if demo:
        write_demo_config(environment)
    context = Context.load(environment)
    children = _children(context, parts, shard)
    stop = threading.Event()
    with ExitStack() as stack:
        for part in parts:
            _claim(stack, context, part)
        if Part.DESK in parts:
            _refuse_taken_port(context.settings.desk.host, context.settings.desk.port)
        if demo and Part.CRAWLER in parts:
            stack.enter_context(serve_demo(context.config_dir))
        portal_count = len(context.portals())
        context.rules()
        engine = stack.enter_context(context.engine(required=not context.settings.engine.url))
        _start_monitor(stack, context, engine, children)
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup
                signal.signal(number, lambda *_: stop.set())
        if Part.CRAWLER in parts:
            threading.Thread(target=do_chores, args=(context, engine, stop), daemon=True).start()
        greeting = (context, environment, parts, portal_count, stop)
        threading.Thread(target=_say_what_next, args=greeting, daemon=True).start()
        supervise(children, environment, stop)
    console.print("Atalaia has stopped.")


def _children(context: Context, parts: list[Part], shard: str | None) -> list[Child]:
    share = ["--shard", shard] if shard else []
    children = []
    if Part.DESK in parts:
        children += [Child("desk", ["desk", "serve"]), Child("alerts", ["alerts"])]
    if Part.CRAWLER in parts:
        children += [
            Child("sweep", ["crawl", *share], every=context.settings.schedule.interval),
            Child("watch", ["watch", *share]),
        ]
        # Every crawler sees the one queue of analysts' requests, so only the first serves it.
        if shard is None or shard.startswith("1/"):
            children.append(Child("saver", ["saver"]))
    return children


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


def _say_what_next(
    context: Context, environment: Mapping[str, str], parts: list[Part], portals: int, stop: threading.Event
) -> None:
    lines = ["", f"Atalaia is running, with {portals} portals from {context.config_dir / 'portals.yaml'}."]
    if Part.DESK in parts:
        desk = context.settings.desk
        host = "127.0.0.1" if desk.host in ALL_INTERFACES else desk.host
        while not _answers(host, desk.port):
            if stop.wait(0.5):
                return
        lines.append(f"  Open    {desk.url}/")
        lines.append("          The first start prints the admin's password above.")
    own = {k: v for k, v in environment.items() if os.environ.get(k) != v and k != UNATTENDED}
    wanted = [
        "ATALAIA_CONFIG",
        *(name for name in ("ATALAIA_DATA", "ATALAIA_INDEX_PREFIX") if name in os.environ),
    ]
    program = [sys.executable, "-m", "atalaia"] if sys.argv[0].endswith(".py") else [sys.argv[0]]
    command = " ".join([*(f"{k}={shlex.quote(own[k])}" for k in wanted if k in own), shlex.join(program)])
    lines.append(f"  Search  {command} search drogas")
    if Part.DESK in parts:
        lines.append(f"  Lost the password?  {command} desk reset-password")
    console.print("\n".join([*lines, "  Stop    Ctrl-C", ""]))


def _answers(host: str, port: int) -> bool:
    connection = HTTPConnection(host, port, timeout=5)
    with suppress(OSError, HTTPException):
        try:
            connection.request("GET", "/healthz")
            return connection.getresponse().status > 0
        finally:
            connection.close()
    return False
