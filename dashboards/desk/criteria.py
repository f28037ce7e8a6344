"""A search as the analyst stated it. The page's address holds all of it, so it can be shared and saved."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any
from urllib.parse import urlencode

from django.http import QueryDict

from dashboards.desk.availability import reach_engine
from dashboards.desk.periods import ALL_TIME, CriteriaError, Period
from dashboards.desk.runtime import current
from dashboards.desk.wording import counted
from ir.search.feedback import refine, set_aside
from ir.search.request import SearchRequest, Sort
from ir.source_kinds import SOURCE_KIND_LABELS

MAX_VALUES = 50
SORTS: dict[Sort, str] = {"relevance": "Mais relevantes", "date": "Mais recentes", "oldest": "Mais antigas"}
FACETS = {"topics": "Temas", "municipalities": "Municípios", "portals": "Portais"}
FILTERS = FACETS | {"source_kinds": "Tipos de fonte"}  # the last is offered beside a search, and not charted
# Attribute -> the parameter that is repeated for each of its values.
LISTS = {
    "portals": "portal",
    "topics": "topic",
    "municipalities": "municipality",
    "source_kinds": "source_kind",
    "required_topics": "with_topic",
    "required_municipalities": "with_municipality",
    "headline_words": "headline",
    "relevant": "relevant",
    "irrelevant": "irrelevant",
    "dropped": "drop",
}
_FLAGS = {
    "any_word": "any",
    "security": "security",
    "unfolded": "copies",
    "dated": "dated",
    "originals": "originals",
}
_REQUIRED = {"topics": "required_topics", "municipalities": "required_municipalities"}
_FLAG_LABELS = {
    "security": "Segurança pública",
    "dated": "Sem as antigas sem data",
    "originals": "Sem republicações",
}
_CONTROL = re.compile(r"[\x00-\x1f\x7f]")


@dataclass(frozen=True, kw_only=True)
class Criteria:
    text: str = ""
    any_word: bool = False
    period: Period = field(default_factory=Period)
    portals: tuple[str, ...] = ()
    topics: tuple[str, ...] = ()
    municipalities: tuple[str, ...] = ()
    source_kinds: tuple[str, ...] = ()
    security: bool = False  # only public-security news
    # These come from a figure that was clicked, so that it opens just what it counted.
    required_topics: tuple[str, ...] = ()  # each must hold, where those above are alternatives
    required_municipalities: tuple[str, ...] = ()
    headline_words: tuple[str, ...] = ()
    dated: bool = False  # without undated backfill
    originals: bool = False  # without copies
    story: str = ""
    sort: Sort | None = None  # None leaves it to `order`
    unfolded: bool = False  # every report, instead of one for each story
    relevant: tuple[str, ...] = ()  # ids of judged articles
    irrelevant: tuple[str, ...] = ()
    dropped: tuple[str, ...] = ()  # terms that feedback may not add

    @classmethod
    def parse(cls, query: QueryDict | str, default_period: str = ALL_TIME) -> Criteria:
        """Ignores parameters that are not its own. Raises CriteriaError."""
        given = QueryDict(query) if isinstance(query, str) else query

        def one(name: str) -> str:
            return _clean(str(given.get(name, "")))

        values: dict[str, Any] = {name: _distinct(given.getlist(key), key) for name, key in LISTS.items()}
        values |= {name: one(key).lower() in ("1", "true", "on") for name, key in _FLAGS.items()}
        return cls(
            text=one("q"),
            period=Period.parse(one("period") or default_period, one("since"), one("until")),
            story=one("story"),
            sort=next((sort for sort in SORTS if sort == one("sort")), None),
            **values,
        )

    @classmethod
    def salvage(cls, query: QueryDict, default_period: str = ALL_TIME) -> Criteria:
        """All that is sound in an address that `parse` refuses, so that one slip costs nothing else."""
        given = query.copy()
        for key in LISTS.values():
            given.setlist(key, given.getlist(key)[:MAX_VALUES])
        with suppress(CriteriaError):
            return cls.parse(given, default_period)
        for key in ("period", "since", "until"):
            given.pop(key, None)
        return cls.parse(given, default_period)

    def parameters(self) -> list[tuple[str, str]]:
        pairs = [("q", self.text), *self.period.parameters()]
        pairs += [("story", self.story), ("sort", self.sort or "")]
        pairs += [(key, "1") for name, key in _FLAGS.items() if getattr(self, name)]
        pairs += [(key, value) for name, key in LISTS.items() for value in getattr(self, name)]
        return [(key, value) for key, value in pairs if value]

    @property
    def query_string(self) -> str:
        return urlencode(self.parameters())

    @property
    def order(self) -> Sort:
        return self.sort or ("relevance" if self.text or self.relevant else "date")

    def toggled(self, name: str, value: str) -> Criteria:
        """With the value taken out of that list, or added if it was not there."""
        values = getattr(self, name)
        return self.having(name, (v for v in values if v != value) if value in values else (*values, value))

    def having(self, name: str, values: Iterable[str]) -> Criteria:
        changed: Any = tuple(dict.fromkeys(values))
        return replace(self, **{name: changed})

    def narrowed(self, facet: str, value: str) -> Criteria:
        """Those of its articles that have this value. An article may have several topics, or towns."""
        chosen = getattr(self, facet)
        if facet not in _REQUIRED:
            return self.having(facet, [value])
        required = getattr(self, _REQUIRED[facet])
        if value in required or (chosen and value not in chosen):
            return self.having(_REQUIRED[facet], [*required, value])
        return self.having(facet, [value])

    def judged(self, article_id: str, is_relevant: bool) -> Criteria:
        """Repeating a judgment withdraws it."""
        chosen, opposite = ("relevant", "irrelevant") if is_relevant else ("irrelevant", "relevant")
        criteria = self.toggled(opposite, article_id) if article_id in getattr(self, opposite) else self
        return criteria.toggled(chosen, article_id)

    def without_feedback(self) -> Criteria:
        return replace(self, relevant=(), irrelevant=(), dropped=())

    def filters(self) -> list[tuple[str, Criteria]]:
        """Each filter's label, and the criteria without it."""
        off: dict[str, dict[str, Any]] = {name: {name: False} for name in _FLAG_LABELS if getattr(self, name)}
        filters = [(_FLAG_LABELS[name], replace(self, **change)) for name, change in off.items()]
        for name in FILTERS:
            filters += [(label_of(name, value), self.toggled(name, value)) for value in getattr(self, name)]
            if required := _REQUIRED.get(name):
                also = "Também " if getattr(self, name) else ""
                filters += [
                    (also + label_of(name, v), self.toggled(required, v)) for v in getattr(self, required)
                ]
        filters += [
            (f"“{word}” no título", self.toggled("headline_words", word)) for word in self.headline_words
        ]
        return filters + ([("Um só caso", replace(self, story=""))] if self.story else [])

    def without_filters(self) -> Criteria:
        cleared: dict[str, Any] = dict.fromkeys((*FILTERS, *_REQUIRED.values(), "headline_words"), ())
        cleared |= dict.fromkeys(_FLAG_LABELS, False)
        return replace(self, story="", **cleared)

    def describe(self) -> str:
        """One line in Portuguese."""
        words = [f"“{self.text}”{' (qualquer palavra)' if self.any_word else ''}"] if self.text else []
        words += [label for label, _ in self.filters()]
        if judgments := len(self.relevant + self.irrelevant):
            words.append(f"refinada por {counted(judgments, 'marcação', 'marcações')}")
        return " · ".join([*(words or ["Todas as notícias"]), self.period.label])

    def request(self, now: datetime) -> SearchRequest:
        """Refined by the judgments, which takes the engine when there are any."""
        since, until = self.period.bounds(now)
        request = SearchRequest(
            text=self.text,
            any_word=self.any_word,
            portals=self.portals,
            topics=self.topics,
            municipalities=self.municipalities,
            source_kinds=self.source_kinds,
            required_topics=self.required_topics,
            required_municipalities=self.required_municipalities,
            headline_words=self.headline_words,
            security=self.security or None,
            trend_only=self.dated,
            originals_only=self.originals,
            since=since,
            until=until,
            story_id=self.story or None,
            sort=self.order,
            collapse=not (self.unfolded or self.story),
            regions=current().regions,
        )
        if not (self.relevant or self.irrelevant):
            return request
        engine = reach_engine()
        request = refine(engine, request, current().search, self.relevant, self.irrelevant, self.dropped)
        return set_aside(engine, request, self.irrelevant, self.relevant)


def label_of(facet: str, value: str) -> str:
    if facet == "source_kinds":
        return SOURCE_KIND_LABELS.get(value, value)
    return current().topic_labels().get(value, value) if facet == "topics" else value


def _clean(value: str) -> str:
    return _CONTROL.sub(" ", value).strip()


def _distinct(values: Iterable[str], key: str) -> tuple[str, ...]:
    distinct = tuple(dict.fromkeys(filter(None, map(_clean, values))))
    if len(distinct) > MAX_VALUES:
        raise CriteriaError(
            f"{key} takes at most {MAX_VALUES} values",
            f"Uma busca aceita até {MAX_VALUES} filtros ou marcações de cada tipo.",
        )
    return distinct
