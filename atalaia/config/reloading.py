"""A config file that a running command follows."""

from __future__ import annotations

import logging
from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from atalaia.config.text import decode_text, read_text
from atalaia.files import write_atomically
from ir.errors import InputError

logger = logging.getLogger(__name__)
T = TypeVar("T")


class Reloading(Generic[T]):
    """Gives the file's meaning, read again when it changes. After a bad edit the last good one stands.

    The last good text is also kept at `spare`, for a process that starts while the file is bad:
    with `use_spare` it carries on from there, and without it the mistake is raised.
    """

    def __init__(self, path: Path, parse: Callable[[str, str], T], spare: Path, use_spare: bool) -> None:
        self._path, self._parse, self._spare, self._use_spare = path, parse, spare, use_spare
        self._stamp: object = None
        self._good: list[T] = []

    def __call__(self) -> T:
        stamp = self._read_stamp()
        if stamp != self._stamp or not self._good:
            self._stamp = stamp
            try:
                text = read_text(self._path)
                self._good = [self._parse(text, str(self._path))]
                self._keep_spare(text)
            except InputError as error:
                if not self._good and self._use_spare and self._spare.exists():
                    self._good = [self._parse(decode_text(self._spare.read_bytes()), str(self._spare))]
                if not self._good:
                    raise
                logger.warning("%s. Keeping the last good %s.", str(error).rstrip("."), self._path.name)
        return self._good[0]

    def _read_stamp(self) -> object:
        try:
            stat = self._path.stat()
        except OSError:
            return None
        return stat.st_mtime_ns, stat.st_size, stat.st_ino

    def _keep_spare(self, text: str) -> None:
        data = text.encode()
        try:
            if not self._spare.exists() or self._spare.read_bytes() != data:
                self._spare.parent.mkdir(parents=True, exist_ok=True, mode=0o700)  # settings hold passwords
                write_atomically(self._spare, data)
        except OSError as error:
            logger.warning("cannot keep a copy of %s: %s", self._path.name, error.strerror)
