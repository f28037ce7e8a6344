"""Reduces the vectors to two dimensions, keeping neighbours together."""

from __future__ import annotations

import io
import re
from contextlib import redirect_stdout

import numpy as np
from numpy.typing import NDArray
from sklearn.manifold import TSNE, smacof
from sklearn.metrics.pairwise import cosine_distances
from sklearn.utils.extmath import randomized_svd

from ir.map.records import Progress
from ir.map.vectors import Vectors, neighbour_graph

Coordinates = NDArray[np.float64]

# With fewer points t-SNE has no neighbourhoods to work with, and the distances themselves nearly fit a plane.
_FEWEST_FOR_TSNE = 10
_MAX_PERPLEXITY = 30
_ITERATIONS = 500
# Barnes-Hut's trade of precision for speed. Neighbours come out the same as with the slower default.
_ANGLE = 0.7
# Keeps copies of one text apart, so that each can be clicked.
_MIN_DISTANCE = 0.05


def lay_out(vectors: Vectors, seed: int, progress: Progress) -> Coordinates:
    """One (x, y) per row, within -1 and 1."""
    count = vectors.matrix.shape[0]
    if count == 1:
        return np.zeros((1, 2))
    places = _scale(vectors, seed) if count < _FEWEST_FOR_TSNE else _embed(vectors, seed, progress)
    places = places - (places.min(axis=0) + places.max(axis=0)) / 2
    return np.asarray(places / (np.abs(places).max() or 1))


def _scale(vectors: Vectors, seed: int) -> Coordinates:
    distances = np.maximum(cosine_distances(vectors.matrix).astype(np.float64), _MIN_DISTANCE)
    np.fill_diagonal(distances, 0)
    places, _ = smacof((distances + distances.T) / 2, n_init=8, random_state=seed)
    return np.asarray(places, dtype=np.float64)


def _embed(vectors: Vectors, seed: int, progress: Progress) -> Coordinates:
    """Works on the sparse vectors' own distances: reducing them first loses the rare words of an event."""
    count = vectors.matrix.shape[0]
    perplexity = min(_MAX_PERPLEXITY, max(2, count // 12))
    graph = neighbour_graph(vectors, min(count, 3 * perplexity + 2))
    graph.data = np.maximum(graph.data, _MIN_DISTANCE)
    tsne = TSNE(
        perplexity=perplexity,
        metric="precomputed",
        init=_first_guess(vectors, seed),
        max_iter=_ITERATIONS,
        angle=_ANGLE,
        random_state=seed,
        verbose=2,
    )
    with redirect_stdout(_IterationReader(progress)):
        return np.asarray(tsne.fit_transform(graph), dtype=np.float64)


def _first_guess(vectors: Vectors, seed: int) -> Coordinates:
    """Starts from the broadest contrasts between texts, so that like subjects end in like places."""
    count, words = vectors.matrix.shape
    guess = np.random.default_rng(seed).normal(scale=0.01, size=(count, 2))
    if words > 3:
        # The first component is only what all texts have in common.
        contrasts = randomized_svd(vectors.matrix, 3, random_state=seed)[0][:, 1:]
        guess += (contrasts - contrasts.mean(axis=0)) / (contrasts.std() or 1)
    return guess * 1e-4


class _IterationReader(io.StringIO):
    """scikit-learn's t-SNE tells how far it is only by printing."""

    def __init__(self, progress: Progress) -> None:
        super().__init__()
        self._progress = progress

    def write(self, text: str) -> int:
        if match := re.search(r"Iteration (\d+): error", text):
            self._progress(int(match[1]) / _ITERATIONS)
        return len(text)
