"""Lines that Brazilian portals put in and around a story, told by their wording.

Reports of fraud use the same words as these lines, so a sentence goes only if something else sets it apart.
"""

from __future__ import annotations

import re
from functools import lru_cache

from crawler.extract.tables import Tables
from crawler.extract.wording import fold, word_count

# The longest line of each kind. A longer one that has the same words is one of the story's paragraphs.
_MAX_CHARS = 420
_MAX_CAPTION_CHARS = 260
_MAX_LINKED_POINTER_CHARS = 200
_MAX_COMMENTS_CHARS = 160
_SENTENCE_WORDS = 4  # "Compartilhe esta notícia." is still a button

_TABLES = Tables(__name__)
_POINTER = _TABLES.pattern("pointer")
_COMMENTS = _TABLES.pattern("comments")
_PITCH = _TABLES.pattern("pitch")
_OPENING_PITCH = _TABLES.pattern("opening_pitch")
_OWN_PITCH = _TABLES.pattern("own_pitch")
_REPORTED = _TABLES.pattern("reported")
_LABEL = _TABLES.pattern("label")
_CREDIT = _TABLES.pattern("credit")
_QUOTATION = re.compile(r'["“‘«][^"”’»]*["”’»]')
_LONG_SENTENCE = re.compile(r"[^.!?]{50}\. ")
_LEADING_MARKS = re.compile(r"^[\W_]+")
_LINKED_POINTER = re.compile(r"(?:leia|veja|confira|saiba|relembre|entenda|assista|acesse|clique|tags?)\b")


class Line:
    STORY = 0
    POINTER = 1  # announces other stories
    COMMENTS = 2  # starts what comes after the story
    OTHER = 3


def classify_line(text: str, has_link: bool, is_apart: bool = True) -> int:
    """`is_apart` is false for a line that has the place and the markup of one of the story's paragraphs."""
    return Line.STORY if len(text) > _MAX_CHARS else _classify(text, has_link, is_apart or has_link)


def is_request(text: str) -> bool:
    """Worded as a pitch, and not as a label or a credit."""
    return _is_pitch(text, _LEADING_MARKS.sub("", fold(text)), is_paragraph=False)


def story_lines(lines: list[str]) -> list[str]:
    """For text without markup, where only standing first or last sets a line apart."""
    kept = [line for line in lines if classify_line(line, False, is_apart=False) == Line.STORY]
    told = [n for n, line in enumerate(kept) if classify_line(line, False) == Line.STORY]
    return kept[told[0] : told[-1] + 1] if told else []


# Weighing and cleaning ask about the same lines, and menus and teasers return on a portal's next pages.
@lru_cache(maxsize=2048)
def _classify(text: str, has_link: bool, is_apart: bool) -> int:
    line = _LEADING_MARKS.sub("", fold(text))
    if not line or text[0] == "©":
        return Line.OTHER
    is_sentence = text.endswith((".", ";")) and word_count(text) >= _SENTENCE_WORDS
    is_paragraph = is_sentence and not is_apart and text[0].isalnum()
    if _POINTER.match(line) and not (is_paragraph and len(line) > _MAX_LINKED_POINTER_CHARS):
        return Line.POINTER
    if not is_paragraph and len(line) < _MAX_COMMENTS_CHARS and _COMMENTS.match(line):
        return Line.COMMENTS
    if (not is_paragraph and _LABEL.match(line)) or _is_pitch(text, line, is_paragraph):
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


def _is_pitch(text: str, line: str, is_paragraph: bool) -> bool:
    """Not if the words are someone else's, or were only added to a sentence of the story."""
    line = _QUOTATION.sub("", line)
    match = _OWN_PITCH.search(line)
    if not is_paragraph:
        match = _OPENING_PITCH.match(line) or _PITCH.search(line) or match
    if match is None or text[0] in "\"“'‘—" or _REPORTED.search(line):
        return False
    return _LONG_SENTENCE.search(line, 0, match.start() + len(". ")) is None
