"""The `enrich` section of settings.yaml."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import timedelta


@dataclass(frozen=True, slots=True)
class EnrichOptions:
    # The state whose municipalities are tagged. Any but PR needs `scripts/build-municipalities` run first.
    state: str = "PR"
    # How far apart in time two articles may be and still be linked, as copies or as one story.
    story_window: timedelta = timedelta(days=3)
    # How long after a report of an incident another may still join its story, as a follow-up.
    follow_up_window: timedelta = field(default=timedelta(days=30), kw_only=True)
    # The similarity (0 to 1) from which two reports are one story. Lower joins more, and more by mistake.
    story_similarity: float = 0.3
    # The share (0 to 1) of a text that must be found word for word in another for it to be a copy.
    copy_overlap: float = 0.7

    def __post_init__(self) -> None:
        for name in ("story_similarity", "copy_overlap"):
            if not 0 < getattr(self, name) <= 1:
                raise ValueError(f"{name} must be above 0 and at most 1")
        if not timedelta(0) < self.story_window <= timedelta(days=31):
            raise ValueError("story_window must be above zero and at most 31 days")
        if not timedelta(0) < self.follow_up_window <= timedelta(days=90):
            raise ValueError("follow_up_window must be above zero and at most 90 days")
