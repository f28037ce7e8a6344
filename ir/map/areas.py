"""Divides the map into areas and names each by the words that set it apart."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.cluster import KMeans

from ir.map.layout import Coordinates
from ir.map.records import Area
from ir.map.vectors import SparseMatrix, Stems, Vectors, words_of

_WORDS_PER_AREA = 3
_ALIKE_CHARS = 4
_MOST_BROAD_AREAS = 24
_FINER_BY = 4
_SMALLEST_AVERAGE_AREA = 6
_LEVELS = 3
# A word's usual spelling is read from this many of the area's texts.
_TEXTS_FOR_SPELLING = 10


def name_areas(texts: Sequence[str], vectors: Vectors, places: Coordinates, seed: int) -> Iterator[Area]:
    presence = (vectors.matrix > 0).astype(np.float32)
    overall = _column_sums(presence)
    is_word = np.array([stem.isalpha() for stem in vectors.stems])
    stems = Stems()
    for level, count in enumerate(_area_counts(places)):
        groups = KMeans(count, n_init=3 if level == 0 else 1, random_state=seed).fit_predict(places)
        # Crime news would otherwise have half its areas called "polícia".
        is_unused = np.ones(len(is_word))
        for group in np.unique(groups):
            members = np.flatnonzero(groups == group)
            inside = presence[members]
            scores = _distinctiveness(_column_sums(inside), len(members), overall, len(texts))
            scores *= _column_sums(vectors.matrix[members]) ** 0.5 * is_word * is_unused
            best = _best_columns(scores, vectors.stems)
            is_unused[best[:1]] = 0
            words = tuple(
                _spelling(vectors.stems[c], [texts[i] for i in members[inside[:, c].nonzero()[0]]], stems)
                for c in best
            )
            if words:
                x, y = np.median(places[members], axis=0).round(4).tolist()
                upper_y = round(float(np.quantile(places[members, 1], 0.9)), 4)
                yield Area(words, x, y, upper_y, len(members), level)


def _area_counts(places: Coordinates) -> list[int]:
    distinct = len(np.unique(places, axis=0))
    broad = min(_MOST_BROAD_AREAS, distinct, round(len(places) ** 0.5))
    finer = (broad * _FINER_BY**level for level in range(1, _LEVELS))
    return [broad, *(count for count in finer if count * _SMALLEST_AVERAGE_AREA <= distinct)]


def _distinctiveness(
    inside: NDArray[np.float64], size: int, overall: NDArray[np.float64], total: int
) -> NDArray[np.float64]:
    """High for a word that most of the area's texts have, and few of the others."""
    share = inside / size
    elsewhere = (overall - inside + 0.5) / (total - size + 1)
    return np.asarray(share * np.log(np.maximum(share, 1e-9) / elsewhere).clip(min=0))


def _best_columns(scores: NDArray[np.float64], stems: Sequence[str]) -> list[int]:
    """Of words that begin alike (Coreia, coreano), only the best."""
    best: dict[str, int] = {}
    for column in np.argsort(-scores, kind="stable"):
        if scores[column] <= 0 or len(best) == _WORDS_PER_AREA:
            break
        best.setdefault(stems[column][:_ALIKE_CHARS], int(column))
    return list(best.values())


def _spelling(stem: str, texts: Sequence[str], stems: Stems) -> str:
    words = (word for text in texts[:_TEXTS_FOR_SPELLING] for word in words_of(text))
    forms = Counter(word for word in words if stems[word] == stem)
    commonest = forms.most_common(1)[0][0]
    # A word seen in lower case owes its capital to the start of a sentence.
    return commonest.lower() if 3 * forms[commonest.lower()] >= forms[commonest] else commonest


def _column_sums(matrix: SparseMatrix) -> NDArray[np.float64]:
    return np.asarray(matrix.sum(axis=0), dtype=np.float64).ravel()
