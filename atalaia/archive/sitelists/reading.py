"""Reads a list of portals in whichever format it is."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path

from atalaia.archive.sitelists.newsplease import read_sitelist
from atalaia.archive.sitelists.opml import read_opml
from atalaia.archive.sitelists.site import Site
from atalaia.archive.sitelists.spreadsheet import read_sheet
from atalaia.config.delimited import Columns, read_table
from ir.errors import InputError

MAX_SITES = 5_000


def read_sites(path: Path) -> list[Site]:
    return parse_sites(read_table(path), str(path), {})[1]


def parse_sites(text: str, name: str, chosen: Mapping[str, str]) -> tuple[Columns | None, list[Site]]:
    """Only a spreadsheet has columns; `chosen` names those that are not left to be recognised."""
    columns = None
    if text.lstrip().startswith("<"):
        sites = list(read_opml(text, name))
    elif name.lower().endswith((".hjson", ".json")) or re.search(r"""base_urls["']?\s*:""", text):
        sites = list(read_sitelist(text, name))
    else:
        columns, sites = read_sheet(text, name, chosen)
    if not sites:
        raise InputError(f"{name} lists no portal")
    if len(sites) > MAX_SITES:
        raise InputError(f"{name} lists {len(sites):,} portals, and the limit is {MAX_SITES:,}")
    return columns, sites
