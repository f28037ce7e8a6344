"""`atalaia backup` and `atalaia restore`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from atalaia.archive.backup import check_destination, make_backup
from atalaia.archive.destination import reading
from atalaia.archive.manifest import Manifest, verified_manifest
from atalaia.archive.restore import restore_backup
from atalaia.console import console
from atalaia.context import Context
from dashboards.desk.encryption import KEY_FILE
from dashboards.desk.runtime import current
from dashboards.desk.transfer import count_unreadable_secrets


def backup(
    folder: Annotated[Path, typer.Argument(metavar="DIR", file_okay=False, help="A new or empty folder.")],
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace a backup that is there, unless by a far smaller one.")
    ] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace it even by a far smaller one.")] = False,
    without_key: Annotated[
        bool, typer.Option("--without-key", help="Leave out the key to the desk's secrets; keep it yourself.")
    ] = False,
) -> None:
    """Copy the articles, their versions, the desk's database and the config. Atalaia may keep running."""
    check_destination(folder, overwrite or force)
    context = Context.load()
    with context.engine() as engine:
        manifest = make_backup(context, engine, folder, overwrite or force, force, not without_key)
    _tell_of_unreadable_secrets()
    print(f"Backed up to {folder}: {_contents(manifest)}.")


def restore(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder that 'atalaia backup' wrote.")],
    overwrite: Annotated[
        bool, typer.Option("--overwrite", "--force", help="Replace the data that is already here.")
    ] = False,
    keep_config: Annotated[
        bool, typer.Option("--keep-config", help="Leave the config folder alone.")
    ] = False,
    check: Annotated[bool, typer.Option("--check", help="Only verify the backup.")] = False,
) -> None:
    """Fill an empty installation from a backup, after verifying it. Stop Atalaia first."""
    with reading(folder):
        manifest = verified_manifest(folder)
        made = f"{manifest.created.astimezone():%Y-%m-%d %H:%M %Z}"
        if check:
            print(f"The backup of {made} is whole: {_contents(manifest)}.")
            return
        restore_backup(folder, manifest, overwrite, keep_config)
    _tell_of_unreadable_secrets()
    print(f"Restored the backup of {made}: {_contents(manifest)}.")


def _tell_of_unreadable_secrets() -> None:
    if count := count_unreadable_secrets():
        console.print(
            f"Channels and second factors that cannot be decrypted: {count}. They are kept, and work "
            f"again once their key is added to {current().folder / KEY_FILE}."
        )


def _contents(manifest: Manifest) -> str:
    counts = {
        "articles": manifest.documents["articles"],
        "earlier versions": manifest.documents["versions"],
        "saved pages": manifest.documents["saved"],
        "incidents": manifest.documents.get("incidents", 0),
        "corrections": manifest.documents.get("corrections", 0),
        "desk records": manifest.desk_rows,
        "config files": len(manifest.config_files),
    }
    return ", ".join(f"{label} {count}" for label, count in counts.items())
