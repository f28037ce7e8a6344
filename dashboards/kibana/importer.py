"""Keeps our objects in Kibana current, and tells them from what analysts made."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from dashboards.kibana.client import Kibana, KibanaError
from dashboards.kibana.objects import Json, is_ours
from dashboards.kibana.stamp import FORMAT, Stamp, find_stamp, stamp_of

_KINDS = ("dashboard", "index-pattern", "lens", "query", "search", "tag", "visualization")
# What changes when nobody changed the object, or means nothing to another Kibana.
_VOLATILE = ("created_at", "created_by", "updated_at", "updated_by", "version", "sort", "namespaces")


@dataclass(frozen=True)
class Survey:
    installed: Stamp | None
    shipped: Stamp
    missing: tuple[str, ...]  # ids of our objects that Kibana lacks
    analysts_objects: int

    @property
    def is_current(self) -> bool:
        return self.installed == self.shipped and not self.missing


def survey(kibana: Kibana, ours: Sequence[Json]) -> Survey:
    held = kibana.export_objects(_KINDS)
    present = {(saved["type"], saved["id"]) for saved in held}
    missing = tuple(saved["id"] for saved in ours if (saved["type"], saved["id"]) not in present)
    return Survey(find_stamp(held), stamp_of(ours), missing, sum(not is_ours(saved) for saved in held))


def install(kibana: Kibana, ours: Sequence[Json], *, force: bool = False) -> bool:
    """Whether anything had to be imported. Only objects with our ids are ever written."""
    found = survey(kibana, ours)
    if not force and found.installed and found.installed.format > FORMAT:
        raise KibanaError(
            f"Kibana holds dashboards of format {found.installed.format}, and this Atalaia writes {FORMAT}; "
            "upgrade Atalaia, or replace them with --force"
        )
    if found.is_current and not force:
        return False
    # The version is withdrawn first and recorded last, so an import that stops halfway is tried again.
    kibana.import_objects([*ours, Stamp(FORMAT, "incompleta").to_tag()])
    kibana.import_objects([found.shipped.to_tag()])
    return True


def analysts_objects(kibana: Kibana) -> list[Json]:
    """What analysts saved, in a form that changes only when they change it."""
    return [
        {key: value for key, value in saved.items() if key not in _VOLATILE}
        for saved in kibana.export_objects(_KINDS)
        if not is_ours(saved)
    ]
