"""From bytes to text, for pages, feeds and files alike."""

from __future__ import annotations

import logging
import re

from bs4.dammit import UnicodeDammit

# Its one warning, of characters that were replaced, also comes for an empty file. Latin-1 replaces none.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)

# No Portuguese has these pairs, whereas a repair by shape alone (ftfy's) turns “AMANHÃ” into “AMANHÔ.
_TWICE_ENCODED_SIGN = re.compile("Ã[£§©¡³ªµº¢\xad\x81]")
_TWICE_ENCODED = re.compile("(?:[ÂÃ]|[âï]{0}|ð{0}{0}){0}".format("[\x80-\xbf\u0152-\u2122]"))


def decode(data: bytes, declared: str | None = None) -> str:
    """UTF-8 outranks what was declared, since text in another encoding is almost never valid UTF-8."""
    encodings = ["utf-8", declared or "cp1252", "cp1252", "latin-1"]
    return UnicodeDammit(data, user_encodings=encodings).unicode_markup or ""


def undo_double_encoding(text: str) -> str:
    """A database read as Latin-1 turns "ção" into "Ã§Ã£o" before the page is ever served."""
    return _TWICE_ENCODED.sub(_read_again, text) if _TWICE_ENCODED_SIGN.search(text) else text


def _read_again(match: re.Match[str]) -> str:
    try:
        return b"".join(c.encode("latin-1" if c < "\u0100" else "cp1252") for c in match[0]).decode()
    except UnicodeError:
        return match[0]
