"""A backup's table of contents. It is written last, so a folder without one is not a backup."""

from __future__ import annotations

import hashlib
import json
from pathlib import Path
from typing import Annotated

from pydantic import AwareDatetime, BaseModel, StringConstraints

from ir import indices
from ir.errors import AtalaiaError, InputError

FORMAT = 1
MANIFEST_FILE = "manifest.json"
DESK_FILE = "desk.jsonl"
CONFIG_FOLDER = "config"
INDEX_FOLDER = "indices"
DRAFT_FOLDER = ".unfinished"

_MAX_BYTES = 1024 * 1024
# One plain name in one of our folders: a manifest cannot point outside its backup.
_FileName = Annotated[str, StringConstraints(pattern=r"^(desk\.jsonl|(config|indices)/[^./\x00][^/\x00]*)$")]


class DamagedBackupError(AtalaiaError):
    def __init__(self, folder: Path, cause: str) -> None:
        super().__init__(f"the backup in {folder} is damaged: {cause}. Nothing was restored")


class Manifest(BaseModel):
    format: int = FORMAT
    index_format: int = indices.FORMAT
    release: str
    created: AwareDatetime
    documents: dict[str, int]  # by kind of index
    desk_rows: int
    sha256: dict[_FileName, str]

    @property
    def config_files(self) -> list[str]:
        return [Path(name).name for name in self.sha256 if name.startswith(f"{CONFIG_FOLDER}/")]


def index_file(kind: str) -> str:
    return f"{INDEX_FOLDER}/{kind}.jsonl.gz"


def is_draft_current(folder: Path) -> bool:
    """Whether a finished draft has become the backup, and has yet to be moved into its place."""
    return not (folder / MANIFEST_FILE).exists() and (folder / DRAFT_FOLDER / MANIFEST_FILE).exists()


def locate(folder: Path, name: str) -> Path:
    """Where one of a backup's files is."""
    draft = folder / DRAFT_FOLDER
    is_in_draft = is_draft_current(folder) and (draft / name.partition("/")[0]).exists()
    return (draft if is_in_draft else folder) / name


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def write_manifest(folder: Path, manifest: Manifest) -> None:
    content = manifest.model_dump(mode="json")
    (folder / MANIFEST_FILE).write_text(json.dumps(content | {"seal": _seal(content)}, indent=1) + "\n")


def verified_manifest(folder: Path) -> Manifest:
    """The manifest of a backup that this release can read and whose every file is as it was written."""
    manifest = read_manifest(folder)
    for name, expected in manifest.sha256.items():
        if not locate(folder, name).is_file():
            raise DamagedBackupError(folder, f"{name} is missing")
        if checksum(locate(folder, name)) != expected:
            raise DamagedBackupError(folder, f"{name} was changed or cut short")
    return manifest


def read_manifest(folder: Path) -> Manifest:
    path = locate(folder, MANIFEST_FILE)
    if not path.is_file():
        raise InputError(f"{folder} is not a finished backup: it has no {MANIFEST_FILE}")
    try:
        with path.open("rb") as file:
            content = json.loads(file.read(_MAX_BYTES))
        if content["format"] > FORMAT or content["index_format"] > indices.FORMAT:
            raise AtalaiaError(f"the backup in {folder} has a newer format than this Atalaia reads; upgrade")
        if content.pop("seal") != _seal(content):
            raise DamagedBackupError(folder, f"{MANIFEST_FILE} was changed")
        return Manifest.model_validate(content)
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise DamagedBackupError(folder, f"{MANIFEST_FILE} cannot be read") from error


def _seal(content: object) -> str:
    """The manifest's own checksum. It shows damage, not forgery."""
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()
