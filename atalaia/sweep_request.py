"""A request for a sweep now: a file in the data folder, which the desk leaves and `up` takes."""

from __future__ import annotations

from datetime import UTC, datetime
from pathlib import Path

_FILE = "sweep-request"


def ask_for_sweep(data_dir: Path) -> None:
    """Asking again before it is taken is still one request."""
    (data_dir / _FILE).touch()


def asked_at(data_dir: Path) -> datetime | None:
    """When the request that still waits was last made."""
    try:
        return datetime.fromtimestamp((data_dir / _FILE).stat().st_mtime, UTC)
    except FileNotFoundError:
        return None


def take_request(data_dir: Path) -> bool:
    """Whether there was one. It is then the caller's to serve."""
    try:
        (data_dir / _FILE).unlink()
    except FileNotFoundError:
        return False
    return True
