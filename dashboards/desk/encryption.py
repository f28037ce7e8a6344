"""Secrets that the desk must read back. Their key is a file, so the database alone gives none away."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from cryptography.fernet import Fernet, InvalidToken
from django.db import models
from filelock import FileLock

from dashboards.desk.runtime import current
from ir.errors import AtalaiaError

KEY_FILE = "encryption-key"
PREFIX = "fernet:"


class SecretField(models.TextField):
    """Plain in Python; sealed in the database and in dumps. What no key opens stays sealed, and is kept."""

    def from_db_value(self, value: str | None, *_: object) -> str | None:
        return value and unsealed(value, read_keys(current().folder))

    def get_prep_value(self, value: Any) -> Any:
        text = super().get_prep_value(value)
        return text and sealed(text)

    def value_to_string(self, obj: models.Model) -> str:
        return str(self.get_prep_value(self.value_from_object(obj)))


def is_sealed(text: str) -> bool:
    return text.startswith(PREFIX)


def sealed(text: str) -> str:
    if is_sealed(text):
        return text
    try:
        return PREFIX + Fernet(_own_key(current().folder)).encrypt(text.encode()).decode()
    except ValueError:
        raise AtalaiaError(f"{current().folder / KEY_FILE} is damaged: its first line is not a key") from None


def unsealed(text: str, keys: Sequence[str]) -> str:
    for key in keys if is_sealed(text) else ():
        with suppress(InvalidToken, ValueError):
            return Fernet(key).decrypt(text.removeprefix(PREFIX)).decode()
    return text


def read_keys(folder: Path) -> list[str]:
    """One a line. The first seals, and any may open, so a lost key that turns up can be added."""
    try:
        return (folder / KEY_FILE).read_text(encoding="utf-8-sig", errors="replace").split()
    except FileNotFoundError:
        return []


def _own_key(folder: Path) -> str:
    with FileLock(folder / f"{KEY_FILE}.lock"):
        if keys := read_keys(folder):
            return keys[0]
        key, draft = Fernet.generate_key().decode(), folder / f"{KEY_FILE}.new"
        draft.touch(mode=0o600)
        with draft.open("w", encoding="utf-8") as file:
            print(key, file=file, flush=True)
            os.fsync(file.fileno())  # it must outlast a power cut if what it seals does
        draft.replace(folder / KEY_FILE)
        return key
