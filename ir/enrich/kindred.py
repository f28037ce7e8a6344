"""The stories worth comparing with a report of an incident: by town, kind and day, or by its words."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import date, timedelta
from heapq import nlargest

from ir.article import Article, Document
from ir.engine import Engine
from ir.enrich.candidates import near_in_time, run_candidate_searches
from ir.enrich.likeness import are_related
from ir.enrich.profile import KeyCounts
from ir.facts import KIND_LABELS

Trait = tuple[str, str]  # a field of the index, and its value

# These bound the work per article. The same scene is enough, and so is a kind with two rare words.
_MAX_REPORTS = 12
_MAX_STORIES = 5
_MIN_POINTS = 4.0
_TOWN = 2.0  # for one being the scene of a report and named by the other; so twice for the same scene
_KIND, _RELATED_KIND = 2.0, 1.5
_DAY, _NEXT_DAY = 2.0, 0.5
_PLACE = 1.5
_RARE_WORD = 1.0
_SOUGHT_WORDS = 12
_NAMED_TOWNS = 3
_RECENT_PER_TRAIT = 200


def search_kindred(
    engine: Engine, articles: Iterable[Article], stored: KeyCounts, window: timedelta
) -> dict[str, list[str]]:
    """By article id, the ids of stored stories."""
    searches = {a.id: _search(a, _sought(a, stored.by_key), window) for a in articles if a.facts}
    found = run_candidate_searches(engine, searches if stored.articles else {}, "story_id", _MIN_POINTS)
    return {key: list(dict.fromkeys(story_ids))[:_MAX_STORIES] for key, story_ids in found.items()}


class KindredIndex:
    """The same search over the articles of a batch, which the engine does not have yet."""

    def __init__(self, window: timedelta) -> None:
        self._window = window
        self._holders: dict[Trait, list[Article]] = defaultdict(list)

    def add(self, article: Article) -> None:
        if facts := article.facts:
            values = {f"facts.{name}": value for name, value in facts.to_document().items()}
            traits = [(field, value) for field, value in values.items() if isinstance(value, str)]
            traits += [("municipalities", town) for town in article.municipalities]
            for trait in (*traits, *(("link_keys", key) for key in article.link_keys)):
                self._holders[trait].append(article)

    def search(self, article: Article) -> list[str]:
        """The ids of articles, one for each story."""
        points: dict[str, float] = defaultdict(float)
        stories: dict[str, str | None] = {}
        keys = {key: 1 for key in article.link_keys if ("link_keys", key) in self._holders}
        for trait, worth in _sought(article, keys).items():
            for other in self._holders.get(trait, [])[-_RECENT_PER_TRAIT:]:
                points[other.id] += worth
                if other.id not in stories and abs(other.timestamp - article.timestamp) <= self._window:
                    stories[other.id] = other.story_id
        best = nlargest(
            _MAX_REPORTS, (key for key in stories if points[key] >= _MIN_POINTS), points.__getitem__
        )
        return list({stories[key]: key for key in best}.values())[:_MAX_STORIES]


def _sought(article: Article, held_keys: Mapping[str, int]) -> dict[Trait, float]:
    facts = article.facts
    assert facts
    keys = [key for key in article.link_keys if key in held_keys][:_SOUGHT_WORDS]
    sought = {("link_keys", key): _RARE_WORD for key in keys}
    sought |= {("facts.kind", kind): _RELATED_KIND for kind in KIND_LABELS if are_related(kind, facts.kind)}
    sought["facts.kind", facts.kind] = _KIND
    sought |= {("facts.municipality", town): _TOWN for town in article.municipalities[:_NAMED_TOWNS]}
    if facts.municipality:
        sought["municipalities", facts.municipality] = _TOWN
    for name in ("elsewhere", "locality", "road"):
        if value := getattr(facts, name):
            sought[f"facts.{name}", value] = _PLACE
    if facts.date and date.min < facts.date < date.max:
        for days in (-1, 0, 1):
            sought["facts.date", (facts.date + timedelta(days)).isoformat()] = _NEXT_DAY if days else _DAY
    return sought


def _search(article: Article, sought: Mapping[Trait, float], window: timedelta) -> Document:
    def clause(trait: Trait, worth: float) -> Document:
        return {"constant_score": {"filter": {"term": dict([trait])}, "boost": worth}}

    # A kind or a day is shared by too many to be a way in; it only ranks what the others find.
    ways_in = [clause(t, worth) for t, worth in sought.items() if t[0] not in ("facts.kind", "facts.date")]
    ranking = [clause(t, worth) for t, worth in sought.items() if t[0] in ("facts.kind", "facts.date")]
    query = {
        "filter": [near_in_time(article, window), {"exists": {"field": "facts.kind"}}],
        "must_not": {"exists": {"field": "copy_of"}},
        "must": {"bool": {"should": ways_in}} if ways_in else {"match_none": {}},
        "should": ranking,
    }
    return {"size": _MAX_REPORTS, "query": {"bool": query}}
