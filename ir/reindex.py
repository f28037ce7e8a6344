"""Copies an index under today's rules and analyzers and moves the alias, while writes and searches go on."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from elasticsearch import helpers
from filelock import FileLock

from ir.article import Article, Document
from ir.batching import batched
from ir.engine import ENGINE_ERRORS, Engine
from ir.enrich.pipeline import enrich
from ir.enrich.rules import Rules
from ir.enrich.tracing import with_traced_towns
from ir.errors import AtalaiaError
from ir.indices import current_index, index_body, index_name
from ir.snapshots import delete_indices

_BATCH = 500
# Writes from other hosts can become visible out of order, so each pass starts this far before its mark.
_OVERLAP = 500
_FEW_ENOUGH_TO_LOCK = 2 * _OVERLAP
_MAX_CATCH_UPS = 5
_STRAGGLER_SECONDS = 2
_CONFLICT = 409

Marks = list[int]  # each shard's highest sequence number


def reindex(
    engine: Engine,
    kind: str,
    rules: Rules,
    synonyms: Sequence[str],
    lock: FileLock,
    advance: Callable[[int], None] = lambda count: None,
) -> int:
    """The number of articles afterwards. Nothing changes until the alias moves, so a crash is harmless."""
    alias, old = engine.alias(kind), current_index(engine, kind)
    indices = engine.client.indices
    described = indices.get(index=f"{alias}-0*", expand_wildcards="all").body
    delete_indices(engine, [name for name in described.keys() - {old} if not described[name]["aliases"]])
    new = index_name(engine, kind, int(old.rpartition("-")[2]) + 1)
    identity = described[old]["mappings"]["_meta"]["identity"]
    indices.create(index=new, body=index_body(engine, kind, synonyms, identity))
    copier = _Copier(engine, old, new, int(described[old]["settings"]["index"]["number_of_shards"]), rules)

    try:
        marks = copier.copy_nearly_all(advance)
    except BaseException:
        # Often the copy has filled the disk, and the engine takes no articles until it is gone.
        with suppress(*ENGINE_ERRORS):
            delete_indices(engine, [new])
        raise
    with lock:
        marks, _ = copier.catch_up(marks)
        copier.drop_deleted()
        actions = [{"remove": {"index": old, "alias": alias}}, {"add": {"index": new, "alias": alias}}]
        indices.update_aliases(body={"actions": actions})
        # Another host does not share our lock, and may have been writing as the alias moved.
        time.sleep(_STRAGGLER_SECONDS)
        copier.catch_up(marks)
    delete_indices(engine, [old])
    return copier.count(new)


@dataclass(frozen=True)
class _Copier:
    engine: Engine
    old: str
    new: str
    shards: int
    rules: Rules

    def copy_nearly_all(self, advance: Callable[[int], None]) -> Marks:
        marks = self.marks()
        self.copy({"match_all": {}}, advance=advance)
        for _ in range(_MAX_CATCH_UPS):
            marks, copied = self.catch_up(marks)
            if copied <= _FEW_ENOUGH_TO_LOCK * self.shards:
                break
        return marks

    def marks(self) -> Marks:
        self.engine.client.indices.refresh(index=self.old)
        body = {"size": 1, "_source": False, "sort": [{"_seq_no": "desc"}]}
        replies = (
            self.engine.client.search(index=self.old, body=body, preference=f"_shards:{shard}")
            for shard in range(self.shards)
        )
        return [next((int(hit["sort"][0]) for hit in reply["hits"]["hits"]), -1) for reply in replies]

    def catch_up(self, since: Marks) -> tuple[Marks, int]:
        marks = self.marks()
        copied = sum(
            self.copy({"range": {"_seq_no": {"gt": mark - _OVERLAP}}}, f"_shards:{shard}")
            for shard, mark in enumerate(since)
        )
        return marks, copied

    def copy(
        self, query: Document, preference: str | None = None, advance: Callable[[int], None] | None = None
    ) -> int:
        copied = 0
        for hits in self._batches(self.old, {"query": query, "version": True}, preference):
            _, failures = helpers.bulk(
                self.engine.client, self._actions(hits), raise_on_error=False, max_retries=6
            )
            assert isinstance(failures, list)
            # A conflict means that the copy is already as new.
            if item := next((f["index"] for f in failures if f["index"]["status"] != _CONFLICT), None):
                raise AtalaiaError(
                    f"the engine refused the copy of {item['_id']}: {item.get('error')}. {self.old} is kept."
                )
            copied += len(hits)
            if advance:
                advance(len(hits))
        self.engine.client.indices.refresh(index=self.new)
        return copied

    def drop_deleted(self) -> None:
        """Removes the copies of what was forgotten meanwhile."""
        if self.count(self.new) == self.count(self.old):
            return
        for hits in self._batches(self.new, {"_source": False}):
            ids = [hit["_id"] for hit in hits]
            docs = self.engine.client.mget(index=self.old, body={"ids": ids}, source=False)["docs"]
            gone = [doc["_id"] for doc in docs if doc.get("found") is False]
            helpers.bulk(
                self.engine.client, ({"_op_type": "delete", "_index": self.new, "_id": i} for i in gone)
            )
        self.engine.client.indices.refresh(index=self.new)

    def count(self, index: str) -> int:
        return int(self.engine.client.count(index=index)["count"])

    def _actions(self, hits: list[Document]) -> Iterator[Document]:
        tagged = [enrich(Article.from_document(hit["_source"]), self.rules) for hit in hits]
        for hit, article in zip(hits, with_traced_towns(self.engine, tagged, self.rules), strict=True):
            yield {
                "_index": self.new,
                "_id": hit["_id"],
                "version": hit["_version"],
                "version_type": "external",
                "_source": hit["_source"] | article.to_document(),
            }

    def _batches(self, index: str, body: Document, preference: str | None = None) -> Iterator[list[Document]]:
        options: Document = {"preference": preference} if preference else {}
        hits = helpers.scan(self.engine.client, index=index, query=body, size=_BATCH, scroll="10m", **options)
        yield from batched(hits, _BATCH)
