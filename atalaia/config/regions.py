"""Reads regions.yaml. Every complaint names the line."""

from __future__ import annotations

from yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from atalaia.config.towns import Towns
from atalaia.config.yaml_source import YamlSource
from ir.enrich.gazetteer import name_key
from ir.enrich.municipalities import STATES
from ir.regions import Region, Regions

UNGROUPED = "Outras regiões"
_KEYS = ("name", "group", "aliases", "towns")


def parse_regions(text: str, name: str, state: str) -> Regions:
    """Empty when the file says that it is for another state, as the shipped one is outside Paraná."""
    source, towns = YamlSource(name), Towns(state)
    stated, entries = region_entries(source, text)
    if stated not in (None, towns.state):
        return Regions()
    regions, groups = [], dict[str, str]()
    lines: dict[str, int] = {}
    for entry in entries:
        region = _region(source, entry, towns, groups)
        for key, called in {name_key(called): called for called in (region.name, *region.aliases)}.items():
            if key in lines:
                raise source.error(entry, f"{called!r} already names the region at line {lines[key]}")
            lines[key] = entry.start_mark.line + 1
        regions.append(region)
    return Regions(tuple(regions))


def region_entries(source: YamlSource, text: str) -> tuple[str | None, list[Node]]:
    """The state that the file is for, if it says, and each region's node."""
    root = source.parse(text)
    if root is None or isinstance(root, SequenceNode):
        return None, source.items(root) if root else []
    keys = source.mapping(root, ("regions", "state"), on_repeat="put all the regions under the first")
    state = source.text(keys["state"]).upper() if "state" in keys else None
    if state and state not in STATES:
        raise source.error(keys["state"], f"{state!r} is not a state; write its two letters, such as PR")
    return state, source.items(keys["regions"]) if "regions" in keys else []


def _region(source: YamlSource, entry: Node, towns: Towns, groups: dict[str, str]) -> Region:
    """`groups` keeps each group's first spelling, so that "batalhoes" joins "Batalhões"."""
    if not isinstance(entry, MappingNode):
        raise source.error(entry, "a region starts with '- name: ...', and has 'towns: [...]' under it")
    keys = source.mapping(entry, _KEYS, on_repeat="start each region with a dash")
    name = source.text(keys["name"]) if "name" in keys else ""
    if not name_key(name):
        raise source.error(entry, "this region has no name")
    found = []
    for node in source.items(keys["towns"]) if "towns" in keys else []:
        for written in towns.split(_town_text(source, node)):
            if not (town := towns.find(written)):
                raise source.error(node, towns.complaint(written))
            found.append(town.name)
    if not found:
        raise source.error(entry, f"{name!r} has no towns; list them like 'towns: [Castro, Tibagi]'")
    group = source.text(keys["group"]) if "group" in keys else UNGROUPED
    listed = map(source.text, source.items(keys["aliases"])) if "aliases" in keys else ()
    aliases = tuple(alias.strip() for text in listed for alias in text.split(",") if name_key(alias))
    return Region(name, groups.setdefault(name_key(group), group), tuple(dict.fromkeys(found)), aliases)


def _town_text(source: YamlSource, node: Node) -> str:
    """A long list may be wrapped anywhere, even inside a name."""
    return str(node.value) if isinstance(node, ScalarNode) else source.text(node)
