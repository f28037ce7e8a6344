"""The queue of save requests. It lives in the engine, which the desk and the crawler both reach."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

from elasticsearch import NotFoundError, helpers

from ir.article import Document
from ir.engine import Engine
from ir.saved import SaveRequest

_PENDING = {"terms": {"status": ["queued", "running"]}}
_QUEUE_HEAD = 1000


@dataclass(frozen=True)
class SaveQueue:
    engine: Engine

    @property
    def _alias(self) -> str:
        return self.engine.alias("requests")

    def add(self, request: SaveRequest) -> None:
        self.engine.client.index(
            index=self._alias, id=request.id, body=request.to_document(), refresh=True, require_alias=True
        )

    def get(self, request_id: str) -> SaveRequest | None:
        try:
            return SaveRequest.from_document(
                self.engine.client.get(index=self._alias, id=request_id)["_source"]
            )
        except NotFoundError:
            return None

    def update(self, request_id: str, **changes: object) -> bool:
        """Changes only the named fields, so the desk and the crawler never undo each other.

        False when the request has been withdrawn.
        """
        values = {k: v.isoformat() if isinstance(v, datetime) else v for k, v in changes.items()}
        try:
            self.engine.client.update(
                index=self._alias,
                id=request_id,
                body={"doc": values},
                refresh=True,
                retry_on_conflict=5,
                require_alias=True,
            )
        except NotFoundError:
            return False
        return True

    def withdraw(self, request_ids: Sequence[str]) -> None:
        delete_documents(self.engine, "requests", request_ids)

    def due(self, now: datetime) -> list[SaveRequest]:
        """The head of the queue, oldest first and without `page_ids`. Interrupted requests are in it."""
        watched = [{"term": {"watched": True}}, {"range": {"date_due": {"lte": now.isoformat()}}}]
        body = {
            "query": {"bool": {"should": [_PENDING, {"bool": {"filter": watched}}]}},
            "sort": [{"date_due": "asc"}, {"id": "asc"}],
            "size": _QUEUE_HEAD,
            "_source": {"excludes": ["page_ids"]},
        }
        hits = self.engine.client.search(index=self._alias, body=body)["hits"]["hits"]
        return [SaveRequest.from_document(hit["_source"]) for hit in hits]

    def of_collections(self, keys: Collection[str]) -> list[SaveRequest]:
        """The newest first."""
        found = self._find({"terms": {"collection": list(keys)}})
        return sorted(found, key=lambda request: request.date_requested, reverse=True)

    def every(self) -> list[SaveRequest]:
        return self._find({"match_all": {}})

    def listing(self, page_ids: Collection[str]) -> list[SaveRequest]:
        """The requests that brought any of these pages."""
        return self._find({"terms": {"page_ids": list(page_ids)}})

    def _find(self, query: Document) -> list[SaveRequest]:
        return [SaveRequest.from_document(hit["_source"]) for hit in self.engine.scan("requests", query)]


def delete_documents(engine: Engine, kind: str, ids: Collection[str]) -> None:
    if ids:
        actions = [{"_op_type": "delete", "_index": engine.alias(kind), "_id": key} for key in ids]
        helpers.bulk(engine.client, actions, chunk_size=5000, refresh=True, ignore_status=404)
