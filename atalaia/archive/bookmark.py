"""How far an unfinished import got."""

from __future__ import annotations

import hashlib
import json
from pathlib import Path
from typing import Any

from atalaia.files import write_atomically
from ir.errors import AtalaiaError

FORMAT = 1


class Bookmark:
    """Holds for one input and one index: after the engine is wiped, the import starts over."""

    def __init__(self, data_dir: Path, fingerprint: str | None, index_identity: str) -> None:
        key = hashlib.sha256(ascii((fingerprint, index_identity)).encode()).hexdigest()[:24]
        self._path = data_dir / "imports" / f"{key}.json" if fingerprint else None

    def read(self) -> Any:
        try:
            stored = json.loads(self._path.read_bytes()) if self._path else {}
        except (FileNotFoundError, ValueError):
            return None  # starting over is harmless
        if stored.get("format", FORMAT) > FORMAT:
            raise AtalaiaError("a later release of Atalaia began this import; upgrade, or add --restart")
        return stored.get("position")

    def save(self, position: Any) -> None:
        if self._path:
            self._path.parent.mkdir(exist_ok=True)
            write_atomically(self._path, json.dumps({"format": FORMAT, "position": position}).encode())

    def clear(self) -> None:
        if self._path:
            self._path.unlink(missing_ok=True)
