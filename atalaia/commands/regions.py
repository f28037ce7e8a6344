"""`atalaia regions`."""

from __future__ import annotations

import json
import os
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from atalaia.config.delimited import read_table
from atalaia.config.folder import find_config_dir
from atalaia.config.region_additions import Choices, parse_region_table
from atalaia.config.region_editing import with_regions
from atalaia.config.regions import parse_regions
from atalaia.config.saving import replace_text, text_in_force
from atalaia.config.settings import load_settings
from atalaia.console import console
from atalaia.terminal import printable
from ir.errors import InputError
from ir.regions import Region

app = typer.Typer(help="Manage the regions by which incidents are counted.", no_args_is_help=True)


@app.command("list")
def list_regions(
    as_json: Annotated[bool, typer.Option("--json", help="Print one region a line, with its towns.")] = False,
) -> None:
    """Print each region's group, name, number of towns and aliases."""
    path, text, state = _config()
    for region in parse_regions(text, str(path), state).regions:
        print(json.dumps(asdict(region), ensure_ascii=False) if as_json else _summary(region))


@app.command()
def add(
    file: Annotated[
        Path, typer.Argument(help="A CSV or XLSX with a column of regions and one of towns or IBGE codes.")
    ],
    column: Annotated[str | None, typer.Option(help="The heading of the regions' names.")] = None,
    towns: Annotated[str | None, typer.Option(help="The heading of their towns.")] = None,
    name: Annotated[str | None, typer.Option(help="Take the whole file as one region of this name.")] = None,
    group: Annotated[str | None, typer.Option(help="Default: that heading, or the file's name.")] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Give listed regions the file's towns.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show them and change nothing.")] = False,
) -> None:
    """Add the file's regions to regions.yaml, keeping its comments.

    Nothing is added while any town is unknown, since a region that lacked it would be counted short.
    """
    path, text, state = _config()
    listed = parse_regions(text, str(path), state)
    choices = Choices(column, name, group, towns)
    columns, regions = parse_region_table(read_table(file), str(file), state, choices)
    console.print(printable(str(columns)))
    read = {region: listed.named(region.name) for region in regions}
    changed = {region: old for region, old in read.items() if not old or set(old.towns) != set(region.towns)}
    if not replace and (taken := [f"{old.name!r} ({old.group})" for old in changed.values() if old]):
        mend = "rename them in the file, or give them its towns with --replace"
        raise InputError(f"{path} already has {', '.join(taken)} with other towns; {mend}")
    if changed:
        edited = with_regions(text, str(path), state, list(changed))
        if not dry_run:
            replace_text(path, text, edited)
        for region in filter(
            None, map(parse_regions(edited, str(path), state).named, (r.name for r in changed))
        ):
            print(_summary(region))
    replaced = sum(map(bool, changed.values()))
    console.print(
        f"{'Would add' if dry_run else 'Added'} {len(changed) - replaced} to {path}; "
        f"replaced: {replaced}; already listed: {len(read) - len(changed)}."
    )


def _config() -> tuple[Path, str, str]:
    """The folder's regions.yaml, its text or else the shipped one's, and the state."""
    folder = find_config_dir(os.environ)
    path = folder / "regions.yaml"
    return path, text_in_force(path), load_settings(folder, os.environ).enrich.state


def _summary(region: Region) -> str:
    return "\t".join((region.group, region.name, str(len(region.towns)), ", ".join(region.aliases))).rstrip()
