"""A message as a chat must get it: a portal's words stay words, and addresses stay whole."""

from __future__ import annotations

import re
from urllib.parse import quote

_ADDRESS = re.compile(r"(https?://\S+)")
_INVISIBLE = "\u200b"
# Chats read mentions, links and formatting even in what is declared plain text.
_CHAT_SYNTAX = str.maketrans(
    {"@": f"@{_INVISIBLE}", "<": "‹", ">": "›", "]": f"]{_INVISIBLE}", "`": "'", "*": "∗", "~": "∼", "|": "¦"}
)
# Within a word it is no emphasis.
_EMPHASIS = re.compile(r"(?<![^\W_])_|_(?![^\W_])")
_BLOCK = re.compile(r"^(?=[-+#=]|\d+[.)] )", re.MULTILINE)


def defused(text: str) -> str:
    pieces = _ADDRESS.split(text)
    pieces[0::2] = [piece.translate(_CHAT_SYNTAX) for piece in pieces[0::2]]
    pieces[1::2] = [quote(address, safe="%/:?#&=+,;!$") for address in pieces[1::2]]
    return "".join(pieces)


def as_markdown(text: str) -> str:
    """Markdown that reads as the text does. It has no backslash escapes, which Teams and Google Chat show."""
    pieces = _ADDRESS.split(defused(text))
    pieces[0::2] = [_EMPHASIS.sub("＿", piece).replace("\\", "∖") for piece in pieces[0::2]]
    pieces[1::2] = [_EMPHASIS.sub("%5F", address).replace("~~", "%7E%7E") for address in pieces[1::2]]
    return _BLOCK.sub(_INVISIBLE, "".join(pieces))
