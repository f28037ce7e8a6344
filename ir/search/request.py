"""What a search asks for."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from ir.regions import Regions
from ir.search.incident_filters import RegionSource

Sort = Literal["relevance", "date", "oldest"]


@dataclass(frozen=True, slots=True)
class Term:
    """A word that feedback weighs. A negative weight pushes down the articles that hold it."""

    word: str
    weight: float
    added: bool = True  # false for a word that the analyst typed


@dataclass(frozen=True, kw_only=True)
class SearchRequest:
    """Filters take stored values. Several values of one filter are alternatives; filters add up."""

    text: str = ""
    any_word: bool = False
    portals: tuple[str, ...] = ()
    topics: tuple[str, ...] = ()
    municipalities: tuple[str, ...] = ()
    source_kinds: tuple[str, ...] = ()
    # Unlike those, each of these must hold.
    required_topics: tuple[str, ...] = ()
    required_municipalities: tuple[str, ...] = ()
    headline_words: tuple[str, ...] = ()  # in any inflection, but not their synonyms
    # (field, values) as they might be typed in a query, such as ("municipality", ("maringa",)).
    typed_filters: tuple[tuple[str, tuple[str, ...]], ...] = ()
    security: bool | None = None
    since: datetime | None = None
    until: datetime | None = None  # exclusive
    ids: tuple[str, ...] | None = None  # an empty tuple matches nothing
    excluded_ids: tuple[str, ...] = ()
    excluded_originals: tuple[str, ...] = ()  # ids of articles that are left out with their copies
    excluded_stories: tuple[str, ...] = ()
    story_id: str | None = None
    trend_only: bool = False  # leaves out undated backfill, whose place on the time axis means nothing
    originals_only: bool = False  # leaves out copies
    as_of: datetime | None = None  # leaves out what arrived later, which would shift the pages
    expansion: tuple[Term, ...] = ()
    text_weight: float = 1.0  # of `text` against `expansion`
    added_needed: int | None = None  # of the added words, to match without `text`; by default a share of them
    kinds: tuple[str, ...] = ("articles",)
    regions: RegionSource = field(default=Regions, compare=False, repr=False)  # what `regiao:` may name
    # Town names by code. With them, `cidade:` asks for the incident's scene.
    scenes: Mapping[str, str] | None = field(default=None, compare=False, repr=False)

    sort: Sort = "relevance"
    collapse: bool = False  # one hit per story
    offset: int = 0
    limit: int = 20
    highlight: bool = True
    facets: bool = False
    histogram: bool = False
