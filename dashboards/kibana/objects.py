"""Kibana's saved objects, and the .ndjson files that carry them."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from typing import Any

from ir.errors import InputError

Json = dict[str, Any]

# Kibana gives what analysts save a random id, so this start marks an object as ours.
_ID_START = "atalaia-"
# Each stamp names the shape that we write, which is Kibana 8.14's; Kibana upgrades it on import.
# Without a stamp it replays every old migration, and it refuses one that it does not know yet.
_SHAPES = {
    "dashboard": "10.2.0",
    "index-pattern": "8.0.0",
    "search": "10.3.0",
    "tag": "8.0.0",
    "visualization": "8.5.0",
}
DATA_VIEW_REFERENCE = "kibanaSavedObjectMeta.searchSourceJSON.index"


def object_id(name: str) -> str:
    return _ID_START + name


def is_ours(saved: Json) -> bool:
    return str(saved["id"]).startswith(_ID_START)


def saved_object(kind: str, name: str, attributes: Json, references: Sequence[Json] = ()) -> Json:
    return {
        "type": kind,
        "id": object_id(name),
        "attributes": attributes,
        "references": list(references),
        # Kibana offers to duplicate a managed object instead of editing it, so upgrades lose no work.
        "managed": True,
        "coreMigrationVersion": "8.8.0",
        "typeMigrationVersion": _SHAPES[kind],
    }


def reference(label: str, kind: str, name: str) -> Json:
    return {"name": label, "type": kind, "id": object_id(name)}


def kql(query: str = "") -> Json:
    return {"query": query, "language": "kuery"}


def search_source(query: str = "", **more: object) -> Json:
    return {"searchSourceJSON": packed({"query": kql(query), "filter": [], **more})}


def packed(value: object) -> str:
    """JSON in one stable form. Kibana keeps many attributes as JSON inside a string."""
    return json.dumps(value, ensure_ascii=False, sort_keys=True, separators=(",", ":"))


def to_ndjson(objects: Iterable[Json]) -> str:
    text = "".join(packed(saved) + "\n" for saved in sorted(objects, key=lambda o: (o["type"], o["id"])))
    # Accents stay readable in a diff. What cannot be seen is escaped, so that no editor or reader changes it.
    return "".join(c if c.isprintable() or c == "\n" else json.dumps(c)[1:-1] for c in text)


def from_ndjson(text: str, source_name: str) -> list[Json]:
    objects = []
    # Not splitlines(), which also breaks at characters that JSON strings may hold.
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            saved = json.loads(line)
        except (ValueError, RecursionError):
            raise InputError(f"{source_name}:{number}: expected one JSON object on each line") from None
        if isinstance(saved, dict) and "exportedCount" in saved:  # the summary that ends Kibana's own exports
            continue
        if not isinstance(saved, dict) or not all(isinstance(saved.get(k), str) for k in ("type", "id")):
            raise InputError(f"{source_name}:{number}: not a Kibana saved object: it needs a type and an id")
        objects.append(saved)
    return objects
