"""What a kind of source must do for the shared loop."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from typing import Any

from crawler.portal import Portal
from crawler.posts.post import Batch, Post
from crawler.posts.services import Services
from crawler.session import PortalSession


@dataclass(frozen=True)
class Reading:
    position: dict[str, Any]  # the reader's own to change; it is saved once each batch is stored
    is_afresh: bool  # nothing may be taken as stored
    is_thorough: bool  # all of `max_age` is to be gone through again, where that is cheap


class Reader(ABC):
    """Its methods raise FetchError."""

    shows_deletions = False

    def __init__(self, session: PortalSession, listed: Sequence[Portal], services: Services) -> None:
        self.session, self.portal, self.listed, self.services = session, session.portal, listed, services

    @abstractmethod
    def read(self, reading: Reading) -> AsyncIterator[Batch]:
        """It is resumed only when the batch is stored."""

    async def look_up(self, keys: Sequence[str]) -> dict[str, Post | None]:
        """None for a post that the service says is gone. One that it cannot speak for is left out."""
        return {}
