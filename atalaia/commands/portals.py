"""`atalaia portals`."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Annotated

import typer

from atalaia.archive.sitelists.additions import plan_additions
from atalaia.archive.sitelists.editing import save, with_entries
from atalaia.archive.sitelists.reading import read_sites
from atalaia.config.folder import find_config_dir
from atalaia.config.portals import parse_portals
from atalaia.config.text import read_text
from atalaia.console import console

app = typer.Typer(help="Manage the list of portals.", no_args_is_help=True)


@app.command()
def add(
    file: Annotated[Path, typer.Argument(help="A CSV, an OPML file or news-please's sitelist.hjson.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show them and change nothing.")] = False,
) -> None:
    """Append the file's portals to portals.yaml, keeping its comments. Those already listed are skipped.

    A bad entry is reported while the others are added, and the exit status is then 1.
    """
    sites = read_sites(file)
    path = find_config_dir(os.environ) / "portals.yaml"
    text = read_text(path) if path.exists() else ""
    additions = plan_additions(sites, parse_portals(text, str(path)))
    if additions.entries:
        edited = with_entries(text, str(path), additions.entries)
        if not dry_run:
            save(path, edited)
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
