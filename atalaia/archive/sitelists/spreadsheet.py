"""A list of portals in CSV, as Excel saves it: any separator, and headings in Portuguese or English."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from atalaia.archive.sitelists.site import Site
from atalaia.config.addresses import parse_address
from atalaia.config.delimited import SEPARATORS, Row, readings
from atalaia.config.text import ConfigError
from ir.analysis.words import fold
from ir.errors import InputError

# A heading is known by any of its words, tried in this order: "URL do feed" is the feed.
_HEADINGS = {
    "feeds": {"feed", "feeds", "rss", "xmlurl"},
    "city": {"city", "cidade", "municipio", "sede"},
    "tags": {"tags", "tag", "etiquetas", "categoria", "categorias", "category"},
    "enabled": {"enabled", "ativo", "habilitado"},
    "timezone": {"timezone", "fuso"},
    "delay": {"delay"},
    "url": {"url", "link", "endereco", "address", "dominio", "domain", "website", "homepage"},
    "name": {"name", "nome", "titulo", "title", "portal", "site", "veiculo", "fonte", "jornal"},
}


def read_spreadsheet(text: str, name: str) -> Iterator[Site]:
    rows = max(readings(text, name), key=_plausibility)
    start = next((i for i, (_, cells) in enumerate(rows) if any(map(_is_address, cells))), None)
    if start is None:
        raise InputError(f"{name} has no web address in it; expected a CSV, OPML or sitelist.hjson file")
    # A title or a note may stand above the headings, and even name an address.
    heading_at = max(range(min(len(rows), 20)), key=lambda i: _heading_score(rows[i][1]))
    has_headings = _heading_score(rows[heading_at][1]) > (0 if heading_at < start else 1)
    headings = rows[heading_at][1] if has_headings else []
    body = [row for row in rows[heading_at + 1 if has_headings else start :] if row[1] != headings]
    columns = _columns(headings, [cells for _, cells in body])
    for line, cells in body:
        if cells[0].startswith("#") and not cells[0][1:].isdigit():
            continue
        keys: dict[str, Any] = {key: cells[i] for key, i in columns.items() if i < len(cells)}
        if any("\n" in cell and "://" in cell for cell in (keys.get("name", ""), keys.get("city", ""))):
            raise ConfigError(name, line, "a quote is opened here and not closed")
        keys["tags"] = re.split(r"[,;|]", keys.get("tags", ""))
        keys["feeds"] = re.split(r"[\s|]+|[,;](?=\s|https?:)", keys.get("feeds", ""))
        yield Site(f"{name}:{line}", keys)


def _plausibility(rows: list[Row]) -> tuple[int, int, int]:
    """The right separator sets the headings apart, and leaves addresses whole in cells of their own."""
    addresses = [[cell for cell in cells if _is_address(cell)] for _, cells in rows[:200]]
    headings = max((_heading_score(cells) for _, cells in rows[:20]), default=0)
    clean = sum(not any(mark in cell for mark in SEPARATORS) for found in addresses for cell in found)
    return headings, sum(map(bool, addresses)), clean


def _heading_score(cells: list[str]) -> int:
    return 0 if any(map(_is_address, cells)) else len(set(map(_key_of, cells)) - {None})


def _key_of(heading: str) -> str | None:
    words = re.findall(r"[a-z]+", fold(heading))
    return next((key for key, known in _HEADINGS.items() if len(words) <= 4 and known & set(words)), None)


def _columns(headings: list[str], body: list[list[str]]) -> dict[str, int]:
    """ "Site" and "Portal" head names in one list and addresses in another, so the cells decide."""
    keys = dict(enumerate(map(_key_of, headings)))
    addresses = Counter({i: 0 for i in keys if keys[i] == "url"})
    for cells in body:
        for i, cell in enumerate(cells):
            if keys.get(i) != "feeds" and _is_address(cell):
                addresses[i] += 2 if "://" in cell else 1
    order = sorted(addresses, key=lambda i: (keys.get(i) != "url" or not addresses[i], -addresses[i], i))
    columns = {"url": order[0]} if order else {}
    for i, key in keys.items():
        if key and i not in columns.values():
            columns.setdefault(key, i)
    if not headings and all(len(cells) <= 2 for cells in body):
        columns["name"] = 1 - columns["url"]
    return columns


def _is_address(cell: str) -> bool:
    try:
        # A number or a time of day would pass for a host.
        return bool(re.search(r"://|[a-z]\.[a-z]|\d\.[a-z]{2}", cell, re.IGNORECASE) and parse_address(cell))
    except ValueError:
        return False
