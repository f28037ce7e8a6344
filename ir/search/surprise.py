"""Whether a count is well above its own usual level, or just noise."""

from __future__ import annotations

import math
from dataclasses import dataclass

from ir.search.options import SearchOptions

# The accepted chance that steady noise raises anything at all, shared among everything examined.
_FALSE_ALARM = 0.01
_FEWEST_EXAMINED = 20
# Below this many other stories, their number says little about how busy the portals are.
_FEWEST_FOR_VOLUME = 30


@dataclass(frozen=True, slots=True)
class Exposure:
    """The recent window against the baseline: in length, and in stories of every kind."""

    time_ratio: float
    recent_stories: int
    baseline_stories: int

    def ratio(self, recent: int, baseline: int) -> float:
        """A busy weekday or a newly listed portal lifts everything, and that is not a rise."""
        others_now, others_before = self.recent_stories - recent, self.baseline_stories - baseline
        if min(others_now, others_before) < _FEWEST_FOR_VOLUME:
            return self.time_ratio
        return max(self.time_ratio, others_now / others_before)


def surprise(recent: int, baseline: int, exposure: Exposure, examined: int, options: SearchOptions) -> float:
    """Zero unless the count is rising; the larger, the less likely by chance."""
    ratio = exposure.ratio(recent, baseline)
    if recent < max(options.rising_min_stories, options.rising_min_ratio * baseline * ratio):
        return 0.0
    log_chance = _log_binomial_tail(recent, recent + baseline, ratio / (1 + ratio))
    return -log_chance if log_chance < math.log(_FALSE_ALARM / max(examined, _FEWEST_EXAMINED)) else 0.0


def _log_binomial_tail(hits: int, trials: int, chance: float) -> float:
    """At a steady rate, each of the stories would fall in the recent window with this chance."""
    logs = [
        math.lgamma(trials + 1)
        - math.lgamma(k + 1)
        - math.lgamma(trials - k + 1)
        + k * math.log(chance)
        + (trials - k) * math.log1p(-chance)
        for k in range(hits, min(trials, hits + 200) + 1)  # above the mean the terms vanish quickly
    ]
    largest = max(logs)
    return largest + math.log(sum(math.exp(value - largest) for value in logs))
