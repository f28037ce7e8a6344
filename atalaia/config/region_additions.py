"""Adds a spreadsheet's regions to regions.yaml as text, so that its comments and layout stay."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import yaml
from yaml.nodes import Node

from atalaia.config.regions import UNGROUPED, parse_regions, region_entries
from atalaia.config.text import ConfigError, read_text
from atalaia.config.town_table import TownTable
from atalaia.config.towns import Towns
from atalaia.config.yaml_source import YamlSource
from ir.enrich.gazetteer import name_key
from ir.enrich.words import word_set
from ir.errors import InputError
from ir.regions import Region

_HEADINGS = word_set("""
    regiao regioes region regional mesorregiao mesoregion microrregiao area areas aisp risp batalhao batalhoes
    bpm crpm cipm companhia opm sdp subdivisao delegacia comarca unidade comando""")
_VAGUE_HEADINGS = word_set("regiao regioes region area areas nome name")
_LINE_CHARS = 100
_NEVER_WRAP = 1_000_000


@dataclass(frozen=True, slots=True)
class Choices:
    column: str | None = None  # the heading of the regions' names
    name: str | None = None  # of the one region that the whole file is
    group: str | None = None


def read_regions(path: Path, state: str, choices: Choices) -> list[Region]:
    table = TownTable(read_text(path), str(path), Towns(state), _HEADINGS)
    column = None if choices.name or not table else _names_column(table, choices.column)
    heading = table.heading(column) if column is not None else ""
    is_telling = not _VAGUE_HEADINGS.issuperset(name_key(heading).split())
    group = choices.group or (heading if is_telling else UNGROUPED if choices.name else path.stem)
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
    return list(regions.values())


def with_regions(text: str, name: str, state: str, regions: Sequence[Region]) -> str:
    """One that is already listed under its name is rewritten where it stands, and the others go last."""
    before, lines = parse_regions(text, name, state), text.rstrip().split("\n")
    stated, entries = region_entries(YamlSource(name), text)
    if stated not in (None, state.strip().upper()):
        raise InputError(f"{name} is for {stated}, and enrich.state is {state}; empty the file first")
    indent = max(0, entries[0].start_mark.column - 2) if entries else 2
    if not entries:
        lines = [*(line for line in lines if line and not re.match(r"regions *:", line)), "regions:"]
    listed = dict(zip(before.regions, entries, strict=True))
    wanted = list(before.regions)
    for region in regions:
        if before.named(region.name) is None:
            lines += ["", *_written(region, indent)]
            wanted.append(region)
    changed = {old: region for region in regions if (old := before.named(region.name))}
    for old in sorted(changed, key=before.regions.index, reverse=True):
        wanted[wanted.index(old)] = new = replace(old, towns=changed[old].towns)
        lines[listed[old].start_mark.line : _last_line(listed[old]) + 1] = _written(new, indent)
    edited = "\n".join([*lines, ""])
    try:
        is_right = [_content(r) for r in parse_regions(edited, name, state).regions] == list(
            map(_content, wanted)
        )
    except InputError:
        is_right = False
    if not is_right:
        raise InputError(
            f"{name} is unchanged: its layout cannot be added to; put the regions last, one a dash"
        )
    return edited


def _names_column(table: TownTable, heading: str | None) -> int:
    headings = ", ".join(repr(written) for written in table.headings if written)
    if heading:
        keys = [name_key(written) for written in table.headings]
        if name_key(heading) not in keys:
            raise InputError(
                f"{table.name} has no column {heading!r}; its headings are: {headings or 'none'}"
            )
        return keys.index(name_key(heading))
    columns = table.label_columns()
    if len(columns) == 1:
        return columns[0]
    choices = f"Name it with --column (the headings are: {headings})" if headings else "Give it headings"
    mend = f"{choices}, or use --name if the whole file is one region"
    raise InputError(f"{table.name}: which column has the regions' names? {mend}")


def _written(region: Region, indent: int) -> list[str]:
    keys = {"name": region.name, "group": region.group, "aliases": ", ".join(region.aliases)}
    named = yaml.safe_dump(
        [{key: value for key, value in keys.items() if value}],
        allow_unicode=True,
        sort_keys=False,
        width=_NEVER_WRAP,
    )
    # Lines break between towns, and not inside their names.
    towns = ", ".join(town.replace(" ", "~") for town in region.towns)
    listed = textwrap.fill(
        f"  towns: [{towns}]", _LINE_CHARS, subsequent_indent="    ", break_on_hyphens=False
    )
    return textwrap.indent(named + listed.replace("~", " "), " " * indent).splitlines()


def _last_line(node: Node) -> int:
    """A block's own end mark is where the next thing starts, past any comments."""
    while isinstance(node, yaml.CollectionNode) and not node.flow_style:
        node = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
    line: int = node.end_mark.line
    return line


def _content(region: Region) -> tuple[str, tuple[str, ...]]:
    return region.name, region.towns
