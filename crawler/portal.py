"""A portal or another source, as the admin listed it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Protocol
from zoneinfo import ZoneInfo

from ir.source_kinds import SourceKind

DEFAULT_TIMEZONE = ZoneInfo("America/Sao_Paulo")
SELECTOR_FIELDS = ("title", "maintext", "date_publish", "authors", "description", "image_url")


class Secret(Protocol):
    def read(self) -> str:
        """Read anew at each use, and never kept in the record. Raises InputError when it is not set."""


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
    public_only: bool = False  # being listed does not let its hosts be at a private address
    render: bool | None = None  # whether a browser runs its scripts; None leaves it to what its pages show
    kind: SourceKind = "portal"
    secret: Secret | None = None  # a bot's token, or a mailbox's password
    user: str | None = None  # a mailbox's login
    senders: tuple[str, ...] = ()  # whose mail is read: addresses, or `@domain`
    verified_by: str | None = None  # the mail server whose word on a sender is trusted
