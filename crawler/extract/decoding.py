"""From a response's bytes to text, whatever the header and the page claim."""

from __future__ import annotations

import codecs
import re

from w3lib.encoding import html_body_declared_encoding, http_content_type_encoding, read_bom

_UTF8_ACCENT = re.compile(rb"\xc3[\x80-\xbf]|\xe2\x80[\x80-\xbf]")
_TWICE_ENCODED_SIGN = re.compile("Ã[£§©¡³ªµº]")
_TWICE_ENCODED = re.compile("[ÂÃ][\x80-\xbf\u0152-\u2122]|â[€\x80][\x80-\xbf\u0152-\u2122]")
_STRAY_BYTES = "atalaia-windows-1252"


def _read_as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_STRAY_BYTES, _read_as_windows_1252)


def decode(body: bytes, content_type: str | None = None) -> str:
    """The bytes outrank any declaration: text in another encoding is almost never valid UTF-8."""
    marked, mark = read_bom(body)
    if marked and mark:
        body = body[len(mark) :]
        if marked != "utf-8":
            return body.decode(marked, "replace")
    try:
        return _undo_double_encoding(body.decode())
    except UnicodeDecodeError:
        pass
    declared = http_content_type_encoding(content_type) or html_body_declared_encoding(body) or ""
    if declared.startswith(("cp125", "iso8859", "koi8", "mac", "gb", "big5", "euc", "cp9")) and not (
        declared.startswith(("cp1252", "iso8859-15")) and _UTF8_ACCENT.search(body)
    ):
        return body.decode(declared, "replace")
    if _UTF8_ACCENT.search(body):
        # Old sites paste Latin-1 includes into UTF-8 pages, and the reverse.
        return body.decode("utf-8", _STRAY_BYTES)
    return body.decode("cp1252", "replace")


def _undo_double_encoding(text: str) -> str:
    """A database read as Latin-1 turns "ção" into "Ã§Ã£o" before the page is ever served."""
    if not _TWICE_ENCODED_SIGN.search(text):
        return text
    return _TWICE_ENCODED.sub(_read_again, text)


def _read_again(match: re.Match[str]) -> str:
    try:
        return b"".join(c.encode("latin-1" if c < "\u0100" else "cp1252") for c in match[0]).decode()
    except UnicodeError:
        return match[0]
