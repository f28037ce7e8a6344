"""The tag on our dashboards. Its description records which version of our objects a Kibana holds."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass

from dashboards.kibana.objects import Json, reference, saved_object, to_ndjson

# Raise it when an earlier release must not put its own objects back over these.
FORMAT = 1
TAG_REFERENCE = reference("tag-ref-atalaia-tag", "tag", "tag")


@dataclass(frozen=True)
class Stamp:
    format: int
    version: str

    def to_tag(self) -> Json:
        description = f"Mantido pelo Atalaia. Formato {self.format}, versão {self.version}."
        return saved_object("tag", "tag", {"name": "Atalaia", "description": description, "color": "#1F6F5C"})


def stamp_of(objects: Iterable[Json]) -> Stamp:
    """The version is a digest of the content, so no change can go without a new one."""
    return Stamp(FORMAT, hashlib.sha256(to_ndjson(objects).encode()).hexdigest()[:12])


def find_stamp(objects: Iterable[Json]) -> Stamp | None:
    for saved in filter(is_stamp, objects):
        if found := re.search(r"Formato (\d+), versão (\w+)", saved["attributes"].get("description", "")):
            return Stamp(int(found[1]), found[2])
    return None


def is_stamp(saved: Json) -> bool:
    return bool(saved["type"] == "tag" and saved["id"] == TAG_REFERENCE["id"])
