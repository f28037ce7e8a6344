"""The stack's secrets: made once, kept in files, and split so that each service sees only its own."""

from __future__ import annotations

import os
import secrets
import string
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

import yaml

from ir.errors import AtalaiaError

# Each folder is a volume. Elasticsearch mounts admin, Kibana kibana, and our services atalaia.
Secret = Literal[
    "admin/elastic",
    "admin/analyst",
    "atalaia/engine",
    "kibana/system",
    "kibana/session-key",
    "kibana/objects-key",
    "kibana/reporting-key",
]
KIBANA_SETTINGS = "kibana/secrets.yml"
_KIBANA_KEYS: dict[str, Secret] = {
    "elasticsearch.password": "kibana/system",
    "xpack.security.encryptionKey": "kibana/session-key",
    "xpack.encryptedSavedObjects.encryptionKey": "kibana/objects-key",
    "xpack.reporting.encryptionKey": "kibana/reporting-key",
}
_KEY_LENGTH = 32  # the least that Kibana accepts


def new_password(length: int = 20) -> str:
    """Letters and digits, starting with a letter, which shells and YAML both take for plain text."""
    rest = (secrets.choice(string.ascii_letters + string.digits) for _ in range(length - 1))
    return secrets.choice(string.ascii_letters) + "".join(rest)


@dataclass(frozen=True)
class Vault:
    folder: Path

    def fill(self) -> int:
        """Makes the secrets that are missing, and says how many those were."""
        missing = [name for name in get_args(Secret) if not self._stored(name)]
        for name in missing:
            self._write(name, new_password(_KEY_LENGTH))
        # Kibana reads no secret from a file of its own, but it merges several settings files.
        settings = {key: self.read(name) for key, name in _KIBANA_KEYS.items()}
        self._write(KIBANA_SETTINGS, yaml.safe_dump(settings))
        return len(missing)

    def read(self, name: Secret) -> str:
        if value := self._stored(name):
            return value
        raise AtalaiaError(f"there is no secret in {self.folder / name}; run: docker compose up")

    def _stored(self, name: str) -> str:
        path = self.folder / name
        return path.read_text(encoding="utf-8-sig").strip() if path.exists() else ""

    def _write(self, name: str, value: str) -> None:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        draft = path.with_name(f".{path.name}")
        # Private from its first byte. Elasticsearch refuses a password file that others can read.
        with open(draft, "w", encoding="utf-8", opener=lambda p, flags: os.open(p, flags, 0o600)) as file:
            file.write(value)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
