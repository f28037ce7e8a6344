"""What a feed or a sitemap lists."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime, tzinfo
from typing import Literal, NamedTuple

from crawler.scope import Scope


class Entry(NamedTuple):
    url: str
    title: str = ""
    published: datetime | None = None
    modified: datetime | None = None

    @property
    def latest(self) -> datetime | None:
        return max(filter(None, (self.published, self.modified)), default=None)


@dataclass(frozen=True)
class SourceContext:
    url: str
    scope: Scope
    timezone: tzinfo
    max_bytes: int  # once decompressed
    content_type: str | None = None


@dataclass(frozen=True)
class SourceContent:
    kind: Literal["feed", "sitemap", "index"]
    entries: tuple[Entry, ...]  # those within the portal; for an index, its sitemaps
