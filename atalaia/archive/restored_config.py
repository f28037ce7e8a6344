"""Puts a backup's config files in place, in a way that can be taken back."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from atalaia.config.folder import default_config_dir

SETTINGS_FILE = "settings.yaml"


@dataclass
class RestoredConfig:
    folder: Path
    notes: list[str] = field(default_factory=list)
    _before: dict[Path, bytes | None] = field(default_factory=dict)

    def place(self, source: Path, overwrite: bool) -> None:
        """Fills a gap or replaces an untouched default. An edited file needs `overwrite`.

        An edited settings.yaml always stays: it says which engine and database this installation uses.
        """
        target, wanted = self.folder / source.name, source.read_bytes()
        present = _content(target)
        if present == wanted:
            return
        is_edited = present not in (None, _content(default_config_dir() / source.name))
        if is_edited and (not overwrite or source.name == SETTINGS_FILE):
            self.notes.append(f"Kept your {target}. The backup's differs: {source}")
            return
        try:
            if is_edited and present is not None:
                aside = target.with_name(f"{target.name}.before-restore")
                self._write(aside, present)
                self.notes.append(f"Your earlier {target.name} is now {aside}")
            self._write(target, wanted)
        except OSError as error:
            self.notes.append(f"Cannot write {target} ({error.strerror}). Copy it yourself from {source}")

    def undo(self) -> None:
        for path, content in reversed(self._before.items()):
            with suppress(OSError):
                if content is not None:
                    path.write_bytes(content)
                elif path.is_dir():
                    path.rmdir()
                else:
                    path.unlink()

    def _write(self, path: Path, content: bytes) -> None:
        if not self.folder.exists():
            self.folder.mkdir(parents=True)
            self._before[self.folder] = None
        self._before[path] = _content(path)
        path.write_bytes(content)


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None
