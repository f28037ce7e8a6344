"""The lock that lets one indexer at a time write from a data folder."""

from pathlib import Path

from filelock import FileLock


def indexer_lock(data_dir: Path) -> FileLock:
    """Re-entrant within a thread. The kernel releases it when its holder dies, so it is never stale."""
    return FileLock(data_dir / "indexer.lock", is_singleton=True)
