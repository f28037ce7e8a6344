"""Which of its candidates, if any, an article copies or shares a story with."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from ir.article import Article
from ir.enrich.copies import is_same_text, wording_of
from ir.enrich.options import EnrichOptions
from ir.enrich.particulars import agreement, particulars_of
from ir.enrich.profile import profile_of, similarity

_Value = TypeVar("_Value")

# Below this, even a copy cut to a third of its original is out of the question.
_COPY_SIMILARITY = 0.4


@dataclass(frozen=True, slots=True)
class Match:
    article: Article
    is_same_text: bool


class Comparer:
    """For one batch: it remembers what it has worked out about each article."""

    def __init__(self, options: EnrichOptions) -> None:
        self._options = options
        self._profile = _once_per_article(profile_of)
        self._particulars = _once_per_article(particulars_of)
        self._wording = _once_per_article(wording_of)

    def best_match(self, article: Article, candidates: Sequence[Article]) -> Match | None:
        alike = [(similarity(self._profile(article), self._profile(other)), other) for other in candidates]
        best, needed = None, self._options.story_similarity
        for cosine, other in sorted(alike, key=lambda pair: (-pair[0], pair[1].id)):
            if cosine < min(needed, _COPY_SIMILARITY):
                break
            agreed = agreement(self._particulars(article), self._particulars(other))
            if agreed == 1 and cosine >= _COPY_SIMILARITY and self._is_same_text(article, other):
                return Match(other, is_same_text=True)
            if cosine * agreed > needed:
                best, needed = Match(other, is_same_text=False), cosine * agreed
        return best

    def _is_same_text(self, one: Article, other: Article) -> bool:
        return is_same_text(self._wording(one), self._wording(other), self._options.copy_overlap)


def _once_per_article(compute: Callable[[Article], _Value]) -> Callable[[Article], _Value]:
    known: dict[str, _Value] = {}

    def remembered(article: Article) -> _Value:
        if article.id not in known:
            known[article.id] = compute(article)
        return known[article.id]

    return remembered
