"""Stories as they stand now, and whether an alert has told them.

A story's id does not last: stories are merged, split and regrouped. So a story is also known by the ids that
it absorbed and by its articles.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from django.db.models import QuerySet

from dashboards.desk.alerts.models import Notice
from ir.article import Document
from ir.engine import Engine
from ir.facts import FIELDS
from ir.search.execution import run_searches

Value = TypeVar("Value")

_PAGE = 5000
_FACTS = [f"incident.{name}" for name in FIELDS]
# Within what any SQLite takes as a statement's parameters.
_VALUES_AT_ONCE = 900


@dataclass(eq=False)
class Story:
    id: str
    former_ids: set[str] = field(default_factory=set)
    articles: list[str] = field(default_factory=list)  # originals before copies, and each oldest first
    facts: set[str] = field(default_factory=set)  # each version of its incident that an article carries

    @property
    def is_settled(self) -> bool:
        """A new report is written a moment before the earlier ones get the facts that it changed."""
        return len(self.facts) <= 1


def stories_of(engine: Engine, article_ids: Collection[str]) -> dict[str, Story]:
    """By the id of each of those articles that is still stored. Oldest article first."""
    asked = list(_read(engine, "id", article_ids))
    story_ids = {_story_id(hit) for hit in asked}
    # Read again with its story, an article that has just been moved would be missing.
    hits = {_id(hit): hit for hit in (*_read(engine, "story_id", story_ids), *asked)}
    stories = {key: Story(key) for key in story_ids}
    for hit in sorted(hits.values(), key=lambda hit: ("copy_of" in hit.get("fields", {}), hit["sort"])):
        story = stories[_story_id(hit)]
        story.articles.append(_id(hit))
        values = hit.get("fields", {})
        story.former_ids.update(values.get("former_story_ids", ()))
        story.facts.add(repr([values.get(name) for name in _FACTS]))
    return {_id(hit): stories[_story_id(hit)] for hit in sorted(asked, key=lambda hit: hit["sort"])}


def already_told(notices: QuerySet[Notice], stories: Iterable[Story]) -> set[tuple[int, Story]]:
    """Each alert's number with each of the stories that one of these notices of it is about."""
    known: dict[str, dict[str, list[Story]]] = {
        "story_id": defaultdict(list),
        "article_id": defaultdict(list),
    }
    for story in set(stories):
        for key in (story.id, *story.former_ids):
            known["story_id"][key].append(story)
        for key in story.articles:
            known["article_id"][key].append(story)
    return {
        (alert, story)
        for column, by_key in known.items()
        for keys in slices(list(by_key))
        for alert, key in notices.filter(**{f"{column}__in": keys}).values_list("alert_id", column)
        for story in by_key[key]
    }


def slices(values: Sequence[Value], size: int = _VALUES_AT_ONCE) -> list[Sequence[Value]]:
    return [values[start : start + size] for start in range(0, len(values), size)]


def _read(engine: Engine, name: str, values: Collection[str]) -> Iterator[Document]:
    for some in slices(list(values), _PAGE):
        body: Document = {
            "query": {"terms": {name: some}},
            "size": _PAGE,
            "sort": [{"@timestamp": "asc"}, {"id": "asc"}],
            "track_total_hits": False,
            "stored_fields": "_none_",
            "docvalue_fields": ["story_id", "former_story_ids", "copy_of", *_FACTS],
        }
        while True:
            hits = run_searches(engine, ["articles"], [body])[0]["hits"]["hits"]
            yield from hits
            if len(hits) < _PAGE:
                break
            body["search_after"] = hits[-1]["sort"]


def _id(hit: Document) -> str:
    return str(hit["sort"][1])


def _story_id(hit: Document) -> str:
    return str(hit.get("fields", {}).get("story_id", [_id(hit)])[0])
