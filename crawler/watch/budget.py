"""Shares the polling budget so that the mean delay of an article is least.

A source with rate r, polled every T, delays its articles by T/2 each. Minimising the sum of r·T/2 for a
fixed sum of 1/T gives T = scale / sqrt(r), with one scale for all sources.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

_SCALE_RANGE = (1e-6, 1e6)
_BISECTIONS = 30


class Demand(NamedTuple):
    rate: float  # articles a second that this source is relied on for
    floor_seconds: float
    ceiling_seconds: float

    def interval_seconds(self, scale: float) -> float:
        wanted = scale / math.sqrt(self.rate) if self.rate > 0 else math.inf
        return min(self.ceiling_seconds, max(self.floor_seconds, wanted))


def fit_scale(demands: Sequence[Demand], polls_per_second: float) -> float:
    """The ceilings are kept even when they alone exceed the budget."""
    low, high = _SCALE_RANGE
    for _ in range(_BISECTIONS):
        middle = math.sqrt(low * high)
        if sum(1 / demand.interval_seconds(middle) for demand in demands) > polls_per_second:
            low = middle
        else:
            high = middle
    return high
