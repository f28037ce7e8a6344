"""The kinds of source that an article can come from."""

from __future__ import annotations

from typing import Literal

SourceKind = Literal["portal", "feed", "bluesky", "mastodon", "telegram", "mail"]

SOURCE_KIND_LABELS: dict[str, str] = {
    "portal": "Portal",
    "feed": "Feed",
    "bluesky": "Bluesky",
    "mastodon": "Mastodon",
    "telegram": "Telegram",
    "mail": "E-mail",
}
# A mail has no page. Its article's address is on this host, which is reserved never to exist.
MAIL_HOST = "mail.invalid"
