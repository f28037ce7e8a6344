"""What admins may set about the topic map."""

from __future__ import annotations

from dataclasses import dataclass

# The layout's time grows a little faster than the number of articles; past this it takes many minutes.
LARGEST_MAP = 20_000


@dataclass(frozen=True, kw_only=True)
class MapOptions:
    # With more matches than this, the map shows a sample of this size and says so.
    max_articles: int = 5000
    # The same articles and the same seed give the same map.
    seed: int = 0

    def __post_init__(self) -> None:
        if not 1 <= self.max_articles <= LARGEST_MAP:
            raise ValueError(f"max_articles must be between 1 and {LARGEST_MAP}")
        if not 0 <= self.seed < 2**32:
            raise ValueError("seed must be between 0 and 4294967295")
