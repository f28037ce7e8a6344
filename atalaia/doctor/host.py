"""The machine: its disk, its clock and its SQLite."""

from __future__ import annotations

import ctypes
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from atalaia.doctor.findings import Finding, failed, ok, skipped, warning
from crawler.state.database import FILE_NAME, FORMAT, Database, is_damage
from dashboards.desk.startup import DATABASE_FILE
from ir.disk import MIN_FREE_MEGABYTES

# Below this, a reindex or a backup may not fit.
LOW_BYTES = 2 * 2**30
# SQLite's write-ahead log needs memory shared between processes, which these do not give.
_REMOTE_FILE_SYSTEMS = ("nfs", "cifs", "smb", "9p", "vboxsf", "fuse.sshfs")
_UNSYNCHRONISED = 5  # TIME_ERROR, in adjtimex(2)
SET_THE_CLOCK = "turn on time synchronisation, as with: timedatectl set-ntp true"


def check_disk(data_dir: Path) -> Iterator[Finding]:
    free = shutil.disk_usage(data_dir).free
    if free < MIN_FREE_MEGABYTES * 2**20:
        yield failed(f"{data_dir} has only {free // 2**20} MB free", "free space, to over 2 GB")
        return
    with TemporaryDirectory(dir=data_dir) as folder:
        Path(folder, "trial").write_text("trial")
    detail = f"{data_dir} can be written, and has {free / 2**30:.1f} GB free"
    advice = "free space, or limit the archive with index.retention"
    yield warning(detail, advice) if free < LOW_BYTES else ok(detail)


def check_clock() -> Iterator[Finding]:
    # All zeros, the structure asks the kernel to change nothing.
    state = ctypes.CDLL(None).adjtimex(ctypes.create_string_buffer(512)) if sys.platform == "linux" else -1
    if state < 0:
        yield skipped("this system does not say whether its clock is synchronised")
    elif state == _UNSYNCHRONISED:
        yield warning("the clock is not synchronised; dates and delays depend on it", SET_THE_CLOCK)
    else:
        yield ok("synchronised")


def check_sqlite(data_dir: Path) -> Iterator[Finding]:
    with TemporaryDirectory(dir=data_dir) as folder, closing(Database(Path(folder, FILE_NAME))) as trial:
        has_log = trial.value("PRAGMA journal_mode") == "wal"
    file_system = _file_system(data_dir)
    if not has_log or file_system.startswith(_REMOTE_FILE_SYSTEMS):
        yield failed(
            f"SQLite cannot share files safely in {data_dir} ({file_system})",
            "move the data folder to a local disk, and name it in ATALAIA_DATA",
        )
    else:
        yield ok(f"version {sqlite3.sqlite_version}")
    yield from _check_file(
        data_dir / FILE_NAME, "run 'atalaia crawl', which sets it aside and starts a new one", FORMAT
    )
    yield from _check_file(
        data_dir / "desk" / DATABASE_FILE, "stop Atalaia, move the file aside and restore a backup"
    )


def _check_file(path: Path, if_damaged: str, newest_format: int = 0) -> Iterator[Finding]:
    if not path.exists():
        return
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True, timeout=30)) as file:
            (verdict,) = file.execute("PRAGMA quick_check(1)").fetchone()
            (found,) = file.execute("PRAGMA user_version").fetchone()
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            yield failed(f"cannot read {path}: {error}", "run this as the user who owns it")
            return
        verdict, found = str(error), 0
    if verdict != "ok":
        yield failed(f"{path} is damaged: {' '.join(verdict.split())[:200]}", if_damaged)
    elif found > newest_format:
        yield failed(f"{path} was written by a newer Atalaia", "upgrade Atalaia")
    else:
        yield ok(f"{path.name} is whole")


def _file_system(folder: Path) -> str:
    real = folder.resolve()
    mounts = {Path(mount.mountpoint): mount.fstype for mount in psutil.disk_partitions(all=True)}
    return next((mounts[step] for step in (real, *real.parents) if step in mounts), "unknown")
