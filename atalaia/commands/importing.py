"""`atalaia import`."""

from __future__ import annotations

import os
import sys
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from atalaia.archive.bookmark import Bookmark
from atalaia.archive.importer import Importer
from atalaia.archive.preparing import collect_seldom, spare_cores
from atalaia.archive.progress import tracked
from atalaia.archive.records import PortalDirectory
from atalaia.archive.relabelling import record_list
from atalaia.archive.sources import File, Folder, Source, StandardInput
from atalaia.config.portals import load_portals
from atalaia.console import console
from atalaia.context import Context
from ir.errors import InputError
from ir.indices import articles_identity

_PASSWORD_VARIABLE = "NEWS_PLEASE_PASSWORD"
_THREAD_TURN_SECONDS = 0.001
_RESULTS = {
    "versioned": "new versions",
    "corrected": "merged into stored articles",
    "unchanged": "already stored",
    "forgotten": "left out as forgotten",
    "empty": "pages without an article",
    "bad": "not loaded",
}


def import_articles(
    path: Annotated[
        str,
        typer.Argument(
            help="A JSON Lines file (also .gz), - for standard input, a news-please data folder, "
            "or a news-please index like http://localhost:9200/news-please."
        ),
    ],
    restart: Annotated[
        bool, typer.Option("--restart", help="Start from the beginning, not where an earlier run stopped.")
    ] = False,
    ca_file: Annotated[
        Path | None,
        typer.Option(exists=True, dir_okay=False, help="The authority that signed the index's certificate."),
    ] = None,
) -> None:
    """Load articles, whatever their age or host, and enrich them as if crawled.

    Each needs url, title and maintext. Duplicates are merged, and no alert is raised. A bad record is
    reported while the others load, and the exit status is then 1. An interrupted import carries on
    where it stopped.
    """
    source = _source(path, ca_file)
    # The engine idles for as long as the thread that talks to it waits behind the one that links.
    sys.setswitchinterval(_THREAD_TURN_SECONDS)
    collect_seldom()
    context = Context.load()
    listing = context.config_dir / "portals.yaml"
    listed = load_portals(listing) if listing.exists() else []
    portals = PortalDirectory(listed)
    with context.engine() as engine:
        if listed:  # so that a portal that was only imported follows a later rename
            record_list(engine, [portal for portal in listed if portal.enabled])
        importer = Importer(context.writer(engine), portals, console.print, workers=spare_cores())
        bookmark = Bookmark(context.data_dir, source.fingerprint, articles_identity(engine))
        position = None if restart else bookmark.read()
        if position is not None:
            console.print("Carrying on from where the last run stopped.")
        entries = tracked(source.entries(position), "Importing", source.count(position))
        try:
            importer.load(entries, bookmark.save)
        except BaseException:
            if importer.counts:
                console.print(f"Stopped after {_summary(importer.counts)}. Run it again to carry on.")
            raise
        bookmark.clear()
    if not importer.counts and position is None:
        console.print("The input holds no records.")
    print(f"Imported {_summary(importer.counts)}.")
    if importer.counts["bad"]:
        raise typer.Exit(1)


def _source(path: str, ca_file: Path | None) -> Source:
    if path == "-":
        return StandardInput()
    if path.lower().startswith(("http://", "https://")):
        from atalaia.archive.live_index import LiveIndex

        return LiveIndex(path, ca_file, os.environ.get(_PASSWORD_VARIABLE))
    local = Path(path)
    if not path or not local.exists():
        raise InputError(f"there is no file or folder {path}")
    return Folder(local) if local.is_dir() else File(local)


def _summary(counts: Counter[str]) -> str:
    first = f"{counts['created']} new article{'' if counts['created'] == 1 else 's'}"
    return "; ".join([first, *(f"{label}: {counts[key]}" for key, label in _RESULTS.items() if counts[key])])
