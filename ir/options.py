"""Where the engine is, and how our indices are laid out in it."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path

from ir.urls import is_web_url


@dataclass(frozen=True, kw_only=True)
class EngineOptions:
    # Elasticsearch or OpenSearch; several nodes are separated by commas. None runs a private node.
    url: str | None = field(default=None, repr=False)
    username: str | None = None
    password: str | None = field(default=None, repr=False)
    password_file: Path | None = None
    # The certificate authority that signed the engine's certificate.
    ca_file: Path | None = None
    # The private node's port. None picks a free one.
    port: int | None = None
    # The private node's Java heap.
    heap: str = "1g"

    def __post_init__(self) -> None:
        if not all(map(is_web_url, self.urls)):
            raise ValueError("url must look like http://host:9200, with commas between several")
        if len({url.partition(":")[0].lower() for url in self.urls}) > 1:
            raise ValueError("url mixes http:// and https://; use one of them for every node")
        if not re.fullmatch(r"[1-9]\d*[mgMG]", self.heap):
            raise ValueError("heap must look like 512m or 2g")
        if self.port is not None and not 0 < self.port < 65536:
            raise ValueError("port must be between 1 and 65535")

    @property
    def urls(self) -> list[str]:
        return [url.strip() for url in (self.url or "").split(",") if url.strip()]


@dataclass(frozen=True, kw_only=True)
class IndexOptions:
    prefix: str = "atalaia"
    # Primary shards of the articles index. A change takes effect at the next reindex.
    shards: int = 1
    # Copies of each shard. None keeps one copy when there is a second node to hold it.
    replicas: int | None = None
    # Articles older than this are removed. None keeps them for ever.
    retention: timedelta | None = None

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[a-z0-9][a-z0-9_.-]{0,99}", self.prefix):
            raise ValueError("prefix may hold only lower-case letters, digits, '-', '_' and '.'")
        if self.shards < 1 or (self.replicas or 0) < 0:
            raise ValueError("shards must be at least 1 and replicas at least 0")
        if self.retention is not None and self.retention < timedelta(days=1):
            raise ValueError("retention must be at least 1d")
