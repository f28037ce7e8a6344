"""Keeps the incidents index, and what articles carry of their story, in step with the stories.

Everything here can be repeated, and repeating it finishes what a crash cut short. Hold the writer's lock.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from contextlib import AbstractContextManager
from datetime import UTC, datetime
from itertools import chain

from elasticsearch import helpers

from ir.article import Document
from ir.engine import Engine
from ir.incidents.corrections import history
from ir.incidents.incident import facts_key, incident_of
from ir.incidents.selection import among
from ir.incidents.story import Story, load_stories
from ir.regions import Regions

_STORIES_AT_ONCE = 500
_OF_THE_STORY = ("story_id", "story_key", "former_story_ids", "incident", "security")
_GONE = 404
_UPDATE_TIMEOUT_SECONDS = 3600
_SET_REGIONS = """
    String town = ctx._source.municipality;
    ctx._source.regions = town != null && params.regions.containsKey(town) ? params.regions[town] : [];
    ctx._source.regions_version = params.version;
"""


def settle(
    engine: Engine, story_ids: Collection[str], regions: Regions, without: Collection[str] = ()
) -> None:
    """The stories' articles must be searchable. Those in `without` are about to be removed."""
    if not story_ids:
        return
    stories = load_stories(engine, story_ids)
    for story in set(stories.values()):
        story.reports = {key: report for key, report in story.reports.items() if key not in without}
    store(engine, {*stories.values(), *(Story(key) for key in story_ids if key not in stories)}, regions)
    if ended := [key for key, story in stories.items() if not story.reports]:
        _drop_corrections(engine, ended, without)


def _drop_corrections(engine: Engine, ended: list[str], without: Collection[str]) -> None:
    """Those whose every story has lost its last report."""
    corrections = history(engine, ended)
    others = load_stories(engine, {key for correction in corrections for key in correction.story_ids})
    alive = {key for key, story in others.items() if story.reports.keys() - set(without)}
    void = [correction.id for correction in corrections if alive.isdisjoint(correction.story_ids)]
    write(engine, "corrections", [{"_op_type": "delete", "_id": key} for key in void])


def store(engine: Engine, stories: Collection[Story], regions: Regions) -> None:
    """Their reports must be as they are stored."""
    move_reports(engine, stories)
    gone: list[Document] = []
    current: list[Document] = []
    for story in stories:
        if incident := story.reports and incident_of(story, regions):
            current.append(incident)
        gone += ({"_op_type": "delete", "_id": key} for key in (story.former_ids if incident else story.ids))
    write(engine, "incidents", gone + [{"_id": i["id"], "_source": i} for i in _dated(engine, current)])


def _dated(engine: Engine, incidents: list[Document]) -> Iterator[Document]:
    """With when each was first stored or last changed, in its facts or by taking another in."""
    now, asked = datetime.now(UTC).isoformat(), among("id", [incident["id"] for incident in incidents])
    kept = ("id", "former_ids", "facts_key", "version", "date_changed")
    stored = {was["id"]: was for was in engine.every("incidents", asked, kept)} if incidents else {}
    for incident in incidents:
        key, was = facts_key(incident), stored.get(incident["id"], {})
        if was.get("facts_key") == key and was["former_ids"] == incident["former_ids"]:
            yield incident | was
        else:
            yield incident | {"facts_key": key, "version": was.get("version", 0) + 1, "date_changed": now}


def move_reports(engine: Engine, stories: Iterable[Story]) -> None:
    """Updates what each stored report carries of its story."""
    changes = []
    for story in stories:
        reports = list(story.reports.values())
        for report, stamped in zip(reports, story.stamp(reports), strict=True):
            if stamped != report:
                document = stamped.to_document()
                change = {name: document[name] for name in _OF_THE_STORY}
                changes.append({"_op_type": "update", "_id": report.id, "doc": change})
    write(engine, "articles", changes)


def write(engine: Engine, kind: str, actions: list[Document]) -> None:
    """Raises one of ENGINE_ERRORS when any is refused. What was to be changed may be gone."""
    if not actions:
        return
    _, failures = helpers.bulk(
        engine.client,
        actions,
        index=engine.alias(kind),
        chunk_size=10 * _STORIES_AT_ONCE,
        raise_on_error=False,
        require_alias=True,
        refresh=True,
    )
    assert isinstance(failures, list)
    if refused := [failure for failure in failures if not _is_only_gone(*failure.values())]:
        raise helpers.BulkIndexError(f"{len(refused)} writes to the {kind} were refused", refused)


def _is_only_gone(item: Document) -> bool:
    return item["status"] == _GONE and "index_not_found" not in str(item.get("error"))


def rebuild(engine: Engine, lock: AbstractContextManager[object], regions: Regions) -> int:
    """Derives every incident anew, taking the lock for a few at a time. Returns their number."""
    either = [{"exists": {"field": name}} for name in ("facts.kind", "incident.kind")]
    told = engine.distinct("articles", "story_id", {"bool": {"should": either}}, _STORIES_AT_ONCE)
    corrected = engine.distinct("corrections", "story_ids", {"match_all": {}}, _STORIES_AT_ONCE)
    for story_ids in chain(told, corrected, _orphans(engine)):
        with lock:
            settle(engine, story_ids, regions)
    return int(engine.client.count(index=engine.alias("incidents"))["count"])


def _orphans(engine: Engine) -> Iterator[set[str]]:
    """The ids of incidents that no article bears."""
    for ids in engine.distinct("incidents", "id", {"match_all": {}}, _STORIES_AT_ONCE):
        borne = {"bool": {"filter": [{"terms": {"story_id": ids}}, {"exists": {"field": "incident.kind"}}]}}
        yield set(ids).difference(*engine.distinct("articles", "story_id", borne, 2 * _STORIES_AT_ONCE))


def apply_regions(engine: Engine, regions: Regions) -> None:
    """Brings stored incidents up to date with an edit of the regions. It needs no lock."""
    alias = engine.alias("incidents")
    stale = {"bool": {"must_not": {"term": {"regions_version": regions.version}}}}
    if engine.client.count(index=alias, body={"query": stale})["count"]:
        by_town = {town: regions.of(town) for region in regions.regions for town in region.towns}
        script = {"source": _SET_REGIONS, "params": {"regions": by_town, "version": regions.version}}
        engine.client.options(request_timeout=_UPDATE_TIMEOUT_SECONDS).update_by_query(
            index=alias, body={"query": stale, "script": script, "conflicts": "proceed"}, refresh=True
        )
