"""Where imported records come from: JSON Lines, a JSON document, or a folder of either."""

from __future__ import annotations

import codecs
import gzip
import io
import json
import os
import sys
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, Protocol

from atalaia.archive.records import BadRecordError
from ir.decoding import decode
from ir.errors import InputError

MAX_LINE_CHARS = 16 * 1024 * 1024
# A document, unlike JSON Lines, has to be held whole.
MAX_DOCUMENT_CHARS = 64 * 1024 * 1024

_SUFFIXES = tuple(f".{name}{packed}" for name in ("json", "jsonl", "ndjson") for packed in ("", ".gz"))
_OTHER_FILES = {b"PK": "a zip or XLSX file", b"BZ": "a bzip2 file", b"\xfd7": "an xz file"}


@dataclass(frozen=True, slots=True)
class Entry:
    place: str  # where the user finds it
    value: object  # what the JSON held, or a BadRecordError
    position: Any = None  # a JSON value from which its source can carry on


class Source(Protocol):
    @property
    def fingerprint(self) -> str | None:
        """Equal for the same input. None when it cannot be read twice."""

    def count(self, after: Any) -> int | None:
        """How many entries are left, where that is cheap to know."""

    def entries(self, after: Any) -> Iterator[Entry]:
        """Those past a position, or all for None. It may repeat a few."""


class StandardInput:
    fingerprint = None

    def count(self, after: None) -> None:
        return None

    def entries(self, after: None) -> Iterator[Entry]:
        with open(sys.stdin.fileno(), "rb", closefd=False) as stream:
            yield from _read(stream, "standard input")


@dataclass(frozen=True)
class File:
    path: Path

    @property
    def fingerprint(self) -> str | None:
        stat = self.path.stat()
        return f"{self.path.resolve()} {stat.st_size} {stat.st_mtime_ns}" if self.path.is_file() else None

    def count(self, after: int | None) -> None:
        return None

    def entries(self, after: int | None) -> Iterator[Entry]:
        try:
            stream = self.path.open("rb")
        except OSError as error:
            raise InputError(f"cannot read {self.path}: {error.strerror}") from error
        with stream:
            yield from (entry for entry in _read(stream, str(self.path)) if entry.position > (after or 0))


@dataclass(frozen=True)
class Folder:
    """Read in the order of its names, which in news-please's folders is the order of time."""

    path: Path

    @property
    def fingerprint(self) -> str:
        return str(self.path.resolve())

    def count(self, after: list[Any] | None) -> int | None:
        count = 0
        for parts in self._files((), tuple(after[0]) if after else ()):
            if not parts[-1].lower().endswith(".json"):
                return None
            count += 1
        if not count and not after:
            raise InputError(f"there is no .json or .jsonl file under {self.path}")
        return count

    def entries(self, after: list[Any] | None) -> Iterator[Entry]:
        first, line = (tuple(after[0]), after[1]) if after else ((), None)
        for parts in self._files((), first):
            file = File(self.path.joinpath(*parts))
            try:
                for entry in file.entries(line if parts == first else None):
                    yield Entry(entry.place, entry.value, [parts, entry.position])
            except InputError as error:
                yield Entry(str(file.path), BadRecordError(str(error)), [parts, 0])

    def _files(self, below: tuple[str, ...], first: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
        with os.scandir(self.path.joinpath(*below)) as listing:
            found = sorted((item.name, item.is_dir(follow_symlinks=False)) for item in listing)
        for name, is_folder in found:
            parts = (*below, name)
            if name.startswith(".") or parts < first[: len(parts)]:
                continue
            if is_folder:
                yield from self._files(parts, first)
            elif name.lower().endswith(_SUFFIXES):
                yield parts


def _read(stream: io.BufferedReader[Any], name: str) -> Iterator[Entry]:
    lines = ((number, line) for number, line in enumerate(_lines(stream, name), 1) if line.strip())
    number = 0
    try:
        head = [pair for _, pair in zip(range(2), lines, strict=False)]
        if _opens_a_document([line.strip() for _, line in head]):
            yield from _document(chain(head, lines), name)
            return
        for number, line in chain(head, lines):
            yield Entry(f"{name}: line {number}", _parse(line, MAX_LINE_CHARS), number)
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        problem = BadRecordError(f"the compressed file is damaged or cut short here ({error})")
        yield Entry(f"{name}: line {number + 1}", problem, number + 1)


def _lines(stream: io.BufferedReader[Any], name: str) -> Iterator[str]:
    data: Any = gzip.GzipFile(fileobj=stream) if stream.peek(2).startswith(b"\x1f\x8b") else stream
    start = data.peek(2)[:2]
    if start in _OTHER_FILES:
        raise InputError(f"{name} is {_OTHER_FILES[start]}; import reads JSON Lines, plain or gzipped")
    # PowerShell's ">" writes UTF-16. Latin-1 keeps each byte, for every line to be decoded by itself.
    is_wide = start in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    with io.TextIOWrapper(data, "utf-16" if is_wide else "latin-1", errors="replace") as text:
        while line := text.readline(MAX_LINE_CHARS + 1):
            rest = line
            while len(rest) > MAX_LINE_CHARS and not rest.endswith("\n"):
                rest = text.readline(MAX_LINE_CHARS + 1)
            is_whole = len(line) <= MAX_LINE_CHARS
            yield (decode(line.encode("latin-1")) if is_whole and not is_wide else line).strip("\ufeff\x1a")


def _opens_a_document(head: list[str]) -> bool:
    """An array, a search reply or an indented object, as opposed to JSON Lines that start badly."""
    if len(head) < 2:
        return bool(head) and (head[0].startswith("[") or '"hits"' in head[0][:300])
    if head[0] == "[" or (head[0].startswith("[{") and not head[0].endswith("]")):
        return True
    return head[0] == "{" and head[1].startswith('"')


def _document(lines: Iterator[tuple[int, str]], name: str) -> Iterator[Entry]:
    text, last = io.StringIO(), 1
    for number, line in lines:
        text.write("\n" * (number - last) + line.rstrip("\n"))
        last = number
        if text.tell() > MAX_DOCUMENT_CHARS or len(line) > MAX_LINE_CHARS:
            raise InputError(f"{name} is one JSON document, too large to hold; write it one article a line")
    value = _parse(text.getvalue(), MAX_DOCUMENT_CHARS)
    if isinstance(value, dict) and isinstance(value.get("hits"), dict):
        value = value["hits"].get("hits")
    if isinstance(value, list):
        yield from (Entry(f"{name}: item {number}", item, number) for number, item in enumerate(value, 1))
    else:
        yield Entry(name, value, 1)


def _parse(text: str, limit: int) -> object:
    if len(text) > limit:
        return BadRecordError(f"it is longer than the limit of {limit // 2**20} MB")
    try:
        return json.loads(text.strip().removesuffix(","), strict=False)
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if error.lineno > 1 else ""
        return BadRecordError(f"not JSON ({error.msg.removesuffix(' at')} at {line}column {error.colno})")
    except (RecursionError, ValueError):
        return BadRecordError("its JSON is nested too deeply, or holds a huge number")
