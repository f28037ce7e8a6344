"""A portal as another program's list describes it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Site:
    place: str  # where it stands in its file
    keys: dict[str, Any] = field(default_factory=dict)  # as in portals.yaml, and not yet validated
    problem: str | None = None
