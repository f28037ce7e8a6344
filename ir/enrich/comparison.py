"""Which of its candidates, if any, an article copies or shares a story with."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from statistics import fmean
from typing import TypeVar

from ir.article import Article
from ir.enrich.copies import is_same_text, tell_other_events, wording_of
from ir.enrich.options import EnrichOptions
from ir.enrich.particulars import agreement, disagreement, particulars_of
from ir.enrich.profile import KeyCounts, profile_of, similarity

_Value = TypeVar("_Value")

# Below this, even a copy cut to a third of its original is out of the question.
_COPY_SIMILARITY = 0.4
# Being like one member is not enough, or a story drifts, link by link, into a whole subject.
_MEAN_SHARE = 0.9
# Nothing that the particulars agree on makes up for less than this share of the similarity needed.
_HOPELESS_SHARE = 0.6


class Comparer:
    """For one batch: it remembers what it has worked out about each article."""

    def __init__(self, options: EnrichOptions, counts: KeyCounts) -> None:
        self._options = options
        self.vector = once_per_article(lambda article: profile_of(article).vector(counts))
        self._particulars = once_per_article(particulars_of)
        self._wording = once_per_article(wording_of)

    def same_text(self, article: Article, candidates: Sequence[Article]) -> Article | None:
        alike = [(self._cosine(article, other), other) for other in candidates]
        for cosine, other in sorted(alike, key=lambda pair: (-pair[0], pair[1].id)):
            if (
                cosine >= _COPY_SIMILARITY
                and disagreement(self._particulars(article), self._particulars(other)) == 1
                and is_same_text(self._wording(article), self._wording(other), self._options.copy_overlap)
                and not tell_other_events(
                    self._wording(article), self._wording(other), article.facts, other.facts
                )
            ):
                return other
        return None

    def story(
        self, article: Article, candidates: Sequence[Article], known: Mapping[str, Article]
    ) -> str | None:
        """`known` may hold the articles that opened the candidates' stories."""
        needed = self._options.story_similarity
        scores: dict[str, dict[str, float]] = defaultdict(dict)
        hopeful = {other.story_id or other.id for other in candidates if self._may_reach(article, other)}
        for other in candidates:
            if (other.story_id or other.id) in hopeful:
                scores[other.story_id or other.id][other.id] = self._score(article, other)
        for story_id, members in sorted(scores.items(), key=lambda item: (-max(item[1].values()), item[0])):
            if max(members.values()) < needed:
                break
            if story_id in known:
                members[story_id] = self._score(article, known[story_id])
            if fmean(members.values()) >= needed * _MEAN_SHARE:
                return story_id
        return None

    def _cosine(self, one: Article, other: Article) -> float:
        return similarity(self.vector(one), self.vector(other))

    def _may_reach(self, one: Article, other: Article) -> bool:
        """Whether agreeing on every particular would be enough. If not, the other's need not be read."""
        share = self._cosine(one, other) / self._options.story_similarity
        if share < _HOPELESS_SHARE:
            return False
        return share >= 1 or share * agreement(self._particulars(one), self._particulars(one)) >= 1

    def _score(self, one: Article, other: Article) -> float:
        cosine = self._cosine(one, other)
        if cosine < self._options.story_similarity * _HOPELESS_SHARE:
            return cosine
        pair = self._particulars(one), self._particulars(other)
        against = disagreement(*pair)
        return cosine * (agreement(*pair) if against == 1 else against)


def once_per_article(compute: Callable[[Article], _Value]) -> Callable[[Article], _Value]:
    known: dict[str, _Value] = {}

    def remembered(article: Article) -> _Value:
        if article.id not in known:
            known[article.id] = compute(article)
        return known[article.id]

    return remembered
