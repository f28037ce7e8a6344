"""The cookies of one chain of redirects. Some portals set one, and redirect to a page that asks for it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import urlsplit

from ir.urls import ascii_host


class _Cookie(NamedTuple):
    pair: str
    is_secure: bool
    has_subdomains: bool


class Cookies:
    """As for a portal, neither the scheme nor `www.` makes another host."""

    def __init__(self) -> None:
        self._jar: dict[tuple[str, str], _Cookie] = {}  # by domain and name

    def take(self, url: str, lines: Iterable[bytes]) -> None:
        host = _domain(urlsplit(url).hostname or "")
        for line in lines:
            pair, *rest = (part.strip() for part in line.decode("latin-1").split(";"))
            attributes = {name.lower(): value for name, _, value in (part.partition("=") for part in rest)}
            domain = _domain(attributes.get("domain", "").lstrip(".").lower())
            is_wide = "." in domain and f".{host}".endswith(f".{domain}")
            key = (domain if is_wide else host, pair.partition("=")[0])
            self._jar[key] = _Cookie(pair, "secure" in attributes, is_wide)

    def header(self, url: str) -> str:
        parts = urlsplit(url)
        host = _domain(parts.hostname or "")
        return "; ".join(
            cookie.pair
            for (domain, _), cookie in self._jar.items()
            if (host == domain or (cookie.has_subdomains and host.endswith(f".{domain}")))
            and (parts.scheme == "https" or not cookie.is_secure)
        )


def _domain(host: str) -> str:
    return ascii_host(host).removeprefix("www.")
