"""The feedback formulas, on sparse vectors."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence

from ir.search.options import SearchOptions

Vector = Mapping[str, float]


def unit(vector: Vector) -> dict[str, float]:
    length = math.hypot(*vector.values())
    return {term: weight / length for term, weight in vector.items()} if length else {}


def shift(
    relevant: Sequence[Vector], irrelevant: Sequence[Vector], options: SearchOptions
) -> dict[str, float]:
    """What the judgments add to α times the query. `irrelevant` is in rank order.

    Rocchio averages each side; Ide regular sums them; Ide dec-hi sums the relevant and subtracts only the
    irrelevant article that ranked highest.
    """
    if options.feedback_method == "ide_dec_hi":
        irrelevant = irrelevant[:1]
    total: dict[str, float] = defaultdict(float)
    for vectors, factor in ((relevant, options.beta), (irrelevant, -options.gamma)):
        for vector in vectors:
            share = factor / len(vectors) if options.feedback_method == "rocchio" else factor
            for term, weight in vector.items():
                total[term] += share * weight
    return dict(total)
