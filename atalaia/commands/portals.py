"""`atalaia portals`."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Annotated

import typer

from atalaia.archive.sitelists.additions import plan_additions
from atalaia.archive.sitelists.columns import ROLES
from atalaia.archive.sitelists.editing import with_entries
from atalaia.archive.sitelists.reading import parse_sites
from atalaia.config.delimited import read_table
from atalaia.config.folder import find_config_dir
from atalaia.config.portals import parse_portals
from atalaia.config.saving import replace_text, text_in_force
from atalaia.console import console
from atalaia.terminal import printable
from ir.errors import InputError

app = typer.Typer(help="Manage the list of portals.", no_args_is_help=True)


@app.command()
def add(
    file: Annotated[Path, typer.Argument(help="A CSV, XLSX or OPML file, or news-please's sitelist.hjson.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show them and change nothing.")] = False,
    column: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KEY=HEADING",
            help=f"The column to take for one of {', '.join(ROLES)}; KEY= takes none. May be repeated.",
        ),
    ] = None,
) -> None:
    """Append the file's portals to portals.yaml, keeping its comments. Those already listed are skipped.

    A bad entry is reported while the others are added, and the exit status is then 1.
    """
    pairs = [pair.partition("=") for pair in column or ()]
    if not all(sign for _, sign, _ in pairs):
        raise InputError("--column takes KEY=HEADING, such as url=Site")
    columns, sites = parse_sites(read_table(file), str(file), {key: heading for key, _, heading in pairs})
    if columns:
        console.print(printable(str(columns)))
    path = find_config_dir(os.environ) / "portals.yaml"
    text = text_in_force(path)
    additions = plan_additions(sites, parse_portals(text, str(path)))
    if additions.entries:
        edited = with_entries(text, str(path), additions.entries)
        if not dry_run:
            replace_text(path, text, edited)
        for portal in parse_portals(edited, str(path))[-len(additions.entries) :]:
            print(portal.name, portal.url, portal.city or "", " ".join(portal.feeds), sep="\t")
    for problem in additions.problems:
        console.print(problem)
    console.print(
        f"{'Would add' if dry_run else 'Added'} {len(additions.entries)} to {path}; "
        f"already listed: {additions.already_listed}; not usable: {len(additions.problems)}."
    )
    if additions.problems:
        raise typer.Exit(1)
