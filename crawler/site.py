"""What may be fetched from one site, and what it answers."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlsplit

from ir.urls import ascii_host as ascii_host
from ir.urls import url_key

key_of = lru_cache(maxsize=8192)(url_key)


@dataclass(frozen=True)
class Site:
    # Asked of every address and of every redirect's target.
    allows: Callable[[str], bool]
    # Hosts that an admin named. Only these may be at a private address.
    named_hosts: frozenset[str] = frozenset()
    verify_tls: bool = True
    delay: timedelta | None = None
    name: str = ""  # requests are counted under it
    is_service: bool = False  # an API: its refusals are read, and a rate limit is not waited out in place
    has_token: bool = False  # its operator gave us a token, so robots.txt is not about us


class Validators(NamedTuple):
    etag: str | None = None
    last_modified: str | None = None


@dataclass(frozen=True, slots=True)
class Query:
    """What a page's script adds to an address. With a body, it is a POST."""

    headers: tuple[tuple[str, str], ...] = ()
    body: bytes | None = None


@dataclass(frozen=True, slots=True)
class Reply:
    url: str  # after redirects
    status: int
    body: bytes
    content_type: str | None
    validators: Validators
    fetched_at: datetime

    @property
    def is_unchanged(self) -> bool:
        return self.status == 304


@lru_cache(maxsize=4096)
def host_key(url: str) -> str:
    """One server, whichever scheme is used and with or without `www.`."""
    parts = urlsplit(url)
    host = ascii_host(parts.hostname or "").removeprefix("www.")
    return host if parts.port in (None, 80, 443) else f"{host}:{parts.port}"
