import shlex
from pathlib import Path
from typing import Annotated

import typer

from atalaia.config.folder import FILES, write_default_config
from atalaia.console import console
from ir.errors import InputError


def init(folder: Annotated[Path, typer.Argument(metavar="DIR", help="The config folder to fill.")]) -> None:
    """Write the default config into DIR. A file that is already there is never overwritten."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file; name a folder")
    written = write_default_config(folder)
    for path in (folder / name for name in FILES):
        console.print(f"{'wrote' if path in written else 'kept '} {path}")
    quoted = shlex.quote(str(folder.absolute()))
    console.print(f"Next: edit portals.yaml, set ATALAIA_CONFIG={quoted} and run 'atalaia up'.")
