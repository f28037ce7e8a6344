"""A stable share of the portal list, for one of several crawlers."""

from __future__ import annotations

import re
from dataclasses import dataclass

from crawler.portal import Portal
from crawler.site import host_key
from crawler.state.records import mark
from ir.errors import InputError

_MAX_SHARDS = 256


@dataclass(frozen=True)
class Shard:
    number: int = 1
    count: int = 1

    @classmethod
    def parse(cls, text: str) -> Shard:
        match = re.fullmatch(r"\s*([0-9]{1,4})\s*/\s*([0-9]{1,4})\s*", text)
        if not match or not 1 <= int(match[1]) <= int(match[2]) <= _MAX_SHARDS:
            raise InputError(
                f"--shard takes I/N, with I from 1 to N and N up to {_MAX_SHARDS}, such as 2/3; got {text!r}"
            )
        return cls(int(match[1]), int(match[2]))

    @property
    def arguments(self) -> list[str]:
        """What gives another command this same share."""
        return ["--shard", f"{self.number}/{self.count}"] if self.count > 1 else []

    def holds(self, portal: Portal) -> bool:
        """By rendezvous hashing of the host, so that an added shard moves only the hosts that it takes."""
        host = host_key(portal.url)
        return max(range(1, self.count + 1), key=lambda number: mark(host, number)) == self.number

    def lock_name(self, job: str) -> str:
        return job if self.count == 1 else f"{job}-{self.number}-of-{self.count}"
