"""Runs functions in worker processes, killing one that takes too long."""

from __future__ import annotations

import asyncio
import os
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import Any, Literal, TypeVar, cast

from crawler.workers.serve import HEADER, frame

T = TypeVar("T")

# Parsers' caches and a fragmented heap only grow; a new process starts clean.
_CALLS_PER_WORKER = 5000


class WorkError(Exception):
    def __init__(self, cause: Literal["hung", "crashed"], detail: str) -> None:
        super().__init__(f"{cause}: {detail}")
        self.cause, self.detail = cause, detail


class _Worker:
    def __init__(self) -> None:
        self._process: Process | None = None
        self._calls = 0

    async def call(self, message: bytes) -> tuple[bool, Any]:
        if self._process and (self._process.returncode is not None or self._calls >= _CALLS_PER_WORKER):
            await self.end()
        if self._process is None:
            environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OMP_NUM_THREADS": "1"}
            self._process = await asyncio.create_subprocess_exec(
                sys.executable, "-P", "-m", "crawler.workers.serve", stdin=PIPE, stdout=PIPE, env=environment
            )
        calls, answers = self._process.stdin, self._process.stdout
        assert calls and answers
        self._calls += 1
        calls.write(message)
        await calls.drain()
        (size,) = HEADER.unpack(await answers.readexactly(HEADER.size))
        return cast("tuple[bool, Any]", pickle.loads(await answers.readexactly(size)))

    async def end(self) -> None:
        process, self._process, self._calls = self._process, None, 0
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate()


class WorkerPool:
    """Workers start when first needed, and the one used last is used first."""

    def __init__(self, size: int, timeout: timedelta) -> None:
        self._seconds = timeout.total_seconds()
        self._workers = [_Worker() for _ in range(size)]
        self._idle = list(self._workers)
        self._turns = asyncio.Semaphore(size)
        self.was_used = False

    async def run(self, function: Callable[..., T], *arguments: object) -> T:
        """`function` must be importable by name. Raises WorkError."""
        async with self._turns:
            worker = self._idle.pop()
            try:
                succeeded, result = await self._call(worker, frame((function, arguments, self._seconds)))
            finally:
                self._idle.append(worker)
                self.was_used = True
        if not succeeded:
            raise WorkError("crashed", result)
        return cast("T", result)

    async def rest(self) -> None:
        """Ends the workers if none is busy. They start again when needed."""
        if len(self._idle) == len(self._workers):
            await self.close()

    async def close(self) -> None:
        await asyncio.gather(*(worker.end() for worker in self._workers))

    async def _call(self, worker: _Worker, message: bytes, is_retry: bool = False) -> tuple[bool, Any]:
        try:
            async with asyncio.timeout(self._seconds):
                return await worker.call(message)
        except TimeoutError as error:
            await worker.end()
            raise WorkError("hung", f"killed after {self._seconds:g} s") from error
        except (asyncio.IncompleteReadError, ConnectionError) as error:
            await worker.end()
            if is_retry:
                raise WorkError("crashed", "the worker died") from error
        except asyncio.CancelledError:
            await worker.end()  # its answer would be taken for that of the next call
            raise
        # The system may have killed it for reasons that have nothing to do with this page.
        return await self._call(worker, message, is_retry=True)
