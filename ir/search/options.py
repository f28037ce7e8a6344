"""How searches read dates, learn from judgments and decide what is rising."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import timedelta
from typing import Literal
from zoneinfo import ZoneInfo

FeedbackMethod = Literal["rocchio", "ide_regular", "ide_dec_hi"]


@dataclass(frozen=True, kw_only=True)
class SearchOptions:
    # The time zone of dates typed in a query and of the histogram's days.
    timezone: str = "America/Sao_Paulo"
    # How judgments refine a query: rocchio, ide_regular or ide_dec_hi.
    feedback_method: FeedbackMethod = "rocchio"
    # The weights of the original query, of the relevant articles and of the irrelevant ones.
    alpha: float = 1.0
    beta: float = 0.75
    gamma: float = 0.15
    # How many terms feedback may add.
    feedback_terms: int = 20
    # How many of the best matches pseudo-relevance feedback takes as relevant.
    pseudo_relevant: int = 5
    # The recent stretch that is examined for what is rising.
    rising_window: timedelta = timedelta(hours=24)
    # The stretch before it that sets each thing's usual level.
    rising_baseline: timedelta = timedelta(days=28)
    # Nothing is rising with fewer stories than this, or below this multiple of its usual level.
    rising_min_stories: int = 3
    rising_min_ratio: float = 2.5

    def __post_init__(self) -> None:
        try:
            ZoneInfo(self.timezone)
        except (KeyError, ValueError, OSError):
            raise ValueError("timezone must be a name such as America/Sao_Paulo") from None
        if not all(0 <= weight <= 100 for weight in (self.alpha, self.beta, self.gamma)):
            raise ValueError("alpha, beta and gamma must be between 0 and 100")
        if not (1 <= self.feedback_terms <= 50 and 1 <= self.pseudo_relevant <= 50):
            raise ValueError("feedback_terms and pseudo_relevant must be between 1 and 50")
        if not timedelta(hours=1) <= self.rising_window <= self.rising_baseline:
            raise ValueError("rising_window must be at least 1h and no longer than rising_baseline")
        if self.rising_min_stories < 1 or self.rising_min_ratio < 1:
            raise ValueError("rising_min_stories and rising_min_ratio must be at least 1")

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)
