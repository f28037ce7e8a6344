"""Adds entries to portals.yaml as text, so that its comments and layout stay."""

from __future__ import annotations

import codecs
import textwrap
from collections.abc import Sequence
from pathlib import Path

import yaml
from yaml.nodes import MappingNode, Node, SequenceNode

from atalaia.archive.sitelists.additions import Entry
from atalaia.config.portals import parse_portals
from atalaia.config.text import MAX_BYTES
from atalaia.config.yaml_source import YamlSource
from atalaia.files import write_atomically
from ir.errors import InputError

_NEVER_WRAP = 1_000_000


def with_entries(text: str, name: str, entries: Sequence[Entry]) -> str:
    before = parse_portals(text, name)
    items = [entry["url"] if entry.keys() == {"url"} else entry for entry in entries]
    edited = _appended(text if not text or text.endswith("\n") else f"{text}\n", name, items)
    if len(edited.encode()) > MAX_BYTES:
        raise InputError(f"{name} would grow past its limit of {MAX_BYTES // 1024} KB")
    try:
        after = parse_portals(edited, name)
    except InputError as error:
        raise InputError(f"{name} is unchanged, as the additions would break it: {error}") from error
    if after[: len(before)] != before or len(after) != len(before) + len(items):
        raise InputError(f"{name} is unchanged: its layout cannot be added to; list one portal a dash")
    return edited


def save(path: Path, text: str) -> None:
    """In UTF-8, keeping Windows line ends, and the mark by which Notepad knows the encoding."""
    path = path.resolve()
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    old, mode = path.read_bytes(), path.stat().st_mode
    mark = codecs.BOM_UTF8 if old.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE)) else b""
    write_atomically(path, mark + text.replace("\n", "\r\n" if b"\r" in old else "\n").encode())
    path.chmod(mode)


def _appended(text: str, name: str, items: list[object]) -> str:
    root = YamlSource(name).parse(text)
    listed = root.value[0][1] if isinstance(root, MappingNode) and root.value else root
    if listed is None:
        return _at_end(text, "portals:\n" + _block(items, 2))
    if isinstance(listed, SequenceNode) and not listed.flow_style:
        return _at_end(text, _block(items, listed.start_mark.column))
    if isinstance(listed, SequenceNode) and listed.value:
        inline = yaml.safe_dump(
            items, default_flow_style=True, allow_unicode=True, sort_keys=False, width=_NEVER_WRAP
        )
        end = _span(text, listed.value[-1])[1]
        return f"{text[:end]}, {inline.strip()[1:-1]}{text[end:]}"
    start, end = _span(text, listed)  # "[]", "null" or nothing
    head = text[:start].rstrip(" ") if end > start else text[:start]
    return _at_end(head + text[end:], _block(items, 2))


def _block(items: list[object], indent: int) -> str:
    lines = yaml.safe_dump(items, allow_unicode=True, sort_keys=False, width=_NEVER_WRAP)
    return textwrap.indent(lines, " " * indent)


def _at_end(text: str, block: str) -> str:
    body, marker, rest = text.rpartition("\n...")  # YAML's optional end of document
    return f"{body}\n{block}...{rest}" if marker else text + block


def _span(text: str, node: Node) -> tuple[int, int]:
    """By line and column: the parser was given the text without its comment lines."""
    lines = text.split("\n")
    start, end = (
        sum(len(line) + 1 for line in lines[: m.line]) + m.column for m in (node.start_mark, node.end_mark)
    )
    return start, end
