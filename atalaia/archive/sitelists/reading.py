"""Reads a list of portals in whichever format it is."""

from __future__ import annotations

import re
from pathlib import Path

from atalaia.archive.sitelists.newsplease import read_sitelist
from atalaia.archive.sitelists.opml import read_opml
from atalaia.archive.sitelists.site import Site
from atalaia.archive.sitelists.spreadsheet import read_spreadsheet
from atalaia.config.delimited import refuse_workbook
from atalaia.config.text import read_text
from ir.errors import InputError

MAX_SITES = 5_000


def read_sites(path: Path) -> list[Site]:
    text = read_text(path)
    refuse_workbook(text, str(path))
    if text.lstrip().startswith("<"):
        read = read_opml
    elif path.suffix.lower() in (".hjson", ".json") or re.search(r"""base_urls["']?\s*:""", text):
        read = read_sitelist
    else:
        read = read_spreadsheet
    sites = list(read(text, str(path)))
    if not sites:
        raise InputError(f"{path} lists no portal")
    if len(sites) > MAX_SITES:
        raise InputError(f"{path} lists {len(sites):,} portals, and the limit is {MAX_SITES:,}")
    return sites
