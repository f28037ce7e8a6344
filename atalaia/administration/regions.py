"""The regions as the desk edits them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

from atalaia.administration.portuguese import in_portuguese
from atalaia.config.region_additions import Choices, parse_region_table
from atalaia.config.region_editing import with_changes, with_regions
from atalaia.config.regions import UNGROUPED, parse_regions
from atalaia.config.towns import Towns
from dashboards.desk.administration.contract import Edit, Entry, Preview, Refusal, Values, stamp_of
from ir.enrich.gazetteer import name_key
from ir.regions import Region

_NAME = "regions.yaml"


@dataclass(frozen=True)
class RegionEntries:
    state: str

    def entries(self, text: str) -> list[Entry]:
        return [
            Entry(
                r.name,
                {"name": r.name, "group": r.group, "aliases": [*r.aliases], "towns": [*r.towns]},
                stamp_of(r),
            )
            for r in parse_regions(text, _NAME, self.state).regions
        ]

    def edited(self, text: str, old: Entry | None, number: int, values: Values | None) -> str:
        new = None if values is None else self._region({**(old.values if old else {}), **values})
        if old and new and name_key(old.key) not in map(name_key, (new.name, *new.aliases)):
            new = replace(new, aliases=(*new.aliases, old.key))  # saved searches and alerts still call it so
        if old is None:
            return with_changes(text, _NAME, self.state, {}, [new] if new else [])
        listed = parse_regions(text, _NAME, self.state).regions
        return with_changes(text, _NAME, self.state, {listed[number]: new})

    def with_table(self, text: str, name: str, table: str, choices: Mapping[str, str]) -> Preview:
        asked = Choices(*(choices.get(key) or None for key in ("regions", "name", "group", "towns")))
        columns, regions = parse_region_table(table, name, self.state, asked)
        listed = parse_regions(text, _NAME, self.state)
        found = {region: listed.named(region.name) for region in regions}
        changed = {new: old for new, old in found.items() if not old or set(old.towns) != set(new.towns)}
        after = with_regions(text, _NAME, self.state, list(changed)) if changed else text
        rows = [
            (new.name, (old or new).group, _effect(old), ", ".join(new.towns)) for new, old in changed.items()
        ]
        return Preview(
            Edit("regions", text, after),
            columns.headings,
            columns.taken,
            rows=rows,
            already_listed=len(found) - len(rows),
            problems=[f"Linha {line}: o município é de outro estado." for line in columns.lines_elsewhere],
        )

    def _region(self, values: Values) -> Region:
        towns = Towns(self.state)
        found = {name: towns.find(name) for line in values["towns"] for name in towns.split(line)}
        if unknown := [towns.complaint(name) for name, town in found.items() if not town]:
            raise Refusal(in_portuguese("\n".join(unknown)), "towns")
        names = tuple(dict.fromkeys(town.name for town in found.values() if town))
        return Region(values["name"], values["group"] or UNGROUPED, names, tuple(values["aliases"]))


def _effect(old: Region | None) -> str:
    return f"Troca os municípios de “{old.name}”, que hoje tem {len(old.towns)}" if old else "Nova"
