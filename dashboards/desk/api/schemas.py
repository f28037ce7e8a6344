"""The API's JSON. Fields may be added within version 1, and none is removed or changed."""

from __future__ import annotations

from datetime import date as Day
from datetime import datetime
from typing import Literal

from ninja import Field, Schema

from dashboards.desk.criteria import MAX_VALUES
from ir.article import DatePrecision
from ir.health import Status
from ir.search.request import Sort
from ir.source_kinds import SourceKind


class Problem(Schema):
    detail: str


class Location(Schema):
    lat: float
    lon: float


class Facts(Schema):
    kind: str
    municipality: str | None = Field(description="Null when unknown, or outside the state.")
    locality: str | None
    road: str | None
    date: Day | None
    dead: int
    injured: int
    arrested: int
    drugs_kg: float
    elsewhere: str | None = Field(description="The scene, when it is outside the state.")
    guessed: list[str] = Field(description="The fields that were inferred and not read.")
    evidence: dict[str, str] = Field(description="By field, the words that said so.")


class Article(Schema):
    id: str
    url: str
    source_domain: str
    source_kind: SourceKind
    portal: str
    portal_city: str | None
    portal_tags: list[str]
    title: str
    description: str | None
    maintext: str
    authors: list[str]
    image_url: str | None
    language: str | None
    timestamp: datetime = Field(serialization_alias="@timestamp", description="The place on the time axis.")
    date_publish: datetime | None = Field(description="Null when the portal does not state it.")
    date_source: str | None
    date_precision: DatePrecision | None
    date_download: datetime
    date_modify: datetime | None
    date_indexed: datetime | None
    date_removed: datetime | None
    version: int
    backfill: bool
    security: bool
    security_score: float
    topics: list[str]
    topic_evidence: dict[str, list[str]]
    municipalities: list[str]
    municipality_codes: list[str]
    location: list[Location]
    facts: Facts | None = Field(description="What this text says of its one incident.")
    incident: Facts | None = Field(description="Its story's facts as they stand, with corrections.")
    story_id: str | None
    former_story_ids: list[str]
    copy_of: str | None


class SearchParameters(Schema):
    q: str = Field("", description="Words and operators, as in the desk. Empty matches everything.")
    any: bool = Field(False, description="Match any of the words instead of all.")
    period: Literal["24h", "7d", "30d", "365d", "all"] = "all"
    since: str = Field("", description="An ISO 8601 day or instant. With `until`, it replaces `period`.")
    until: str = Field("", description="A day, which is included, or an instant, which is not.")
    portal: list[str] = []
    source_kind: list[SourceKind] = []
    topic: list[str] = Field([], description="Topic slugs.")
    municipality: list[str] = Field([], description="Official names.")
    security: bool = Field(False, description="Only public-security news.")
    story: str = Field("", description="A `story_id`.")
    relevant: list[str] = Field([], description=f"Up to {MAX_VALUES} article ids, for relevance feedback.")
    irrelevant: list[str] = Field([], description="Ids to leave out and to move the query away from.")
    drop: list[str] = Field([], description="Words that feedback may not add.")
    sort: Sort | None = Field(None, description="By default `relevance` with a query, else `date`.")
    fold: bool = Field(False, description="One article for each story.")
    limit: int = Field(20, ge=0, le=500)
    offset: int = Field(0, ge=0, description="`offset` + `limit` may not pass 10,000.")


class Page(Schema):
    total: int = Field(description="Matching articles, whether folded or not.")
    offset: int
    limit: int
    has_more: bool
    notices: list[str] = Field(description="What in the query names nothing, or why results may be missing.")


class ArticlePage(Page):
    articles: list[Article]


class Segment(Schema):
    text: str = Field(description="Plain text, never markup.")
    is_match: bool


class Hit(Schema):
    article: Article
    score: float | None
    title: list[Segment]
    snippets: list[list[Segment]]
    story_size: int = Field(description="Counted only with `fold`.")


class Count(Schema):
    value: str
    count: int


class Bar(Schema):
    start: datetime
    end: datetime
    count: int


class Histogram(Schema):
    interval: str
    bars: list[Bar]


class SearchPage(Page):
    hits: list[Hit]
    facets: dict[str, list[Count]]
    histogram: Histogram
    added_words: list[str]


class PortalHealth(Schema):
    portal: str
    url: str
    status: Status
    cause: str | None
    detail: str | None
    advice: str | None
    checked_at: datetime = Field(description="Renewed every minute while a crawler runs.")
    last_article_at: datetime | None
    articles_24h: int
    usual_24h: float | None
    dated_share: float | None
    median_delay_seconds: float | None


class Health(Schema):
    articles: int
    crawler_seen_at: datetime | None
    portals: list[PortalHealth]
