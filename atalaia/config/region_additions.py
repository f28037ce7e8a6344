"""Reads regions from a spreadsheet."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from pathlib import Path, PurePath

from atalaia.config.delimited import Columns, UnclearColumnError, read_table
from atalaia.config.regions import UNGROUPED
from atalaia.config.text import ConfigError
from atalaia.config.town_table import TownTable
from atalaia.config.towns import Towns
from ir.enrich.gazetteer import name_key
from ir.enrich.words import word_set
from ir.errors import InputError
from ir.regions import Region

_HEADINGS = word_set("""
    regiao regioes region regional mesorregiao mesoregion microrregiao area areas aisp risp batalhao batalhoes
    bpm crpm cipm companhia opm sdp subdivisao delegacia comarca unidade comando""")
# "Comandante do batalhão" and "Área em km2" are about the region, and do not name it.
_NOT_NAMES = word_set("""
    comandante chefe delegado responsavel contato telefone fone email mail endereco prefeito efetivo km km2
    populacao obs observacao observacoes tem possui""")
_VAGUE_HEADINGS = word_set("regiao regioes region area areas nome name")


@dataclass(frozen=True, slots=True)
class Choices:
    column: str | None = None  # the heading of the regions' names
    name: str | None = None  # of the one region that the whole file is
    group: str | None = None
    towns: str | None = None  # the heading of the towns


def read_regions(path: Path, state: str, choices: Choices) -> list[Region]:
    return parse_region_table(read_table(path), str(path), state, choices)[1]


def parse_region_table(text: str, path: str, state: str, choices: Choices) -> tuple[Columns, list[Region]]:
    table = TownTable(text, path, Towns(state), _HEADINGS)
    taken: dict[str, int] = {}
    columns = Columns([table.heading(at) for at in range(table.width)], taken)
    if table:
        taken["towns"] = table.town_column = _towns_column(table, columns, choices.towns)
    if table and not choices.name:
        taken["regions"] = _names_column(table, columns, choices.column)
    column = taken.get("regions")
    heading = table.heading(column) if column is not None else ""
    is_telling = not _VAGUE_HEADINGS.issuperset(name_key(heading).split())
    group = choices.group or (heading if is_telling else UNGROUPED if choices.name else PurePath(path).stem)
    regions: dict[str, Region] = {}
    for row in table.rows(column):
        name = choices.name or row.label
        if not name_key(name):
            raise ConfigError(path, row.line, f"{row.towns[0].name} has no region beside it")
        if heading and re.fullmatch(r"\d+[ªº°]?", name):  # "5" under "AISP"
            name = f"{heading} {name}" if name.isdigit() else f"{name} {heading}"
        region = regions.get(name_key(name), Region(name, group, ()))
        towns = dict.fromkeys((*region.towns, *(town.name for town in row.towns)))
        regions[name_key(name)] = replace(region, towns=tuple(towns))
    if not regions:
        raise InputError(f"{path} lists no town; write one a line, like '5º BPM;Londrina'")
    return replace(columns, lines_elsewhere=table.lines_elsewhere), list(regions.values())


def _towns_column(table: TownTable, columns: Columns, heading: str | None) -> int:
    if heading:
        return columns.called(heading, table.name)
    if rivals := table.rival_town_columns():
        options = " or ".join(map(columns.label, sorted([table.town_column, *rivals])))
        message = f"{table.name}: which column has the regions' towns: {options}? Name it with --towns"
        raise UnclearColumnError(message, "towns", columns)
    return table.town_column


def _names_column(table: TownTable, columns: Columns, heading: str | None) -> int:
    if heading:
        return columns.called(heading, table.name)
    found = [at for at in table.label_columns() if _NOT_NAMES.isdisjoint(name_key(table.heading(at)).split())]
    if len(found) == 1:
        return found[0]
    headings = ", ".join(repr(written) for written in table.headings if written)
    choices = f"the headings are: {headings}" if headings else "by its number"
    mend = f"Name it with --column ({choices}), or use --name if the whole file is one region"
    raise UnclearColumnError(f"{table.name}: which column has the regions' names? {mend}", "regions", columns)
