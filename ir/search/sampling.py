"""A share of the stories, each with all its articles, for where there are too many to count them all."""

from __future__ import annotations

import math
from dataclasses import dataclass

from ir.article import STORY_KEYS, Document

_SAMPLED_ARTICLES = 25_000
_DEVIATIONS = 2.5


@dataclass(frozen=True, slots=True)
class Sample:
    """One story in every `step`. Their keys are hashes, so those below a bound are a fair draw."""

    step: int

    @classmethod
    def among(cls, articles: int) -> Sample:
        """A power of two, so that the engine meets the same few filters and remembers them."""
        return cls(2 ** int(math.log2(max(1, articles / _SAMPLED_ARTICLES))))

    @property
    def is_whole(self) -> bool:
        return self.step == 1

    @property
    def filter(self) -> Document:
        return {"range": {"story_key": {"lt": STORY_KEYS // self.step}}}

    def at_least(self, stories: int) -> int:
        """How many there almost surely are in all, when the sample holds these."""
        return round(self.step * max(0, stories - _DEVIATIONS * math.sqrt(stories)))
