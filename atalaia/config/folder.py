"""Where the config lives, and the default one."""

from __future__ import annotations

import shutil
from collections.abc import Mapping
from pathlib import Path

from platformdirs import user_config_path

from ir.errors import InputError

FILES = ("portals.yaml", "settings.yaml", "topics.yaml", "synonyms.txt", "regions.yaml")

_PACKAGE = Path(__file__).resolve().parent.parent


def default_config_dir() -> Path:
    """The wheel carries a copy; a checkout has the original."""
    packaged = _PACKAGE / "default_config"
    return packaged if packaged.is_dir() else _PACKAGE.parent / "config"


def expand_home(text: str) -> Path:
    try:
        return Path(text).expanduser()
    except RuntimeError as error:
        raise InputError(
            f"{text!r} names no user's home; write ~/ with its slash, or the full path"
        ) from error


def find_config_dir(environment: Mapping[str, str]) -> Path:
    if named := environment.get("ATALAIA_CONFIG"):
        return expand_home(named).absolute()
    local = Path("config").absolute()
    return local if any((local / name).exists() for name in FILES) else user_config_path("atalaia")


def write_default_config(folder: Path) -> list[Path]:
    """The files written. Those already there are left alone."""
    folder.mkdir(parents=True, exist_ok=True)
    missing = [name for name in FILES if not (folder / name).exists()]
    return [shutil.copyfile(default_config_dir() / name, folder / name) for name in missing]
