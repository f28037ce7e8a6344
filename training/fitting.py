"""Weights under which the right options of each case are likeliest: a conditional logit."""

from collections import Counter
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from ir.enrich.choosing import SCALE

LEAST_CASES = 3  # a feature seen in fewer is an accident of one note
SMALLEST_KEPT = 0.08  # smaller weights change next to no answer, and are most of a table
_BOUNDS = {1: (0, None), -1: (None, 0), None: (None, None)}


class Case(NamedTuple):
    features: list[dict[str, float]]  # of each option
    are_right: list[bool]


def fit(cases, looseness, signs):
    """By feature, rounded as in a table. `looseness` is the inverse of regularisation.

    `signs` are by a feature's first word: whatever the notes show, 1 never counts against, nor -1 for.
    """
    cases = [case for case in cases if any(case.are_right) and not all(case.are_right)]
    seen = Counter(name for case in cases for name in set().union(*case.features))
    names = sorted(name for name, count in seen.items() if count >= LEAST_CASES)
    matrix = _matrix([features for case in cases for features in case.features], names)
    right = np.array([is_right for case in cases for is_right in case.are_right], dtype=float)
    sizes = np.array([len(case.are_right) for case in cases])
    starts = np.cumsum(sizes) - sizes

    def loss(weights):
        scores = matrix @ weights
        odds = np.exp(np.maximum(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes), -200))
        whole, of_the_right = np.add.reduceat(odds, starts), np.add.reduceat(odds * right, starts)
        slope = odds / np.repeat(whole, sizes) - odds * right / np.repeat(of_the_right, sizes)
        penalty = weights @ weights / (2 * looseness)
        return np.log(whole / of_the_right).sum() + penalty, slope @ matrix + weights / looseness

    bounds = [_BOUNDS[signs.get(name.split()[0])] for name in names]
    found = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", bounds=bounds, tol=1e-6)
    weights = zip(names, found.x.tolist(), strict=True)
    return {name: round(weight * SCALE) / SCALE for name, weight in weights if abs(weight) >= SMALLEST_KEPT}


def _matrix(rows, names):
    columns = {name: column for column, name in enumerate(names)}
    indices, values, ends = [], [], [0]
    for row in rows:
        known = [name for name in row if name in columns]
        indices += map(columns.__getitem__, known)
        values += map(row.__getitem__, known)
        ends.append(len(indices))
    return csr_matrix((values, indices, ends), shape=(len(rows), len(names)))
