"""What the address of an account, a channel or a mail folder says."""

from __future__ import annotations

import re
from urllib.parse import unquote, urlsplit

from crawler.networks import TELEGRAM_HOSTS
from ir.source_kinds import SourceKind

BLUESKY_HOST = "bsky.app"
_PATHS = {
    "bluesky": (r"/profile/@?(did:[a-z]+:[\w.:%-]+|[\w-]+(?:\.[\w-]+)+)", "https://bsky.app/profile/HANDLE"),
    "mastodon": (r"/(?:@|users/)(\w[\w.-]*)(?<!\.rss)", "https://SERVER/@NAME, on the account's own server"),
    "telegram": (r"/@?(c/\d+|[A-Za-z]\w+)", "https://t.me/NAME, or https://t.me/c/NUMBER for a private one"),
}


def kind_of(url: str) -> SourceKind:
    """For an entry that names none. A Mastodon server and a feed cannot be told by their address."""
    parts = urlsplit(url)
    host = (parts.hostname or "").removeprefix("www.")
    if parts.scheme in ("imap", "imaps"):
        return "mail"
    return "bluesky" if host == BLUESKY_HOST else "telegram" if host in TELEGRAM_HOSTS else "portal"


def likely_kind(url: str) -> SourceKind | None:
    """Only a hint for the admin: some portals have such addresses too."""
    path = unquote(urlsplit(url).path).rstrip("/")
    if re.search(r"(/feed|[/.](rss|atom|xml|json))$", path):
        return "feed"
    return "mastodon" if re.fullmatch(_PATHS["mastodon"][0], path) else None


def account_of(url: str, kind: SourceKind) -> str:
    """Its handle, name or folder. Raises ValueError for an address that names none."""
    path = unquote(urlsplit(url).path).rstrip("/")
    if kind == "mail":
        return path.lstrip("/") or "INBOX"
    pattern, form = _PATHS[kind]
    if found := re.fullmatch(pattern, path):
        return found[1]
    raise ValueError(f"this is not the address of a {kind.title()} account; write it like {form}")


def origin_of(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}"


def service_of(url: str, kind: SourceKind) -> str:
    """The origin that is asked. An address that is not on the service's usual host is asked at its own."""
    usual = {"bluesky": "https://public.api.bsky.app", "telegram": "https://api.telegram.org"}
    return usual[kind] if kind in usual and kind_of(url) == kind else origin_of(url)
