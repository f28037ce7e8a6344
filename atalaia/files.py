"""Writing a small file that other processes read."""

import uuid
from pathlib import Path


def write_atomically(path: Path, data: bytes) -> None:
    """A reader sees the old content or the new, never a part."""
    # Not named by the process id, which containers that share a folder may have in common.
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex}")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
