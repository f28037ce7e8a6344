"""What a portal is missing, as `status` and `probe` print it."""

from __future__ import annotations

from collections.abc import Iterator

from ir.health import PortalHealth


def missed_lines(health: PortalHealth) -> Iterator[str]:
    if health.missed:
        yield f"{health.missed} of {health.listed} missed; the main reason: {health.missed_detail}"
        yield from (f"  {url}" for url in health.missed_examples)
