"""Reads a file that someone edited by hand, in whatever editor they had."""

from __future__ import annotations

import unicodedata
from pathlib import Path

from ir.decoding import decode, undo_double_encoding
from ir.errors import InputError

MAX_BYTES = 2 * 1024 * 1024

_SPACES = dict.fromkeys(map(ord, "\u00a0\u202f\u205f\u3000"), " ") | dict.fromkeys(range(0x2000, 0x200B), " ")
# Windows puts direction marks around much of what is copied from its dialogs.
_DIRECTION_MARKS = "\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
# UTF-16 that was saved without its mark reads as text with a NUL beside each letter.
_INVISIBLE = dict.fromkeys(map(ord, "\0\ufeff\u200b\u200c\u200d\u2060\u00ad\x1a" + _DIRECTION_MARKS))


class ConfigError(InputError):
    """A mistake in a config file, as `file:line: cause`."""

    def __init__(self, source: str | Path, line: int, message: str) -> None:
        super().__init__(f"{source}:{line}: {message}")


def read_text(path: Path, max_bytes: int = MAX_BYTES) -> str:
    return decode_text(read_bytes(path, max_bytes))


def read_bytes(path: Path, max_bytes: int = MAX_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    if len(data) > max_bytes:
        raise InputError(f"{path} is larger than the limit of {max_bytes // 1024} KB")
    return data


def decode_text(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252, as text with plain spaces and line feeds."""
    # PowerShell's Add-Content appends Windows-1252 to a file that is UTF-8, which garbles the rest of it.
    text = undo_double_encoding(decode(data))
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text.translate({**_SPACES, **_INVISIBLE}))
