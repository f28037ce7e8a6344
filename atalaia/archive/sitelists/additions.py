"""Chooses which sites of a list become new portals, and how each is written."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from atalaia.archive.sitelists.site import Site
from atalaia.config.addresses import parse_address
from atalaia.config.portals import parse_portals
from atalaia.config.source_entries import default_name
from crawler.accounts import kind_of
from crawler.networks import why_left_out
from crawler.portal import Portal
from ir.errors import InputError
from ir.urls import host_of, url_key

Entry = dict[str, Any]
Objection = Callable[[str, str], str | None]  # to an address, as that kind of source


@dataclass
class Additions:
    entries: list[Entry] = field(default_factory=list)
    already_listed: int = 0
    problems: list[str] = field(default_factory=list)


def _left_out(url: str, kind: str) -> str | None:
    return why.english if (why := why_left_out(url, kind)) else None


def plan_additions(
    sites: Iterable[Site], listed: Sequence[Portal], objection: Objection = _left_out
) -> Additions:
    """A listed portal is left as it is, even when disabled. A site that comes twice gathers its feeds."""
    additions, known = Additions(), {url_key(portal.url) for portal in listed}
    new: dict[str, Entry] = {}
    for site in sites:
        try:
            entry = _entry(site, objection)
        except ValueError as error:
            additions.problems.append(f"{site.place}: {error}")
            continue
        key = url_key(entry["url"])
        if key in known:
            additions.already_listed += 1
            continue
        first = new.setdefault(key, entry)
        for name in ("tags", "feeds", "exclude"):
            if name in entry:
                first[name] = list(dict.fromkeys([*first.get(name, ()), *entry[name]]))
    additions.entries = named_apart(new.values(), listed)
    return additions


def named_apart(entries: Iterable[Entry], listed: Sequence[Portal]) -> list[Entry]:
    """Stored articles carry their portal's name, so a newcomer must not make a listed one change."""
    taken = {portal.name.casefold() for portal in listed} | {host_of(portal.url) for portal in listed}
    named = []
    for entry in entries:
        key, kind = url_key(entry["url"]), entry.get("kind") or kind_of(entry["url"])
        name = entry.get("name") or default_name(Portal(name="", url=entry["url"], kind=kind))
        if name.casefold() in taken:
            name = f"{name[:50]} ({key[-60:]})" if "name" in entry or key == name else key[-120:]
            entry = {"name": name} | {k: value for k, value in entry.items() if k != "name"}
        taken.add(name.casefold())
        named.append(entry)
    return named


def _entry(site: Site, objection: Objection) -> Entry:
    """The keys that have a value, checked as portals.yaml will be."""
    if site.problem:
        raise ValueError(site.problem)
    if not site.keys.get("url") or not isinstance(site.keys["url"], str):
        raise ValueError("it has no address")
    entry: Entry = {}
    for key in ("name", "url", "enabled", "city", "tags", "feeds", "exclude", "timezone", "delay"):
        value = site.keys.get(key) or ""
        if tidy := list(filter(None, map(_tidy, value))) if isinstance(value, list) else _tidy(value):
            entry[key] = tidy
    entry["url"] = parse_address(entry.get("url", ""))
    try:
        (portal,) = parse_portals(json.dumps([entry], ensure_ascii=False), "")
    except InputError as error:
        raise ValueError(str(error).partition(": ")[2]) from error
    written = [parse_address(feed) for feed in entry.get("feeds", ()) if "://" in feed]
    for url, kind in [(portal.url, portal.kind), *((feed, "feed") for feed in (*portal.feeds, *written))]:
        if why := objection(url, kind):
            raise ValueError(why)
    entry |= {"feeds": list(portal.feeds)} if portal.feeds else {}
    entry.pop("enabled", None)
    return entry if portal.enabled else entry | {"enabled": False}


def _tidy(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())
