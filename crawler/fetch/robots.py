"""What a host's robots.txt allows."""

from __future__ import annotations

import re
import time
from dataclasses import dataclass, field
from datetime import timedelta

from protego import Protego

from ir.decoding import decode

AGENT = "Atalaia"
LIFETIME = timedelta(hours=2)
# RFC 9309 asks that at least this much be read.
MAX_BYTES = 500 * 1024
_MAX_DELAY_SECONDS = 24 * 3600
# Admins copy the name from their logs, with what follows it. RFC 9309 ends a name at any other character.
_VERSION = re.compile(rf"(user-agent[ \t]*:[ \t]*{AGENT})(?![a-z_-])[^\r\n]*", re.IGNORECASE)


@dataclass(frozen=True)
class Robots:
    _rules: Protego
    _read_at: float = field(default_factory=time.monotonic)

    @classmethod
    def parse(cls, body: bytes) -> Robots:
        return cls(Protego.parse(_VERSION.sub(r"\1", decode(body[:MAX_BYTES]))))

    def allows(self, url: str) -> bool:
        return self._rules.can_fetch(url, AGENT)

    @property
    def delay(self) -> timedelta:
        seconds = self._rules.crawl_delay(AGENT) or 0
        return timedelta(seconds=min(seconds, _MAX_DELAY_SECONDS) if seconds > 0 else 0)

    @property
    def sitemaps(self) -> list[str]:
        return list(self._rules.sitemaps)

    @property
    def is_current(self) -> bool:
        return time.monotonic() - self._read_at < LIFETIME.total_seconds()
