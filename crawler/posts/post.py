"""What every kind of source gives: posts, in batches."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

# Why a post is not stored. The first three concern the source's admin, and show in its health.
Refusal = Literal[
    "forged_sender", "too_large", "unreadable", "repost", "reply", "not_public", "unlisted_sender"
]
REPORTED = ("forged_sender", "too_large", "unreadable")


@dataclass(frozen=True, slots=True, kw_only=True)
class Post:
    key: str  # the service's own name for it
    url: str = ""
    text: str = ""
    pictures: str = ""  # their descriptions, which may hold the whole of a note that was posted as one
    title: str = ""
    published: datetime | None = None
    is_day_only: bool = False
    edited: datetime | None = None
    parent: str | None = None  # the key of the same author's post that it continues
    needs_parent: bool = False  # it is public only as part of a thread
    links: tuple[str, ...] = ()
    card: str = ""  # the linked page's title and description, as the service shows them
    author: str = ""
    domain: str = ""  # its origin, where its address does not tell
    language: str | None = None
    spare_url: str = ""  # for when `url` already names another article
    refusal: Refusal | None = None


@dataclass(frozen=True)
class Batch:
    posts: list[Post] = field(default_factory=list)
    # Every post published after this instant is among them, so one that is not may have been deleted.
    whole_since: float | None = None
