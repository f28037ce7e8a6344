"""The cases that a collection holds. Each keeps the id that it was added by, which a merge leaves working."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from dashboards.desk.collections.errors import CollectionError
from dashboards.desk.collections.models import Case, Collection
from dashboards.desk.collections.pages import batches
from dashboards.desk.runtime import current
from ir.article import Document
from ir.engine import Engine
from ir.incidents.selection import shown

# Each look at a collection asks the engine for all of its cases.
MAX_CASES = 2000


@dataclass(frozen=True)
class Held:
    incidents: list[Document]  # each once, the latest event first
    # Dismissed, or left without reports. They count nowhere, but stay, as a dismissal can be undone.
    lapsed: list[str]


def held_by(engine: Engine, collection: Collection) -> Held:
    ids = list(collection.cases.order_by("pk").values_list("story_id", flat=True))
    found = incidents_by_id(engine, ids)
    incidents = {found[key]["id"]: found[key] for key in ids if key in found}
    latest_first = sorted(incidents.values(), key=lambda each: each["counted_on"] or "", reverse=True)
    return Held(latest_first, [key for key in ids if key not in found])


def incidents_by_id(
    engine: Engine, ids: Iterable[str], source: bool | Sequence[str] = True
) -> dict[str, Document]:
    """By every id that each has had. With a `source`, as the index has them."""
    found: dict[str, Document] = {}
    for batch in batches(ids):
        regions = current().regions()
        for incident in engine.every("incidents", _bearing(batch, "id", "former_ids"), source):
            whole = shown(incident, regions) if source is True else incident
            found |= dict.fromkeys(_ids_of(incident), whole)
    return found


def ids_of_case(engine: Engine, story_id: str) -> list[str]:
    """All that lead to the same case."""
    incident = incidents_by_id(engine, [story_id], ("id", "former_ids")).get(story_id)
    return _ids_of(incident) if incident else [story_id]


def add_cases(engine: Engine, collection: Collection, ids: Sequence[str]) -> int:
    """How many were new."""
    found = incidents_by_id(engine, ids, ("id", "former_ids"))
    held = set(collection.cases.values_list("story_id", flat=True))
    fresh = {found[key]["id"]: key for key in ids if key in found and held.isdisjoint(_ids_of(found[key]))}
    if len(held) + len(fresh) > MAX_CASES:
        raise CollectionError(
            f"a collection holds at most {MAX_CASES} cases; nothing was added",
            f"Uma coleção comporta até {MAX_CASES // 1000} mil casos. Nada foi adicionado.",
        )
    rows = [Case(collection=collection, story_id=key) for key in fresh.values()]
    Case.objects.bulk_create(rows, ignore_conflicts=True)
    return len(rows)


def remove_case(engine: Engine, collection: Collection, story_id: str) -> bool:
    return bool(collection.cases.filter(story_id__in=ids_of_case(engine, story_id)).delete()[0])


def reports_of_held_cases(engine: Engine) -> Iterator[str]:
    """The ids of their articles, without which the cases would be gone."""
    for batch in batches(set(Case.objects.values_list("story_id", flat=True))):
        query = _bearing(batch, "story_id", "former_story_ids")
        yield from (report["id"] for report in engine.every("articles", query, ["id"]))


def _ids_of(incident: Document) -> list[str]:
    return [incident["id"], *incident.get("former_ids", ())]


def _bearing(ids: list[str], *fields: str) -> Document:
    return {"bool": {"should": [{"terms": {name: ids}} for name in fields]}}
