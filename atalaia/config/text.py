"""Reads a file that someone edited by hand, in whatever editor they had."""

from __future__ import annotations

import codecs
import unicodedata
from pathlib import Path

from ir.errors import InputError

MAX_BYTES = 2 * 1024 * 1024

_SPACES = dict.fromkeys(map(ord, "\u00a0\u202f\u205f\u3000"), " ") | dict.fromkeys(range(0x2000, 0x200B), " ")
# Windows puts direction marks around much of what is copied from its dialogs.
_DIRECTION_MARKS = "\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u2060\u00ad\x1a" + _DIRECTION_MARKS))


class ConfigError(InputError):
    """A mistake in a config file, as `file:line: cause`."""

    def __init__(self, source: str | Path, line: int, message: str) -> None:
        super().__init__(f"{source}:{line}: {message}")


def read_text(path: Path, max_bytes: int = MAX_BYTES) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    if len(data) > max_bytes:
        raise InputError(f"{path} is larger than the limit of {max_bytes // 1024} KB")
    return decode_text(data)


def decode_text(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252, as text with plain spaces and line feeds."""
    try:
        text = data.decode(_unicode_encoding(data))
    except UnicodeDecodeError:
        # By line, since PowerShell's Add-Content appends Windows-1252 to a file that is UTF-8.
        text = "".join(map(_decode_line, data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)))
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text.translate({**_SPACES, **_INVISIBLE}))


def _decode_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")


def _unicode_encoding(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" in data[:2]:
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    return "utf-8"
