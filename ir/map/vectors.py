"""Articles as TF-IDF vectors, and each one's nearest neighbours among them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse
from sklearn import config_context
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.neighbors import kneighbors_graph

from ir.analysis.words import fold, is_informative

SparseMatrix = Any  # SciPy ships no types

# Cutting words short joins a word's whole family (assalto, assaltante), which a light stemmer does not.
_STEM_CHARS = 6
_WORD = re.compile(r"[^\W_]+")
# Distances are computed in blocks of this size rather than as one square table.
_WORKING_MEMORY_MB = 16


@dataclass(frozen=True)
class Vectors:
    matrix: SparseMatrix  # one row of unit length per text; zeros for a text without words
    stems: Sequence[str]  # by column


class Stems(dict[str, str]):
    """Each word's stem, worked out once; empty for words that say nothing of a subject."""

    def __missing__(self, word: str) -> str:
        self[word] = _stem(word)
        return self[word]


def _stem(word: str) -> str:
    is_figure = word.isdigit() and len(word) > 1
    return fold(word).removesuffix("s")[:_STEM_CHARS] if is_figure or is_informative(word) else ""


def words_of(text: str) -> list[str]:
    return _WORD.findall(text)


def vectorize(texts: Sequence[str]) -> Vectors:
    stems = Stems()
    counter = DictVectorizer(dtype=np.float32)
    counts = counter.fit_transform(Counter(map(stems.__getitem__, words_of(text))) for text in texts)
    names = counter.get_feature_names_out()
    kept = np.flatnonzero(names != "")
    if not len(kept):
        return Vectors(sparse.csr_matrix((len(texts), 1), dtype=np.float32), [""])
    matrix = TfidfTransformer(sublinear_tf=True).fit_transform(counts[:, kept])
    return Vectors(sparse.csr_matrix(matrix), names[kept].tolist())


def neighbour_graph(vectors: Vectors, count: int) -> SparseMatrix:
    """Cosine distances from each text to its `count` nearest, itself among them."""
    with config_context(working_memory=_WORKING_MEMORY_MB):
        return kneighbors_graph(vectors.matrix, count, mode="distance", metric="cosine", include_self=True)
