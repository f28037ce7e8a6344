"""Adds, changes and removes entries of regions.yaml."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from atalaia.config.regions import UNGROUPED, parse_regions, region_entries
from atalaia.config.round_trip import edited, list_under, mapping_of, put
from atalaia.config.yaml_source import YamlSource
from ir.errors import InputError
from ir.regions import Region

_LINE_CHARS = 110


def with_regions(text: str, name: str, state: str, regions: Sequence[Region]) -> str:
    """One that is listed under its name gets the new towns where it stands, and the others go last."""
    listed = parse_regions(text, name, state)
    found = {region: listed.named(region.name) for region in regions}
    changed = {old: replace(old, towns=region.towns) for region, old in found.items() if old}
    return with_changes(text, name, state, changed, [region for region, old in found.items() if not old])


def with_changes(
    text: str, name: str, state: str, changed: Mapping[Region, Region | None], added: Sequence[Region] = ()
) -> str:
    """A listed region that maps to None is removed."""
    stated, _ = region_entries(YamlSource(name), text)
    if stated not in (None, state.strip().upper()):
        raise InputError(f"{name} is for {stated}, and enrich.state is {state}; empty the file first")
    before = parse_regions(text, name, state).regions
    wanted = [*filter(None, (changed.get(region, region) for region in before)), *added]

    def change(root: Any) -> None:
        listed = list_under(root, "regions")
        places = [at for at, item in enumerate(listed) if isinstance(item, dict)]
        for at, old in reversed(list(zip(places, before, strict=True))):
            if (new := changed.get(old, old)) is None:
                del listed[at]
                continue
            for key, value in _keys(new).items():
                if value != _keys(old)[key]:
                    put(listed[at], key, value)
        listed.extend(mapping_of(_keys(region)) for region in added)

    def is_right(result: str) -> bool:
        after = parse_regions(result, name, state).regions
        return [(r.name, r.towns) for r in after] == [(r.name, r.towns) for r in wanted]

    return edited(text, name, change, is_right, _LINE_CHARS, apart=" *- +name:")


def _keys(region: Region) -> dict[str, object]:
    group = "" if region.group == UNGROUPED else region.group
    return {"name": region.name, "group": group, "aliases": [*region.aliases], "towns": [*region.towns]}
