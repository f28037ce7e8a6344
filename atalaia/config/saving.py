"""Writes a config file that people also edit by hand."""

from __future__ import annotations

import codecs
import fcntl
import os
from contextlib import ExitStack, suppress
from pathlib import Path

from atalaia.config.folder import default_config_dir
from atalaia.config.text import read_text
from atalaia.files import write_atomically
from ir.errors import AtalaiaError


class ChangedMeanwhileError(AtalaiaError):
    pass


def text_in_force(path: Path) -> str:
    """A folder that lacks the file uses the shipped one, but never the shipped portals."""
    if path.exists():
        return read_text(path)
    return "" if path.name == "portals.yaml" else read_text(default_config_dir() / path.name)


def is_writable(path: Path) -> bool:
    """It is replaced and not overwritten, so its folder must allow that too."""
    path = path.resolve()
    folder = next(parent for parent in path.parents if parent.exists())
    return os.access(folder, os.W_OK | os.X_OK) and (not path.exists() or os.access(path, os.W_OK))


def replace_text(path: Path, before: str, after: str) -> None:
    """Saves `after`, unless the file no longer says `before`."""
    folder = path.resolve().parent
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        # The folder itself is the lock, so that nothing is left in it.
        stack.callback(os.close, lock := os.open(folder, os.O_RDONLY))
        with suppress(OSError):  # NFS locks only what is open for writing
            fcntl.flock(lock, fcntl.LOCK_EX)
        if text_in_force(path) != before:
            raise ChangedMeanwhileError(f"{path} was changed meanwhile and is left as it is; try again")
        save(path, after)


def save(path: Path, text: str) -> None:
    """In UTF-8, keeping Windows line ends, and the mark by which Notepad knows the encoding."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    old, stat = (path.read_bytes(), path.stat()) if path.exists() else (b"", None)
    mark = codecs.BOM_UTF8 if old.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE)) else b""
    write_atomically(path, mark + text.replace("\n", "\r\n" if b"\r" in old else "\n").encode())
    if stat:
        path.chmod(stat.st_mode)
        for owner in (-1, stat.st_uid):  # whoever edited it by hand should still be able to
            with suppress(OSError):
                os.chown(path, owner, stat.st_gid)
