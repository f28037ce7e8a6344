"""A portal, as the admin listed it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from zoneinfo import ZoneInfo

DEFAULT_TIMEZONE = ZoneInfo("America/Sao_Paulo")
SELECTOR_FIELDS = ("title", "maintext", "date_publish", "authors", "description", "image_url")


@dataclass(frozen=True, kw_only=True)
class Portal:
    name: str
    url: str
    enabled: bool = True
    city: str | None = None
    tags: tuple[str, ...] = ()
    feeds: tuple[str, ...] = ()  # addresses of feeds or sitemaps
    include: tuple[str, ...] = ()  # regular expressions: an article's address must hold one of them
    exclude: tuple[str, ...] = ()  # regular expressions: an address that holds one is never fetched
    timezone: ZoneInfo = DEFAULT_TIMEZONE
    delay: timedelta | None = None
    selectors: Mapping[str, str] = field(default_factory=dict)  # one of SELECTOR_FIELDS -> CSS selector
    verify_tls: bool = True
