"""The commands that `up` keeps running."""

from __future__ import annotations

import logging
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import timedelta
from typing import IO

from atalaia.context import UNATTENDED
from atalaia.running.parent import PARENT_VARIABLE

logger = logging.getLogger(__name__)

_STOP_SECONDS = 25
_LONGEST_PAUSE_SECONDS = 60
_STEADY_SECONDS = 60  # a child that ran this long before it died starts again at once


class Child:
    """One command, started again when it dies; with `every` or `is_due`, also started anew on that schedule.

    Its output goes to standard error, but for the lines that `takes` returns true for.
    """

    def __init__(
        self,
        name: str,
        arguments: Sequence[str],
        every: timedelta | None = None,
        takes: Callable[[str], bool] = lambda line: False,
        is_due: Callable[[], bool] | None = None,
    ) -> None:
        self.name, self.every = name, every
        self.is_scheduled = bool(every or is_due)
        self.restarts = 0
        self.processes: list[subprocess.Popen[bytes]] = []  # a sweep overlaps the one it takes over from
        self._arguments, self._takes, self._is_due = arguments, takes, is_due
        self._started_at = self._due_at = self._pause_seconds = 0.0

    @property
    def is_running(self) -> bool:
        return any(process.returncode is None for process in self.processes)

    def tend(self, environment: Mapping[str, str], now: float) -> None:
        for process in [p for p in self.processes if p.poll() is not None]:
            self.processes.remove(process)
            _kill_group(process)
            # A scheduled run that ends by itself has said how it went; only a killed one is redone.
            if not self.processes and (not self.is_scheduled or process.returncode < 0):
                self._plan_restart(process.returncode, now)
        if (self._is_due and self._is_due()) or now >= self._due_at:
            self._started_at = now
            self._due_at = now + self.every.total_seconds() if self.every else float("inf")
            try:
                self.processes.append(_spawn(self._arguments, environment, self._takes))
            except OSError as error:
                logger.error("cannot start the %s: %s", self.name, error)
                self._due_at = now + _LONGEST_PAUSE_SECONDS

    def _plan_restart(self, status: int, now: float) -> None:
        was_steady = now - self._started_at > _STEADY_SECONDS
        self._pause_seconds = (
            1 if was_steady else min(max(1, 2 * self._pause_seconds), _LONGEST_PAUSE_SECONDS)
        )
        self._due_at = min(self._due_at, now + self._pause_seconds)
        self.restarts += 1
        how = f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
        logger.warning("the %s %s; starting it again in %d s", self.name, how, self._pause_seconds)


def supervise(children: Sequence[Child], environment: Mapping[str, str], stop: threading.Event) -> None:
    """Returns once `stop` is set and every child has ended."""
    environment = {**environment, UNATTENDED: "1", PARENT_VARIABLE: str(os.getpid()), "PYTHONUNBUFFERED": "1"}
    try:
        while not stop.is_set():
            for child in children:
                child.tend(environment, time.monotonic())
            time.sleep(0.25)
    finally:
        processes = [process for child in children for process in child.processes]
        for process in processes:
            process.terminate()
        deadline = time.monotonic() + _STOP_SECONDS
        for process in processes:
            with suppress(subprocess.TimeoutExpired):
                process.wait(max(0, deadline - time.monotonic()))
            _kill_group(process)
            process.wait()


def _spawn(
    arguments: Sequence[str], environment: Mapping[str, str], takes: Callable[[str], bool]
) -> subprocess.Popen[bytes]:
    process = subprocess.Popen(
        # -P: a folder named like one of our packages in the working directory must not be imported.
        [sys.executable, "-P", "-m", "atalaia", *arguments],
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,  # Ctrl-C reaches `up` alone, which then stops its children in order
    )
    threading.Thread(target=_relay, args=(process.stdout, takes), daemon=True).start()
    return process


def _relay(output: IO[bytes], takes: Callable[[str], bool]) -> None:
    """Whole lines, so that children do not write over each other."""
    with output:
        for line in output:
            with suppress(OSError):
                if not takes(line.decode(errors="replace")):
                    os.write(sys.stderr.fileno(), line)


def _kill_group(process: subprocess.Popen[bytes]) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
