"""The private node of a data folder: the first command to need it starts it, and the last stops it."""

from __future__ import annotations

import fcntl
import json
import logging
import random
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path

import psutil
from filelock import FileLock

from atalaia.console import console
from atalaia.engine.account import node_folder
from atalaia.engine.install import installed_prefix
from atalaia.engine.launch import OUTPUT_FILE, launch
from atalaia.files import write_atomically
from ir.errors import AtalaiaError
from ir.options import EngineOptions

logger = logging.getLogger(__name__)

# Below the range that the kernel hands to outgoing connections, so the port stays ours between runs.
_PORTS = range(19200, 20000)
_START_SECONDS = 300
_STOP_SECONDS = 60
_GUARD_SECONDS = 5


class LocalNode:
    def __init__(self, data_dir: Path, options: EngineOptions) -> None:
        self._data_dir, self._options = data_dir, options
        self._record = data_dir / "engine.json"
        self._control = FileLock(data_dir / "engine-control.lock")

    @contextmanager
    def use(self, required: bool = True) -> Iterator[str]:
        """The node's address. While any command is inside this block, a node that dies is started again.

        Unless `required`, a node that dies while starting is reported and left to those restarts.
        """
        installed_prefix()
        done = threading.Event()
        # Each user holds a shared lock, which the kernel lets go of even after kill -9.
        with (self._data_dir / "engine-users.lock").open("w") as users:
            try:
                with self._control:
                    fcntl.flock(users, fcntl.LOCK_SH)
                    port = self._ensure_started()
                try:
                    self._wait_until_ready(port)
                except AtalaiaError as error:
                    if required:
                        raise
                    logger.warning("%s", error)
                threading.Thread(target=self._guard, args=(port, done), daemon=True).start()
                yield f"http://127.0.0.1:{port}"
            finally:
                done.set()
                with self._control:
                    fcntl.flock(users, fcntl.LOCK_UN)
                    with suppress(BlockingIOError):
                        fcntl.flock(users, fcntl.LOCK_EX | fcntl.LOCK_NB)
                        self._stop()
                        fcntl.flock(users, fcntl.LOCK_UN)

    def process(self) -> psutil.Process | None:
        record = self._read_record()
        with suppress(KeyError, psutil.Error):
            process = psutil.Process(record["pid"])
            # After a reboot the number may belong to another program.
            if _started_tick(process) == record["started"] and process.status() != psutil.STATUS_ZOMBIE:
                return process
        return None

    def _read_record(self) -> dict[str, int]:
        try:
            return dict(json.loads(self._record.read_bytes()))
        except (OSError, ValueError):
            return {}

    def _ensure_started(self, port: int | None = None) -> int:
        last_port = self._read_record().get("port")
        if last_port and self.process():
            return last_port
        port = port or self._options.port
        if port is None:
            candidates = filter(None, [last_port, *random.sample(_PORTS, 50)])
            port = next(filter(_is_free, candidates), _PORTS[0])
        if not _is_free(port):
            raise AtalaiaError(
                f"the engine's port {port} is taken by another program; "
                "stop that program, or choose another port in ATALAIA_ENGINE_PORT"
            )
        console.print("Starting the search engine (about 20 s)...")
        child = launch(installed_prefix(), node_folder(self._data_dir), port, self._options.heap)
        try:
            record = {"pid": child.pid, "started": _started_tick(psutil.Process(child.pid)), "port": port}
            write_atomically(self._record, json.dumps(record).encode())
        except BaseException:
            child.kill()  # unrecorded, nothing would ever stop it
            raise
        finally:
            threading.Thread(target=child.wait, daemon=True).start()
        return port

    def _wait_until_ready(self, port: int) -> None:
        deadline = time.monotonic() + _START_SECONDS
        while not _is_ready(port):
            has_died = self.process() is None
            if has_died or time.monotonic() > deadline:
                folder = node_folder(self._data_dir)
                output = (folder / OUTPUT_FILE).read_text(errors="replace").splitlines()
                said = [line for line in output if line and not line.startswith(("WARNING", "NOTE", "\t"))]
                what = "stopped while starting" if has_died else f"was not ready in {_START_SECONDS} s"
                raise AtalaiaError("\n".join([f"the engine {what}; its logs are in {folder}", *said[-5:]]))
            time.sleep(0.25)

    def _guard(self, port: int, done: threading.Event) -> None:
        while not done.wait(_GUARD_SECONDS):
            if self.process():
                continue
            try:
                with self._control:
                    if not done.is_set() and not self.process():
                        logger.warning("the engine died; starting it again")
                        self._ensure_started(port)
            except (AtalaiaError, OSError) as error:
                logger.error("cannot start the engine: %s", error)
                done.wait(6 * _GUARD_SECONDS)

    def _stop(self) -> None:
        if process := self.process():
            with suppress(psutil.NoSuchProcess):
                # While it starts, the node is a shell script whose helpers would outlive it.
                for member in (*process.children(recursive=True), process):
                    with suppress(psutil.NoSuchProcess):
                        member.terminate()
                deadline = time.monotonic() + _STOP_SECONDS
                while self.process() and time.monotonic() < deadline:
                    time.sleep(0.1)
                if self.process():
                    process.kill()


def _started_tick(process: psutil.Process) -> int:
    """Counted from boot, so that setting the clock does not change it."""
    return round((process.create_time() - psutil.boot_time()) * 100)


def _is_free(port: int) -> bool:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return False
    return True


def _is_ready(port: int) -> bool:
    """Whether the node answers and has finished opening its shards."""
    connection = HTTPConnection("127.0.0.1", port, timeout=10)
    try:
        connection.request("GET", "/_cluster/health?wait_for_status=yellow&timeout=5s")
        health = json.load(connection.getresponse())
    except (OSError, HTTPException, ValueError):
        return False
    finally:
        connection.close()
    return health.get("status") in ("green", "yellow")
