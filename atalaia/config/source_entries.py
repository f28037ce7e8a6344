"""The keys of an entry in portals.yaml that is not a portal: an account, a channel, a mail folder, a feed."""

from __future__ import annotations

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from typing import cast
from urllib.parse import urlsplit

from atalaia.config.secrets import EnvironmentSecret
from crawler.accounts import account_of, kind_of
from crawler.networks import why_left_out
from crawler.portal import Portal
from ir.source_kinds import SOURCE_KIND_LABELS, SourceKind
from ir.urls import host_of, url_key

_ONLY_FOR: dict[str, tuple[SourceKind, ...]] = {
    **dict.fromkeys(("feeds", "include", "exclude", "selectors", "render"), ("portal",)),
    **dict.fromkeys(("user", "senders", "verified_by"), ("mail",)),
    "secret": ("telegram", "mail"),
}
_MAIL_NEEDS = {
    "user": "the mailbox's login",
    "senders": "the addresses or domains whose mail is read",
    "verified_by": "the name with which your mail server starts its Authentication-Results header",
}


def parse_kind(text: str) -> SourceKind:
    if text.lower() not in SOURCE_KIND_LABELS:
        raise ValueError(f"unknown kind {text!r}; write one of {', '.join(SOURCE_KIND_LABELS)}")
    return cast(SourceKind, text.lower())


def parse_secret(text: str) -> EnvironmentSecret:
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]{0,29}", text):  # not repeated, since it may be the secret
        raise ValueError(
            "'secret' takes a name, never the token or password: with 'secret: press', "
            "it is read from ATALAIA_SECRET_PRESS, or from the file named in ATALAIA_SECRET_PRESS_FILE"
        )
    return EnvironmentSecret(text.lower())


def parse_sender(text: str) -> str:
    """An address, or `@domain` for every address there."""
    found = re.fullmatch(r"(?:\*?@|([^\s@<>,;]+)@)?([\w-]+(?:\.[\w-]+)+)", text.strip().lower())
    if not found:
        raise ValueError(f"{text!r} is neither an address nor a domain; write it like imprensa@orgao.example")
    return f"{found[1] or ''}@{found[2]}"


def check_entry(portal: Portal, keys: Collection[str]) -> None:
    """Raises ValueError when the address or the keys do not fit the kind."""
    kind = portal.kind
    if why_left_out(portal.url, kind):
        return  # see `refuse_left_out`
    if (kind == "mail") != (kind_of(portal.url) == "mail"):
        raise ValueError("'kind: mail' and an address like imaps://imap.example/FOLDER go together")
    for key in keys:
        if kind not in _ONLY_FOR.get(key, (kind,)):
            raise ValueError(f"'{key}' is for the kind {' or '.join(_ONLY_FOR[key])}, and this is {kind}")
    if kind not in ("portal", "feed"):
        account_of(portal.url, kind)
    for key, meaning in _MAIL_NEEDS.items() if kind == "mail" else ():
        if not getattr(portal, key):
            raise ValueError(f"a mail folder needs '{key}': {meaning}")


def unlisted_source(url: str, kind: str | None) -> Portal:
    """What listing the bare address would give. Raises ValueError."""
    own_kind = parse_kind(kind) if kind else kind_of(url)
    secret = EnvironmentSecret(own_kind) if own_kind == "telegram" else None
    portal = Portal(name="", url=url, kind=own_kind, secret=secret)
    if own_kind == "mail":
        raise ValueError("list a mail folder in portals.yaml first, with its user, senders and verified_by")
    check_entry(portal, ())
    return replace(portal, name=default_name(portal))


def default_name(portal: Portal) -> str:
    """One that does not change when another account of the same service is listed."""
    with suppress(ValueError):  # an entry that is disabled or left out is not checked
        if portal.kind == "bluesky":
            return f"@{account_of(portal.url, portal.kind)}"
        if portal.kind == "mastodon":
            return f"@{account_of(portal.url, portal.kind)}@{urlsplit(portal.url).netloc}"
    return host_of(portal.url) if portal.kind == "portal" else url_key(portal.url)
