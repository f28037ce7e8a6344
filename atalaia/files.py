"""Writing a small file that other processes read."""

import os
from pathlib import Path


def write_atomically(path: Path, data: bytes) -> None:
    """A reader sees the old content or the new, never a part."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
