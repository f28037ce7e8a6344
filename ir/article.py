"""The article record, and its form as an engine document."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from datetime import datetime
from typing import Any, Literal

from ir.facts import Facts
from ir.source_kinds import SourceKind
from ir.urls import article_id, host_of

Document = dict[str, Any]
DatePrecision = Literal["minute", "hour", "day"]

SUMMARY_CHARS = 280
_STORY_KEY_BYTES = 6
STORY_KEYS = 256**_STORY_KEY_BYTES  # every `story_key` is below this
_PORTAL_TEXTS = ("url", "title", "maintext", "description", "image_url", "language", "portal")
_INSTANTS = ("date_download", "date_publish", "date_modify", "date_indexed", "date_removed", "date_toll")


@dataclass(frozen=True, slots=True, kw_only=True)
class Article:
    """One news report. `id`, `source_domain` and `portal` follow from `url` unless given."""

    url: str
    title: str
    maintext: str
    date_download: datetime
    id: str = ""
    source_domain: str = ""
    source_kind: SourceKind = "portal"
    portal: str = ""
    portal_city: str | None = None
    portal_tags: tuple[str, ...] = ()
    description: str | None = None
    authors: tuple[str, ...] = ()
    image_url: str | None = None
    language: str | None = None
    date_publish: datetime | None = None
    date_source: str | None = None
    date_precision: DatePrecision | None = None
    date_modify: datetime | None = None
    date_indexed: datetime | None = None
    date_removed: datetime | None = None  # when the portal was found to have taken it down
    version: int = 1
    backfill: bool = False

    security: bool = False
    security_score: float = 0.0
    topics: tuple[str, ...] = ()
    topic_evidence: Mapping[str, list[str]] = field(default_factory=dict)  # slug -> the words that matched
    municipalities: tuple[str, ...] = ()
    municipality_codes: tuple[str, ...] = ()  # IBGE codes, in the order of `municipalities`
    location: tuple[Mapping[str, float], ...] = ()  # {"lat", "lon"}, in the same order
    localities: tuple[str, ...] = ()  # "key|town", for each neighbourhood that the text places in a town
    facts: Facts | None = None  # what this text says of its one incident
    incident: Facts | None = None  # its story's facts as they stand, corrections included; no evidence
    date_toll: datetime | None = None  # when an edit last changed the counts in `facts`
    awaits_regroup: bool = False  # it was linked before facts were read
    story_id: str | None = None
    former_story_ids: tuple[str, ...] = ()  # those that were merged into its story
    maybe_story_ids: tuple[str, ...] = ()  # other stories that may be the same event, for a person to judge
    copy_of: str | None = None
    link_keys: tuple[str, ...] = ()  # opaque keys by which the engine finds copy and story candidates
    rules_version: str | None = None

    def __post_init__(self) -> None:
        for name in _PORTAL_TEXTS:
            if text := getattr(self, name):
                object.__setattr__(self, name, _whole_characters(text))
        object.__setattr__(self, "authors", tuple(map(_whole_characters, self.authors)))
        if not self.id:
            object.__setattr__(self, "id", article_id(self.url))
        if not self.source_domain:
            object.__setattr__(self, "source_domain", host_of(self.url))
        if not self.portal:
            object.__setattr__(self, "portal", self.source_domain)

    @property
    def timestamp(self) -> datetime:
        """The article's place on the time axis."""
        published = self.date_publish
        if published is None:
            return self.date_download
        found_that_day = self.date_download.astimezone(published.tzinfo).date() == published.date()
        return self.date_download if self.date_precision == "day" and found_that_day else published

    @property
    def delay_seconds(self) -> int | None:
        """From publication to collection, where both are known well enough to tell."""
        if self.backfill or self.date_publish is None or self.date_precision != "minute":
            return None
        return max(0, round((self.date_download - self.date_publish).total_seconds()))

    @property
    def story_key(self) -> int:
        """The story as a number: the engine counts distinct numbers far faster than distinct strings."""
        story = (self.story_id or self.id).encode()
        return int.from_bytes(hashlib.blake2b(story, digest_size=_STORY_KEY_BYTES).digest())

    @property
    def summary(self) -> str:
        text = " ".join((self.description or self.maintext)[: 2 * SUMMARY_CHARS].split())
        if len(text) <= SUMMARY_CHARS:
            return text
        return (text[:SUMMARY_CHARS].rpartition(" ")[0] or text[: SUMMARY_CHARS - 1]) + "…"

    def to_document(self) -> Document:
        """Every field as JSON values, with the derived ones that dashboards need."""
        document = {name: _to_json(getattr(self, name)) for name in _FIELD_NAMES}
        return document | {
            "@timestamp": self.timestamp.isoformat(),
            "delay_seconds": self.delay_seconds,
            "story_key": self.story_key,
            "summary": self.summary,
        }

    @classmethod
    def from_document(cls, document: Mapping[str, Any]) -> Article:
        """Reads what `to_document` wrote. A search may have left `maintext` out."""
        values: dict[str, Any] = {"maintext": ""}
        for name in _FIELD_NAMES:
            value = document.get(name)
            if value is None:
                continue
            if name in _INSTANTS:
                value = datetime.fromisoformat(value)
            elif name in ("facts", "incident"):
                value = Facts.from_document(value)
            values[name] = tuple(value) if isinstance(value, list) else value
        return cls(**values)


_FIELD_NAMES = tuple(f.name for f in fields(Article))


def _whole_characters(text: str) -> str:
    """JSON can carry half an emoji, which no page, database or file can then be written with."""
    try:
        text.encode("utf-32")  # the quickest check, and every copy of an article repeats it
    except UnicodeEncodeError:
        return text.encode(errors="ignore").decode()
    return text


def _to_json(value: object) -> object:
    if isinstance(value, datetime):
        return value.isoformat()
    if isinstance(value, Facts):
        return value.to_document()
    return list(value) if isinstance(value, tuple) else value
