"""Lines that Brazilian portals put in and around a story, told by their wording."""

from __future__ import annotations

import re
from functools import lru_cache

from crawler.extract.tables import Tables
from crawler.extract.wording import fold

# The longest line of each kind. A longer one that has the same words is one of the story's paragraphs.
_MAX_CHARS = 420
_MAX_CAPTION_CHARS = 260
_MAX_LINKED_POINTER_CHARS = 200
_MAX_COMMENTS_CHARS = 160

_TABLES = Tables(__name__)
_POINTER = _TABLES.pattern("pointer")
_COMMENTS = _TABLES.pattern("comments")
_PITCH = _TABLES.pattern("pitch")
_OPENING_PITCH = _TABLES.pattern("opening_pitch")
_LABEL = _TABLES.pattern("label")
_CREDIT = _TABLES.pattern("credit")
_LEADING_MARKS = re.compile(r"^[\W_]+")
_LINKED_POINTER = re.compile(r"(?:leia|veja|confira|saiba|relembre|entenda|assista|acesse|clique|tags?)\b")


class Line:
    STORY = 0
    POINTER = 1  # announces other stories
    COMMENTS = 2  # starts what comes after the story
    OTHER = 3


def classify_line(text: str, has_link: bool) -> int:
    return Line.STORY if len(text) > _MAX_CHARS else _classify(text, has_link)


@lru_cache(maxsize=256)  # weighing and cleaning ask about the same lines of a page
def _classify(text: str, has_link: bool) -> int:
    line = _LEADING_MARKS.sub("", fold(text))
    if not line or text[0] == "©":
        return Line.OTHER
    if _POINTER.match(line):
        return Line.POINTER
    if len(line) < _MAX_COMMENTS_CHARS and _COMMENTS.match(line):
        return Line.COMMENTS
    is_quoted = text[0] in "\"“'‘—"
    if _LABEL.match(line) or (not is_quoted and (_OPENING_PITCH.match(line) or _PITCH.search(line))):
        return Line.OTHER
    is_short_link = has_link and len(line) < _MAX_LINKED_POINTER_CHARS
    if is_short_link and (text[0] in "+>»►▶➡👉" or _LINKED_POINTER.match(line)):
        return Line.OTHER
    if len(line) < _MAX_CAPTION_CHARS:
        # Two sentences before a credit are a short note with its photographer, not a caption.
        credit = _CREDIT.search(line)
        if credit and not re.search(r"\w{3}\. \w+ \w+ \w", line[: credit.start()]):
            return Line.OTHER
    return Line.STORY
