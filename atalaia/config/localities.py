"""Reads localities.csv, the admin's table of districts and neighbourhoods."""

from __future__ import annotations

from atalaia.config.text import ConfigError
from atalaia.config.town_table import TownTable
from atalaia.config.towns import Towns
from ir.enrich.gazetteer import name_key
from ir.enrich.localities import KINDS, Locality, locality_key, spelled
from ir.enrich.words import word_set
from ir.errors import InputError

_HEADINGS = word_set("""
    bairro bairros distrito distritos dist subdistrito localidade localidades comunidade local neighbourhood
    neighborhood district locality""")
_EVERY_TOWN_HAS = word_set("centro sede industrial rural") | {"zona rural", "area rural", "area industrial"}


def parse_localities(text: str, name: str, state: str) -> tuple[Locality, ...]:
    """Without "Centro" and the district that is its town's seat, which tell nothing."""
    table = TownTable(text, name, Towns(state), _HEADINGS)
    if not table:
        return ()
    columns = table.label_columns()
    if not columns or (len(columns) > 1 and not all(table.is_headed_as_label(column) for column in columns)):
        raise InputError(f"{name}: which column has the localities? Start it with the line 'bairro;cidade'")
    found = []
    for row in (row for column in columns for row in table.rows(column)):
        if ";" in row.label:
            raise ConfigError(name, row.line, "write one locality a line; is a quote left open?")
        key = locality_key(row.label)
        if row.label and not key:
            raise ConfigError(name, row.line, f"{row.label!r} is no name that a report could be matched with")
        if key and key not in _EVERY_TOWN_HAS and key not in KINDS:
            towns = (town for town in row.towns if name_key(town.name) != name_key(row.label))
            found += [Locality(spelled(row.label), town.name) for town in towns]
    return tuple(dict.fromkeys(found))
