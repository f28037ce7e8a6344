"""An article as the readers see it."""

from __future__ import annotations

import re
from bisect import bisect_right
from dataclasses import dataclass
from datetime import MAXYEAR, MINYEAR, datetime
from functools import cached_property
from typing import Generic, TypeVar

from ir.analysis.words import fold

_Value = TypeVar("_Value")

_FOLDED = {
    code: folded for code in range(0x41, 0x250) if len(folded := fold(chr(code))) == 1 and folded != chr(code)
} | {0xA0: " "}
_PLAIN_LETTERS = [_FOLDED.get(code, chr(code)) for code in range(0x250)]  # a list is twice as fast as a dict
_SENTENCE_END = re.compile(
    r"[\n.!?](?:(?<=\n)\n*"
    r"|(?<!\bAv.)(?<!\bJd.)(?<!\bDr.)(?<!\bDra.)(?<!\b[A-Z].)[.!?]*[\"”]? +(?=[^a-zà-ú])"
    r"|(?<=[\w]{4}.)(?<!aprox.)(?<!\bprox.)(?<!\bpróx.)[!?]* +)"  # messages go on in lower case
)
_EVIDENCE_CHARS = 240


def plain(text: str) -> str:
    """In lower case and unaccented, with every character where it was."""
    return text.translate(_PLAIN_LETTERS)


@dataclass(frozen=True, slots=True)
class Found(Generic[_Value]):
    value: _Value
    evidence: str
    is_guessed: bool = False


@dataclass(frozen=True)
class Report:
    title: str
    body: str
    published: datetime | None = None  # in the portal's own time, which is what "ontem" refers to
    url: str = ""
    portal_city: str | None = None

    def __post_init__(self) -> None:
        if self.published and not MINYEAR < self.published.year < MAXYEAR:  # no room to count days from
            object.__setattr__(self, "published", None)

    @cached_property
    def text(self) -> str:
        return f"{self.title}\n{self.body}"

    @cached_property
    def plain(self) -> str:
        return plain(self.text)

    @cached_property
    def sentences(self) -> list[tuple[int, int]]:
        """Where each starts and ends in `text` and `plain`. The headline comes first."""
        starts = [0, *(end.end() for end in _SENTENCE_END.finditer(self.text))]
        return list(zip(starts, [*starts[1:], len(self.text)], strict=True))

    def sentence_at(self, position: int) -> int:
        return bisect_right(self.sentences, position, key=lambda span: span[0]) - 1

    def quote(self, position: int) -> str:
        """The sentence around this position as it was written, or that part of a long one."""
        start, end = self.sentences[self.sentence_at(position)]
        start = max(start, min(position - _EVIDENCE_CHARS // 2, end - _EVIDENCE_CHARS))
        return self.text[start : min(end, start + _EVIDENCE_CHARS)].strip()
