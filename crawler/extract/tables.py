"""Reads a module's word lists and patterns from `data/<module>.toml`.

`[words]` and `[numbers]` hold lists, and `[parts]` pieces of patterns; a pattern takes any of them as
`%name%`. Every other table is one pattern, with a row for each alternative. A row has a `pattern`, in which
a line break and its indent are ignored, an `example` that it must find, and a `counter` that the whole table
must not. The table may set `frame` (what stands around `%rows%`), `ignore_case`, and `reads`: whether the
caller passes text through `wording.fold` ("folded") or `wording.key` ("key"), as the test then does.
"""

from __future__ import annotations

import re
import tomllib
from importlib.resources import files
from typing import Any


class Tables:
    def __init__(self, module: str) -> None:
        path = files("crawler.extract") / "data" / f"{module.rpartition('.')[2]}.toml"
        self.patterns: dict[str, Any] = tomllib.loads(path.read_text(encoding="utf-8"))
        self.lists: dict[str, str] = self.patterns.pop("words", {})
        self.numbers: dict[str, dict[str, float]] = self.patterns.pop("numbers", {})
        self._parts: dict[str, str] = self.patterns.pop("parts", {})

    def words(self, name: str) -> tuple[str, ...]:
        return tuple(self.lists[name].split())

    def rows(self, name: str) -> dict[str, dict[str, str]]:
        return {row: fields for row, fields in self.patterns[name].items() if isinstance(fields, dict)}

    def pattern(self, name: str, only: str | None = None) -> re.Pattern[str]:
        table = self.patterns[name]
        rows = "|".join(fields["pattern"] for row, fields in self.rows(name).items() if only in (None, row))
        source = self._expand(table.get("frame", "%rows%").replace("%rows%", rows))
        return re.compile(source, re.IGNORECASE if table.get("ignore_case") else 0)

    def part(self, name: str) -> str:
        if name in self._parts:
            return self._expand(self._parts[name])
        longest_first = sorted(self.numbers.get(name) or self.words(name), key=len, reverse=True)
        return f"(?:{'|'.join(longest_first)})"

    def _expand(self, source: str) -> str:
        return re.sub(r"%(\w+)%", lambda match: self.part(match[1]), re.sub(r"\n *", "", source))
