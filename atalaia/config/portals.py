"""Reads portals.yaml."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from difflib import get_close_matches
from pathlib import Path
from typing import Any
from urllib.parse import urljoin
from zoneinfo import ZoneInfo, available_timezones

from yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from atalaia.config.addresses import parse_address, parse_source_address
from atalaia.config.durations import parse_duration
from atalaia.config.secrets import EnvironmentSecret
from atalaia.config.source_entries import check_entry, default_name, parse_kind, parse_secret, parse_sender
from atalaia.config.text import ConfigError, read_text
from atalaia.config.yaml_source import YamlSource, is_lost_to_comment
from crawler.accounts import kind_of
from crawler.networks import LeftOut, why_left_out
from crawler.portal import SELECTOR_FIELDS, Portal
from ir.errors import InputError
from ir.urls import url_key

_KEYS = (
    *("url", "name", "enabled", "city", "tags", "feeds", "include", "exclude"),
    *("timezone", "delay", "selectors", "verify_tls", "public_only", "render"),
    *("kind", "secret", "user", "senders", "verified_by"),
)
_SELECTOR_SYNONYMS = {"body": "maintext", "text": "maintext", "date": "date_publish", "author": "authors"}
_LOST_DASH = "if a new portal starts here, put a dash ('- ') before it"
_MAX_NAME_CHARS = 120
# A feed named from the portal's address: /feed, feed/, ?feed=rss2 or rss.xml.
_RELATIVE = re.compile(
    r"[/?]|(?!localhost|https?/)[\w-]+(\.(xml|rss|atom|php|aspx?)(\.gz)?)?([/?]|$)", re.IGNORECASE
)


def load_portals(path: Path) -> list[Portal]:
    """Every listed portal, the disabled ones too."""
    return parse_saved_portals(read_text(path), str(path))


def parse_saved_portals(text: str, name: str) -> list[Portal]:
    """Refuses an empty file, as a failed save leaves it: a running Atalaia must not drop every portal."""
    if YamlSource(name).parse(text) is None:
        raise ConfigError(name, 1, "the file is empty; it should start with 'portals:'")
    return parse_portals(text, name)


def parse_portals(text: str, name: str) -> list[Portal]:
    source = YamlSource(name)
    entries = _entries(source, text)
    portals = _with_default_names([portal for _, portal in entries])
    _refuse_repeats(source, [node for node, _ in entries], portals)
    return [replace(p, feeds=tuple(feed for feed in p.feeds if not why_left_out(feed))) for p in portals]


def refuse_left_out(text: str, name: str) -> None:
    """For `check`. Such an entry is never fetched, and does not keep the rest of the list from loading."""
    if found := find_left_out(text, name):
        raise InputError("\n".join(f"{name}:{line}: {url}: {why.english}" for line, url, why in found))


def find_left_out(text: str, name: str) -> list[tuple[int, str, LeftOut]]:
    return [
        (node.start_mark.line + 1, url, why)
        for node, portal in _entries(YamlSource(name), text)
        for url, kind in [(portal.url, portal.kind), *((feed, "feed") for feed in portal.feeds)]
        if portal.enabled and (why := why_left_out(url, kind))
    ]


def _entries(source: YamlSource, text: str) -> list[tuple[Node, Portal]]:
    listed = source.parse(text)
    if isinstance(listed, MappingNode):
        listed = source.mapping(listed, ["portals"], "keep one list").get("portals")
    elif isinstance(listed, ScalarNode):
        raise source.error(listed, "expected 'portals:' and below it one line like '- https://...' a portal")
    if listed is None:
        return []
    if not isinstance(listed, SequenceNode):
        raise source.error(listed, "each portal starts with a dash and a space ('- '); one is missing here")
    return [(node, portal) for node in source.items(listed) if (portal := _portal(source, node))]


def _portal(source: YamlSource, node: Node) -> Portal | None:
    def read(value: Node, parse: Callable[[str], Any]) -> Any:
        written = source.text(value)
        try:
            return parse(written)
        except (ValueError, InputError) as error:
            raise source.error(value, str(error)) from error

    keys = {"url": node} if isinstance(node, ScalarNode) else source.mapping(node, _KEYS, _LOST_DASH)
    if not keys:
        return None
    if "url" not in keys:
        raise source.error(node, "this portal has no 'url'; add one, or remove a stray dash next to it")
    url = read(keys.pop("url"), parse_source_address)
    single: dict[str, Callable[[str], object]] = {
        **dict.fromkeys(("name", "city", "user", "verified_by"), _name),
        "timezone": _timezone,
        "delay": _delay,
        "kind": parse_kind,
        "secret": parse_secret,
    }
    several: dict[str, Callable[[str], str]] = {
        "feeds": lambda text: parse_address(urljoin(url, text) if _RELATIVE.match(text) else text),
        "include": _pattern,
        "exclude": _pattern,
        "senders": parse_sender,
    }
    values: dict[str, Any] = {"name": "", "url": url, "kind": kind_of(url)}
    for key, value in keys.items():
        if key in single:
            values[key] = read(value, single[key])
        elif key in several:
            values[key] = tuple(read(item, several[key]) for item in source.items(value))
        elif key == "tags":
            tags = (tag.strip() for item in source.items(value) for tag in read(item, _tags).split(","))
            values[key] = tuple(filter(None, tags))
        elif key == "selectors":
            fields = source.mapping(value, [*SELECTOR_FIELDS, *_SELECTOR_SYNONYMS])
            if lost := next((css for _, css in value.value if is_lost_to_comment(css)), None):
                raise source.error(lost, "'#' starts a comment; put this selector between single quotes")
            values[key] = {_SELECTOR_SYNONYMS.get(f, f): read(css, _selector) for f, css in fields.items()}
        else:
            values[key] = source.flag(value)
    if values["kind"] in ("telegram", "mail"):
        values.setdefault("secret", EnvironmentSecret(values["kind"]))
    portal = Portal(**values)
    try:
        if portal.enabled:
            check_entry(portal, keys)
    except ValueError as error:
        raise source.error(node, str(error)) from error
    return portal


def _with_default_names(portals: list[Portal]) -> list[Portal]:
    """The host names a portal, unless two would then share a name."""
    uses = Counter(portal.name or default_name(portal) for portal in portals)

    def default(portal: Portal) -> str:
        return name if uses[name := default_name(portal)] == 1 else url_key(portal.url)

    return [portal if portal.name else replace(portal, name=default(portal)) for portal in portals]


def _refuse_repeats(source: YamlSource, nodes: list[Node], portals: list[Portal]) -> None:
    first_line: dict[tuple[str, str], int] = {}
    for node, portal in zip(nodes, portals, strict=True):
        marks = {("address", url_key(portal.url)): portal.url, ("name", portal.name.casefold()): portal.name}
        for mark, shown in marks.items() if portal.enabled else ():
            if mark in first_line:
                mend = "remove one" if mark[0] == "address" else "give each portal its own name"
                raise source.error(node, f"the {mark[0]} {shown} is also on line {first_line[mark]}; {mend}")
            first_line[mark] = node.start_mark.line + 1


def _name(text: str) -> str:
    if len(text) > _MAX_NAME_CHARS:
        raise ValueError(f"this name is longer than {_MAX_NAME_CHARS} characters")
    return " ".join(text.split())


def _tags(text: str) -> str:
    if re.match(r"https?://|www\.", text, re.IGNORECASE):
        raise ValueError("this address is read as a tag; line its dash up with those of the other portals")
    return text


def _delay(text: str) -> timedelta:
    return parse_duration(text, bare_unit="s")


def _timezone(text: str) -> ZoneInfo:
    zones = {zone.lower(): zone for zone in available_timezones()}
    if text.lower() not in zones:
        close = get_close_matches(text.lower(), zones, n=1, cutoff=0.8)
        mend = f"did you mean {zones[close[0]]}?" if close else "write it like America/Sao_Paulo"
        raise ValueError(f"unknown time zone {text!r}; {mend}")
    return ZoneInfo(zones[text.lower()])


def _pattern(text: str) -> str:
    if re.search(r"[,;] ", text):  # no address holds a space, so it would never match
        raise ValueError(f"{text!r} is read as one pattern; write several like [/esporte/, /video/]")
    try:
        re.compile(text)
    except (re.error, OverflowError, RecursionError) as error:
        mend = "write '.*' for any text, and '\\' before a literal ? ( [ or +"
        raise ValueError(f"{text!r} is not a regular expression ({error}); {mend}") from error
    return text


def _selector(text: str) -> str:
    from crawler.extract.selectors import compile_selector

    compile_selector(text)
    return text
