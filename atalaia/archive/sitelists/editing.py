"""Adds, changes and removes entries of portals.yaml."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ruamel.yaml.comments import CommentedMap, CommentedSeq

from atalaia.archive.sitelists.additions import Entry
from atalaia.config.portals import parse_portals
from atalaia.config.round_trip import edited, key_in, list_under, mapping_of, put, scalar
from atalaia.config.saving import save as save
from atalaia.config.yaml_source import is_blank
from crawler.portal import Portal


def with_entries(text: str, name: str, entries: Sequence[Entry]) -> str:
    before = parse_portals(text, name)

    def add(root: Any) -> None:
        items = (scalar(entry["url"]) if entry.keys() == {"url"} else mapping_of(entry) for entry in entries)
        list_under(root, "portals").extend(items)

    def is_right(result: str) -> bool:
        after = parse_portals(result, name)
        return after[: len(before)] == before and len(after) == len(before) + len(entries)

    return edited(text, name, add, is_right)


def with_keys(text: str, name: str, number: int, keys: Mapping[str, Any]) -> str:
    """Sets these keys of the portal at that place among the file's. An empty value removes its key."""
    others = _others(parse_portals(text, name), number)

    def change(root: Any) -> None:
        listed = list_under(root, "portals")
        place = _places(listed)[number]
        if not isinstance(listed[place], CommentedMap):
            listed[place] = mapping_of({"url": listed[place]})
            if comment := listed.ca.items.pop(place, [None])[0]:
                listed[place].yaml_add_eol_comment(comment.value.strip(), "url")
        entry = listed[place]
        for key, value in keys.items():
            if key == "selectors" and isinstance(old := entry.get(key_in(entry, key)), CommentedMap):
                for field in dict.fromkeys([*old, *value]):
                    put(old, field, value.get(field))
                value = old
            put(entry, key, value)

    def is_right(result: str) -> bool:
        after = parse_portals(result, name)
        return len(after) == len(others) + 1 and _others(after, number) == others

    return edited(text, name, change, is_right)


def without_entry(text: str, name: str, number: int) -> str:
    others = _others(parse_portals(text, name), number)

    def remove(root: Any) -> None:
        listed = list_under(root, "portals")
        del listed[_places(listed)[number]]

    return edited(text, name, remove, lambda result: _others(parse_portals(result, name), -1) == others)


def _places(listed: CommentedSeq) -> list[int]:
    """Where each portal stands, since the reader passes over empty items."""
    values = (item.values() if isinstance(item, dict) else [item] for item in listed)
    return [at for at, own in enumerate(values) if any(v is not None and not is_blank(str(v)) for v in own)]


def _others(portals: Sequence[Portal], number: int) -> list[Portal]:
    """Without their names: one that is left to default depends on who else is on the host."""
    return [replace(portal, name="") for at, portal in enumerate(portals) if at != number]
