"""The patterns that the readers look for, kept as data in cues/NAME.yaml.

    words:                      # lists that a pattern of this table takes in by <name>
      weapon: [tiros?, facadas?]
    cues:
      killed_with:
        pattern: mort[oa]s? a <weapon>
        yes: [Homem é morto a tiros]
        no: [Homem é baleado]

A pattern, or a list of alternative ones, is matched against `plain` text, and only at whole words. The lists
of cues/words.yaml serve every table. A test runs each `yes` and `no`, and every cue needs one of each.
"""

from __future__ import annotations

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from re import _compiler, _parser  # type: ignore[attr-defined]
from typing import Any

import yaml

TABLES = Path(__file__).parent / "cues"
_LIST = re.compile(r"(?<!\?P)<([a-z_]+)>")


@dataclass(frozen=True)
class Cue:
    pattern: str
    examples: tuple[str, ...]
    counter_examples: tuple[str, ...]
    extras: Mapping[str, str]  # the entry's other keys, which its reader gives a meaning

    @cached_property
    def parsed(self) -> Any:
        """Parsing is most of a process's warm-up, so `scan` and `regex` share it."""
        return _parser.parse(rf"(?<![a-z0-9])(?:{self.pattern})(?![a-z0-9])")

    @cached_property
    def regex(self) -> re.Pattern[str]:
        compiled: re.Pattern[str] = _compiler.compile(self.parsed)
        return compiled


@cache
def load_cues(table: str) -> dict[str, Cue]:
    """By name, in the order of the file."""
    content = _read(table)
    lists = _read("words")["words"] | content.get("words", {})

    def spelled_out(pattern: str) -> str:
        return _LIST.sub(lambda name: f"(?:{'|'.join(map(spelled_out, lists[name[1]]))})", pattern)

    return {
        name: Cue(
            spelled_out(_one_pattern(entry["pattern"])),
            tuple(entry["yes"]),
            tuple(entry["no"]),
            {key: value for key, value in entry.items() if key not in ("pattern", "yes", "no")},
        )
        for name, entry in content.get("cues", {}).items()
    }


def _one_pattern(alternatives: str | list[str]) -> str:
    return alternatives if isinstance(alternatives, str) else "|".join(alternatives)


def tables_digest() -> str:
    tables = [path.read_text(encoding="utf-8") for path in sorted(TABLES.glob("*.yaml"))]
    return hashlib.sha256("".join(tables).encode()).hexdigest()[:12]


@cache
def _read(table: str) -> Any:
    # This loader leaves every value a string, so `no` stays a word.
    return yaml.load((TABLES / f"{table}.yaml").read_bytes(), yaml.CBaseLoader)
