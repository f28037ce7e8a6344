"""The folder of a backup. Whenever its writer dies, it holds the old copy or the new one, whole.

The new copy is written in a draft folder. Removing the old manifest is the one step that makes it the
backup. Its parts are then moved up, the manifest last; meanwhile `manifest.locate` finds them.
"""

from __future__ import annotations

import fcntl
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from atalaia.archive.manifest import (
    CONFIG_FOLDER,
    DESK_FILE,
    DRAFT_FOLDER,
    INDEX_FOLDER,
    MANIFEST_FILE,
    is_draft_current,
)
from ir.errors import AtalaiaError

_PARTS = (CONFIG_FOLDER, INDEX_FOLDER, DESK_FILE, MANIFEST_FILE)


@contextmanager
def drafting(folder: Path) -> Iterator[Path]:
    """An empty draft folder, for this process alone. It becomes the backup when the block ends well."""
    draft = folder / DRAFT_FOLDER
    folder.mkdir(parents=True, exist_ok=True)
    draft.mkdir(mode=0o700, exist_ok=True)
    with ExitStack() as stack:
        try:
            stack.enter_context(_locked(draft, fcntl.LOCK_EX | fcntl.LOCK_NB))
        except (BlockingIOError, FileNotFoundError):
            raise AtalaiaError(f"another backup is being written to {folder}; this one did nothing") from None
        if is_draft_current(folder):  # an earlier run died while moving it up
            _move_up(folder)
        for leftover in draft.iterdir():
            _remove(leftover)
        try:
            yield draft
            for path in (*draft.rglob("*"), draft):
                _sync(path)
            _move_up(folder)
        finally:
            if not is_draft_current(folder):
                # Without its manifest, a draft that is half removed cannot pass for a backup.
                (draft / MANIFEST_FILE).unlink(missing_ok=True)
                shutil.rmtree(draft, ignore_errors=True)


@contextmanager
def reading(folder: Path) -> Iterator[None]:
    """Keeps a new backup from taking this one's place meanwhile."""
    with ExitStack() as stack:
        with suppress(FileNotFoundError):  # verifying it says so
            stack.enter_context(_locked(folder, fcntl.LOCK_SH))
        yield


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _move_up(folder: Path) -> None:
    with _locked(folder, fcntl.LOCK_EX):
        (folder / MANIFEST_FILE).unlink(missing_ok=True)
        _sync(folder)
        for part in _PARTS:
            if (new := folder / DRAFT_FOLDER / part).exists():
                _remove(folder / part)
                new.rename(folder / part)
                _sync(folder)


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


@contextmanager
def _locked(folder: Path, mode: int) -> Iterator[None]:
    """The folder itself, since a lock file could not be made on a read-only copy."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, mode)
        if not os.path.samestat(os.fstat(descriptor), folder.stat()):
            raise BlockingIOError  # its last holder removed it, and the next has made another
        yield
    finally:
        os.close(descriptor)
