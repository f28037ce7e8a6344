"""A list of portals in CSV, as Excel saves it: any separator, and headings in Portuguese or English."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any

from atalaia.archive.sitelists.columns import choose_columns, is_address, is_answer, is_feed, role_of
from atalaia.archive.sitelists.site import Site
from atalaia.config.delimited import SEPARATORS, Columns, Row, readings
from atalaia.config.text import ConfigError
from ir.errors import InputError


def read_spreadsheet(text: str, name: str) -> Iterator[Site]:
    yield from read_sheet(text, name, {})[1]


def read_sheet(text: str, name: str, chosen: Mapping[str, str]) -> tuple[Columns, list[Site]]:
    rows = max(readings(text, name), key=_plausibility)
    start = next((i for i, (_, cells) in enumerate(rows) if any(map(is_address, cells))), None)
    if start is None:
        raise InputError(f"{name} has no web address in it; expected a CSV, OPML or sitelist.hjson file")
    # A title or a note may stand above the headings, and even name an address.
    heading_at = max(range(min(len(rows), 20)), key=lambda i: (_heading_score(rows[i][1]), i * (i < start)))
    has_headings = _heading_score(rows[heading_at][1]) > (0 if heading_at < start else 1)
    headings = rows[heading_at][1] if has_headings else []
    body = [
        (line, cells)
        for line, cells in rows[heading_at + 1 if has_headings else start :]
        if cells != headings and not (cells[0].startswith("#") and not cells[0][1:].isdigit())
    ]
    columns = choose_columns(headings, [cells for _, cells in body], chosen, name)
    return columns, [_site(name, line, cells, columns) for line, cells in body]


def _site(name: str, line: int, cells: list[str], columns: Columns) -> Site:
    keys: dict[str, Any] = {key: cells[i] for key, i in columns.taken.items() if i < len(cells)}
    if any("\n" in cell and "://" in cell for cell in (keys.get("name", ""), keys.get("city", ""))):
        raise ConfigError(name, line, "a quote is opened here and not closed")
    keys["tags"] = re.split(r"[,;|]", keys.get("tags", ""))
    feeds = "" if is_answer(keys.get("feeds", "")) else keys.get("feeds", "")
    keys["feeds"] = re.split(r"[\s|]+|[,;](?=\s|https?:)", feeds)
    if not all(map(is_feed, filter(None, keys["feeds"]))):
        return Site(f"{name}:{line}", problem=f"{feeds[:80]!r} is not the address of a feed")
    return Site(f"{name}:{line}", keys)


def _plausibility(rows: list[Row]) -> tuple[bool, int, int, int]:
    """The right separator sets the headings apart, and leaves addresses whole in cells of their own."""
    addresses = [[cell for cell in cells if is_address(cell)] for _, cells in rows[:200]]
    headings = max((_heading_score(cells) for _, cells in rows[:20]), default=0)
    clean = sum(not any(mark in cell for mark in SEPARATORS) for found in addresses for cell in found)
    return any(addresses), headings, sum(map(bool, addresses)), clean


def _heading_score(cells: list[str]) -> int:
    return 0 if any(map(is_address, cells)) else len(set(map(role_of, cells)) - {None})
