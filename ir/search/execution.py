"""Several searches in one round trip, which the engine runs side by side."""

from __future__ import annotations

import time
from collections.abc import Sequence

from elastic_transport import TransportError
from elasticsearch import BadRequestError

from ir.article import Document
from ir.engine import Engine
from ir.search.errors import QueryError

# An index is closed for a moment while its synonyms change.
_REOPENING = ("index_closed_exception", "no_shard_available", "all shards failed", "index closed")
_HEADER = {
    # Replicas refresh at different moments. Asking the same ones keeps pages and later searches consistent.
    "preference": "atalaia",
    # Until the index changes, the engine answers a repeated search from memory.
    "request_cache": True,
}
_TOO_COMPLEX = ("too_many_clauses", "too_many_nested", "max_nested_depth", "too_complex", "maxClauseCount")
_PAUSES_SECONDS = (0.1, 0.2, 0.4, 0.8, 1.5, 3)


class SearchFailedError(TransportError):
    """The engine took the request and could not answer it in full. It is one of ENGINE_ERRORS."""

    def __str__(self) -> str:
        return str(self.message)


def run_searches(engine: Engine, kinds: Sequence[str], bodies: Sequence[Document]) -> list[Document]:
    """The replies, in order. A partial answer is a failure: it would pass for a complete one."""
    if not bodies:
        return []
    index = ",".join(map(engine.alias, kinds))
    lines = [line for body in bodies for line in (_HEADER, body)]
    pauses = list(reversed(_PAUSES_SECONDS))
    while True:
        try:
            replies: list[Document] = engine.client.msearch(index=index, body=lines)["responses"]
            failure = next(filter(None, map(_failure, replies)), "")
        except BadRequestError as error:
            failure = str(error.body)
        if not failure:
            return replies
        if any(sign in failure for sign in _TOO_COMPLEX):
            raise QueryError("too_complex")
        is_passing = any(sign in failure for sign in _REOPENING) and "illegal_argument" not in failure
        if not (pauses and is_passing):
            raise SearchFailedError(f"a search failed: {failure[:500]}")
        time.sleep(pauses.pop())


def _failure(reply: Document) -> str:
    if "error" in reply:
        return str(reply["error"])
    shards = reply["_shards"]
    return str(shards.get("failures", "no_shard_available")) if shards.get("failed") else ""
