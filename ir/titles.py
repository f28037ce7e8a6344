"""A title for a text that has none."""

from __future__ import annotations

import re

MAX_TITLE_CHARS = 120
# A shorter opening is a label, such as "URGENTE!", and the title goes on.
_LEAST_CHARS = 25
_LINK = re.compile(r"https?://\S+")
# Not after an initial, or an abbreviation such as "Av." or "Sgt.".
_SENTENCE_END = re.compile(r"(?<!\b[A-Z])(?<!\b[A-Z][a-z])(?<!\b[A-Z][a-z]{2})[.!?…]+(?= [^a-zà-ÿ])|\n")


def title_from(text: str) -> str:
    """Its first sentence or line, without links, cut at a word. Empty only for a blank text."""
    opening = text.strip()[:2000]
    worded = opening if not re.search(r"\w", bare := _LINK.sub("", opening)) else bare
    lines = "\n".join(" ".join(line.split()) for line in worded.splitlines() if line.strip())
    end = next((m.end() for m in _SENTENCE_END.finditer(lines) if m.start() >= _LEAST_CHARS), None)
    title = " ".join(lines[:end].split())
    if len(title) > MAX_TITLE_CHARS:
        return (title[:MAX_TITLE_CHARS].rpartition(" ")[0] or title[: MAX_TITLE_CHARS - 1]) + "…"
    return title.rstrip(".:( ") or title
