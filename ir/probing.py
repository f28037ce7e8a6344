"""What a probe of one portal found, as plain data for the command line and the desk."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from ir.article import Article
from ir.health import PortalHealth


@dataclass(frozen=True, kw_only=True)
class ProbedSource:
    kind: Literal["front", "feed", "index", "sitemap", "listing"]
    url: str
    entries: int = 0  # of a front page, its links to likely articles
    newest: datetime | None = None
    error: str | None = None  # why it could not be read, in English
    error_label: str | None = None  # and in Portuguese


@dataclass(frozen=True, kw_only=True)
class ProbeReport:
    health: PortalHealth  # its coverage is of the listed articles that the probe got to
    address: str  # the one to list: the scheme and host that answered, with the path that was asked for
    wider: str | None  # where the front page's articles are, when none lies under the probed address
    sources: tuple[ProbedSource, ...]
    samples: tuple[Article, ...]
    passed_over: Mapping[str, int]  # fetched pages by reason, the commonest first

    @property
    def can_be_followed(self) -> bool:
        return self.health.status in ("ok", "warning")
