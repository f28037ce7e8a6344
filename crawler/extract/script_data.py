"""The data that script frameworks leave in a page, read without running anything."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from crawler.extract.parsing import Element

_DECODER = json.JSONDecoder(strict=False)
_ASSIGNMENT = re.compile(r'=\s*(?:JSON\.parse\(\s*(?=")|(?=\{\s*"|\[\s*\{\s*"))')
_FLIGHT_CHUNK = re.compile(r'__next_f\.push\(\[1,\s*(?=")')
_FLIGHT_ROW = re.compile(rb"([0-9a-f]{1,6}):(?:T([0-9a-f]{1,7}),)?")
_JS_TOKEN = re.compile(
    r'([{}])|(?<=[{,.])([A-Za-z_]\w{0,40})[:=]("(?:[^"\\]++|\\.)*+"|(?=\{))|"(?:[^"\\]++|\\.)*+"?'
)
_MAX_ASSIGNMENTS, _MAX_CHUNKS = 10, 1000  # in one script
_MIN_SCRIPT_CHARS = 20
_OPENING_CHARS = 200  # a framework names its variable at once


def script_values(scripts: list[Element], names: tuple[str, ...] = ()) -> Iterator[object]:
    """With `names`, data that has none of them is left unparsed: most of it is for adverts and counters."""
    flight = []
    for script in scripts:
        text = script.text or ""
        if len(text) < _MIN_SCRIPT_CHARS:
            continue
        is_flight = "__next_f" in text[:_OPENING_CHARS]
        if names and not is_flight and not any(map(text.lower().__contains__, names)):
            continue
        if "json" in (script.get("type") or ""):
            value = json_at(text.lstrip(), 0)
            is_nuxt = script.get("id") == "__NUXT_DATA__" or script.get("data-nuxt-data") is not None
            yield _unflatten(value) if is_nuxt and isinstance(value, list) else value
        elif is_flight:
            flight += [json_at(text, m.end()) for m in islice(_FLIGHT_CHUNK.finditer(text), _MAX_CHUNKS)]
        elif "__NUXT__" in text[:_OPENING_CHARS] and not re.search(r'=\s*\{\s*"', text[:60]):
            yield from _object_literals(text)
        else:
            for match in islice(_ASSIGNMENT.finditer(text), _MAX_ASSIGNMENTS):
                value = json_at(text, match.end())
                yield json_at(value, 0) if isinstance(value, str) else value
    yield from _flight_rows("".join(chunk for chunk in flight if isinstance(chunk, str)))


def json_at(text: str, position: int) -> object:
    with suppress(ValueError, RecursionError):
        return _DECODER.raw_decode(text, position)[0]
    return None


def _unflatten(table: list[object]) -> object:
    """Nuxt 3 writes one flat list in which objects and arrays hold their members' positions."""
    built = [type(item)() if isinstance(item, dict | list) else item for item in table]

    def at(position: object) -> object:
        if not isinstance(position, int) or not 0 <= position < len(table):
            return None
        item = table[position]
        return item[1] if isinstance(item, list) and len(item) == 2 and item[0] == "Date" else built[position]

    for item, target in zip(table, built, strict=True):
        if isinstance(item, dict) and isinstance(target, dict):
            target.update({name: at(position) for name, position in item.items()})
        elif isinstance(item, list) and isinstance(target, list):
            target.extend(map(at, item))
    return built[0] if built else None


def _object_literals(source: str) -> Iterator[object]:
    """Nuxt 2 writes JavaScript. Its objects' nesting and literal strings are enough to find a story."""
    stack: list[dict[str, object]] = [{}]
    name = ""
    for match in _JS_TOKEN.finditer(source):
        if match[1] == "{":
            child: dict[str, object] = {}
            stack[-1][name or f"related{len(stack[-1])}" if len(stack[-1]) else name] = child
            stack.append(child)
        elif match[1] == "}" and len(stack) > 1:
            stack.pop()
        elif match[3]:
            stack[-1][match[2]] = json_at(match[3], 0)
        name = match[2] if match[2] and not match[3] else ""
    yield stack[0]


def _flight_rows(stream: str) -> Iterator[object]:
    """Next.js's app router streams numbered rows, and gives each long text a row of its own."""
    data = stream.encode(errors="replace")
    texts: dict[str, str] = {}
    rows = []
    position = 0
    while position < len(data):
        match = _FLIGHT_ROW.match(data, position)
        if match and match[2]:
            position = match.end() + int(match[2], 16)
            texts[f"${match[1].decode()}"] = data[match.end() : position].decode(errors="replace")
            continue
        end = data.find(b"\n", position) % (len(data) + 1)
        if match:
            rows.append(data[match.end() : end].decode(errors="replace"))
        position = end + 1

    def with_texts(record: dict[str, object]) -> dict[str, object]:
        return {k: texts.get(v, v.removeprefix("$D")) if isinstance(v, str) else v for k, v in record.items()}

    for row in rows:
        with suppress(ValueError, RecursionError):
            yield json.loads(row, object_hook=with_texts)
