"""The data folder's record of its latest backup, which may itself be on a disk that is elsewhere by now."""

from __future__ import annotations

from datetime import datetime
from pathlib import Path

from pydantic import AwareDatetime, BaseModel, ValidationError

from atalaia.files import write_atomically

_FILE = "last-backup.json"


class LastBackup(BaseModel, frozen=True):
    folder: str
    created: AwareDatetime


def note_backup(data_dir: Path, folder: Path, created: datetime) -> None:
    record = LastBackup(folder=str(folder.absolute()).encode(errors="replace").decode(), created=created)
    write_atomically(data_dir / _FILE, record.model_dump_json().encode())


def last_backup(data_dir: Path) -> LastBackup | None:
    try:
        return LastBackup.model_validate_json((data_dir / _FILE).read_bytes())
    except (FileNotFoundError, ValidationError):
        return None
