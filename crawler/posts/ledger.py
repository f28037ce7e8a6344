"""What the crawl state holds of an account's posts. It holds none of their text."""

from __future__ import annotations

from dataclasses import asdict, dataclass

from crawler.state.memory import PortalMemory


@dataclass(frozen=True, slots=True, kw_only=True)
class PostRecord:
    key: str
    thread: str  # the key of its first post
    article: str  # the id of its thread's article
    url: str
    state: str  # `kept`, `pointer`, `deleted`, or why it was refused
    digest: int
    published: float | None
    edited: float | None
    is_listed: bool  # the account's own list showed it, when last looked at
    seen_at: float
    check_at: float | None  # when to ask whether it is still there

    @property
    def is_live(self) -> bool:
        return self.state in ("kept", "pointer")


class Ledger:
    def __init__(self, memory: PortalMemory) -> None:
        self._memory = memory

    def get(self, key: str) -> PostRecord | None:
        return next(iter(self._select("key = ?", key)), None)

    def thread(self, thread: str) -> list[PostRecord]:
        return self._select("thread = ?", thread)

    def listed_since(self, instant: float) -> list[PostRecord]:
        return self._select("published > ? AND is_listed AND check_at", instant)

    def due(self, instant: float, limit: int) -> list[PostRecord]:
        return self._select("check_at <= ? ORDER BY check_at LIMIT ?", instant, limit)

    def save(self, record: PostRecord) -> None:
        self._memory.database.upsert("posts", asdict(record) | {"portal": self._memory.key})

    def _select(self, condition: str, *parameters: object) -> list[PostRecord]:
        sql = f"SELECT {', '.join(PostRecord.__slots__)} FROM posts WHERE portal = ? AND {condition}"
        return [PostRecord(**row) for row in self._memory.database.all(sql, (self._memory.key, *parameters))]
