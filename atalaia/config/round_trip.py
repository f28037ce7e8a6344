"""Edits a hand-written YAML file through ruamel.yaml, so that its comments, order and quotes stay.

Left alone, the library would wrap every long list anew, and drop the comment that follows a removed entry.
So only the lines that an edit changes are taken from it.
"""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError
from ruamel.yaml.scalarstring import SingleQuotedScalarString

from atalaia.config.line_changes import Hunk, hunks
from atalaia.config.text import MAX_BYTES
from ir.errors import InputError

NEVER_WRAP = 1_000_000
_NOTE = re.compile(r"\s*(#.*)?|---|\.\.\.")  # a line that holds no data


def edited(
    text: str,
    name: str,
    change: Callable[[CommentedMap | CommentedSeq], object],
    is_right: Callable[[str], bool],
    width: int = NEVER_WRAP,
    apart: str | None = None,
) -> str:
    """`change` alters the loaded file in place. `is_right` reads the result as Atalaia will, and may raise.

    A new line that matches `apart` gets an empty one above it.
    """
    lines = text.splitlines()
    data = [line for line in lines if not _NOTE.fullmatch(line)]
    notes = [line for line in lines if _NOTE.fullmatch(line)]
    yaml = _yaml_like(data, width)

    def dumped(source: Sequence[str], change: Callable[[Any], object] = id) -> list[str]:
        root, out = yaml.load("\n".join([*source, ""])), io.StringIO()
        change(root := CommentedMap() if root is None else root)
        yaml.dump(root, out)
        return [line.rstrip() for line in out.getvalue().splitlines()]

    try:
        base = dumped(data) if data else []
        result = _joined(_carried(lines, base, hunks(base, dumped(data, change)), apart), name)
        with suppress(InputError):
            if is_right(result):
                return result
        # Uneven indentation, which the changed lines do not fit.
        whole = dumped(lines, change)
        if is_right(result := _joined([*whole, *_comments_lost(notes, whole)], name)):
            return result
    except YAMLError as error:
        raise InputError(f"{name} is unchanged: its layout cannot be edited; edit it by hand") from error
    raise InputError(f"{name} is unchanged: the edit would not be read back as it was meant")


def key_in(mapping: Mapping[Any, Any], key: str) -> Any:
    """The key as the file spells it."""
    return next((k for k in mapping if re.sub("[ -]", "_", str(k).strip().lower()) == key), key)


def list_under(root: CommentedMap | CommentedSeq, key: str) -> CommentedSeq:
    """A file's one list, which may also stand without its key."""
    if isinstance(root, CommentedSeq):
        return root
    key = key_in(root, key)
    if not isinstance(root.get(key), list) or not root[key]:
        root[key] = CommentedSeq([root[key]] if isinstance(root.get(key), dict) else [])
    listed: CommentedSeq = root[key]
    return listed


def put(mapping: CommentedMap, key: str, value: object, inline: bool = True) -> None:
    """An empty value removes the key. A list keeps its style, and the items that stay keep their comments."""
    key = key_in(mapping, key)
    old = mapping.get(key)
    if value in (None, "", [], {}):
        mapping.pop(key, None)
    elif isinstance(value, list) and isinstance(old, CommentedSeq):
        for hunk in reversed(hunks([str(item) for item in old], value)):
            for _ in range(hunk.start, hunk.end):
                del old[hunk.start]
            for item in reversed(hunk.lines):
                old.insert(hunk.start, scalar(item))
    elif isinstance(value, list):
        mapping[key] = CommentedSeq(map(scalar, value))
        if inline:
            mapping[key].fa.set_flow_style()
    elif isinstance(value, dict) and not isinstance(value, CommentedMap):
        mapping[key] = mapping_of(value)
    else:
        mapping[key] = scalar(value)


def scalar(value: object) -> object:
    """Between brackets, the parser that reads these files takes a bare '?' for a mark of its own."""
    return SingleQuotedScalarString(value) if isinstance(value, str) and "?" in value else value


def mapping_of(values: Mapping[str, object], inline: bool = True) -> CommentedMap:
    mapping = CommentedMap()
    for key, value in values.items():
        put(mapping, key, value, inline)
    return mapping


def _yaml_like(lines: Sequence[str], width: int) -> YAML:
    """Set to indent as the file does where it first opens a list, and a mapping."""
    steps = [
        (_indent(line) - _indent(above), "".join(re.findall(r"^ *(- +)", f"{line} ")))
        for above, line in pairwise([":", *lines])
        if re.search(r":\s*(#.*)?$", above)
    ]
    offset, dash = next(((step, dash) for step, dash in steps if dash), (2, "- "))
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, width
    nested = next((step for step, dash in steps if step > 0 and not dash), 2)
    yaml.indent(mapping=nested, sequence=offset + len(dash), offset=offset)
    return yaml


def _carried(lines: list[str], base: list[str], changes: list[Hunk], apart: str | None) -> list[str]:
    """`lines` with the changes that were made to `base`, which is how the library writes their data."""
    notes, written = _beside(lines, base, changes)
    result: list[str] = [] if base else notes.pop(0)
    at = 0
    for change in [*changes, Hunk(len(base), len(base), ())]:
        for number in range(at, change.start):
            result += notes[number] + written[number]
        kept = [note for number in range(change.start, change.end) for note in notes[number]]
        result += kept if change.lines or any(kept) else []
        for line in change.lines:
            is_apart = apart and change.start == change.end and re.match(apart, line)
            result += ["", line] if is_apart and result and not result[-1].endswith(":") else [line]
        at = change.end
    return result + (notes[-1] if notes else [])


def _beside(
    lines: list[str], base: list[str], changes: list[Hunk]
) -> tuple[list[list[str]], list[list[str]]]:
    """For each line of `base`: the comments above it, and the lines that stand for it in the file."""
    places = [number for number, line in enumerate(lines) if not _NOTE.fullmatch(line)]
    # Spaces are left out of the comparison, so that a line is recognised however it is indented.
    bare = ["".join(lines[number].split()) for number in places]
    rewritten = {hunk.start: hunk for hunk in hunks(["".join(line.split()) for line in base], bare)}
    notes: list[list[str]] = [[] for _ in range(len(base) + 1)]
    written: list[list[str]] = [[] for _ in base]
    at = used = read = 0
    while at < len(base):
        hunk = rewritten.pop(at, Hunk(at, at + 1, [""]))
        own, used = places[used : used + len(hunk.lines)], used + len(hunk.lines)
        block = lines[own[0] : own[-1] + 1] if own else []
        if own:
            notes[at] += lines[read : own[0]]
            read = own[-1] + 1
        if hunk.end == at:  # such as a closing bracket on a line of its own
            written[max(at - 1, 0)] += block
        elif any(hunk.overlaps(change) for change in changes):
            notes[at] += _comments_lost(block, base[at : hunk.end])
            written[at : hunk.end] = [[line] for line in base[at : hunk.end]]
        else:
            written[at] += block
        at = hunk.end
    notes[-1] += lines[read:]
    return notes, written


def _comments_lost(block: Sequence[str], rewritten: Sequence[str]) -> list[str]:
    """The library drops those inside brackets, and those after a value that it removes."""
    found = (re.search(r"(?:^|\s)\s*#.*", line) for line in block)
    return [each[0] for each in found if each and not any(each[0].strip() in line for line in rewritten)]


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _joined(lines: Sequence[str], name: str) -> str:
    text = "".join(f"{line}\n" for line in lines)
    if len(text.encode()) > MAX_BYTES:
        raise InputError(f"{name} would grow past its limit of {MAX_BYTES // 1024} KB")
    return text
