"""The index of saved pages, and the question of whether an address has been stored anywhere."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from elasticsearch import ConflictError

from ir.article import Article, Document
from ir.engine import Engine
from ir.enrich.pipeline import enrich
from ir.enrich.rules import Rules
from ir.saved import SaveRequest, copy_id, keeper_mark
from ir.urls import article_id

_LOOK_UP_BATCH = 1000
_MAX_LINKS = 500
_ADD_ALIAS = "if (ctx._source.aliases.size() < 100) { ctx._source.aliases.add(params.alias) }"


@dataclass(frozen=True, slots=True)
class Stored:
    id: str
    links: Sequence[str] = ()
    is_dated: bool = False
    is_forgotten: bool = False
    is_article: bool = False  # in the archive, and not a saved page


@dataclass(frozen=True)
class SavedPages:
    engine: Engine
    rules: Callable[[], Rules]
    # With one, only its collection's copies are known: another's hold the text and the time of that saving.
    request: SaveRequest | None = None

    def find(self, urls: Sequence[str]) -> dict[str, Stored]:
        """By address, for those that are known. Of several copies, the newest."""
        ids = {url: article_id(url) for url in urls}
        wanted = list(ids.values())
        found: dict[str, Stored] = {}
        for start in range(0, len(wanted), _LOOK_UP_BATCH):
            found |= self._find(wanted[start : start + _LOOK_UP_BATCH])
        return {url: found[key] for url, key in ids.items() if key in found}

    def add(self, article: Article, reached_by: Sequence[str], links: Sequence[str]) -> str:
        """The new copy's id. It replaces no other, and is searchable when this returns."""
        now = datetime.now(UTC)
        page = replace(enrich(article, self.rules()), date_indexed=now, date_modify=article.date_download)
        aliases = sorted({article.id, *map(article_id, reached_by)})
        if self.request:
            aliases.append(keeper_mark(self.request.collection))
        extras = {"aliases": aliases, "links": list(links[:_MAX_LINKS])}
        try:
            return self._create(page, extras)
        except ConflictError:
            return self._create(replace(page, id=copy_id(page.id)), extras)

    def says_the_same(self, page_id: str, article: Article) -> bool:
        client = self.engine.client.options(ignore_status=404)
        kept = client.get(index=self.engine.alias("saved"), id=page_id).body.get("_source", {})
        return all(kept.get(name) == getattr(article, name) for name in ("title", "description", "maintext"))

    def add_alias(self, page_id: str, url: str) -> None:
        """Does nothing for an article: only saved pages keep their other addresses."""
        self.engine.client.options(ignore_status=404).update(
            index=self.engine.alias("saved"),
            id=page_id,
            body={"script": {"source": _ADD_ALIAS, "params": {"alias": article_id(url)}}},
            refresh=True,
            retry_on_conflict=3,
        )

    def _create(self, page: Article, extras: Document) -> str:
        self.engine.client.index(
            index=self.engine.alias("saved"),
            id=page.id,
            body=page.to_document() | extras,
            op_type="create",
            refresh=True,
            require_alias=True,
        )
        return page.id

    def _find(self, ids: list[str]) -> dict[str, Stored]:
        client, alias = self.engine.client, self.engine.alias
        wanted: list[Document] = [{"terms": {"aliases": ids}}]
        if self.request:
            marked = {"term": {"aliases": keeper_mark(self.request.collection)}}
            wanted.append({"bool": {"should": [marked, {"ids": {"values": list(self.request.page_ids)}}]}})
        body = {
            "query": {"bool": {"filter": wanted}},
            "sort": [{"date_download": "desc"}],
            "_source": ["aliases", "links", "date_publish"],
            "size": 2 * len(ids),
        }
        found = {
            key: Stored(hit["_id"], hit["_source"]["links"], hit["_source"]["date_publish"] is not None)
            for hit in reversed(client.search(index=alias("saved"), body=body)["hits"]["hits"])
            for key in hit["_source"]["aliases"]
        }
        for kind in ("articles", "forgotten"):
            for document in client.mget(index=alias(kind), body={"ids": ids}, source=False)["docs"]:
                if document.get("found"):
                    found[document["_id"]] = Stored(
                        document["_id"], is_forgotten=kind == "forgotten", is_article=kind == "articles"
                    )
        return found
