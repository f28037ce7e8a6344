"""The token or password of a listed source, which the list only names."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path

from atalaia.config.text import read_text
from ir.errors import InputError


@dataclass(frozen=True)
class EnvironmentSecret:
    """The prefix keeps whoever edits the list from having another variable sent to a server."""

    name: str

    def read(self) -> str:
        variable = f"ATALAIA_SECRET_{self.name.upper()}"
        value, path = os.environ.get(variable, ""), os.environ.get(f"{variable}_FILE")
        if path and not value:
            try:
                value = read_text(Path(path).expanduser())
            except InputError:  # without the path, which may be the secret, put in the wrong variable
                raise InputError(f"the file named in {variable}_FILE cannot be read") from None
        if not value.strip():
            raise InputError(f"neither {variable} nor {variable}_FILE gives a value")
        return value.strip()
