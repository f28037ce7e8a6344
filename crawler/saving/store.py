"""The index of saved pages, and the question of whether an address has been stored anywhere."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from ir.article import Article
from ir.engine import Engine
from ir.enrich.pipeline import enrich
from ir.enrich.rules import Rules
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


@dataclass(frozen=True)
class SavedPages:
    engine: Engine
    rules: Callable[[], Rules]

    def find(self, urls: Sequence[str]) -> dict[str, Stored]:
        """By address, for those that are known."""
        ids = {url: article_id(url) for url in urls}
        wanted = list(ids.values())
        found: dict[str, Stored] = {}
        for start in range(0, len(wanted), _LOOK_UP_BATCH):
            found |= self._find(wanted[start : start + _LOOK_UP_BATCH])
        return {url: found[key] for url, key in ids.items() if key in found}

    def add(self, article: Article, reached_by: Sequence[str], links: Sequence[str]) -> None:
        """The page is searchable when this returns."""
        now = datetime.now(UTC)
        page = replace(enrich(article, self.rules()), date_indexed=now, date_modify=article.date_download)
        aliases = sorted({article.id, *map(article_id, reached_by)})
        self.engine.client.index(
            index=self.engine.alias("saved"),
            id=page.id,
            body=page.to_document() | {"aliases": aliases, "links": list(links[:_MAX_LINKS])},
            refresh=True,
            require_alias=True,
        )

    def add_alias(self, page_id: str, url: str) -> None:
        """Does nothing for an article: only saved pages keep their other addresses."""
        self.engine.client.options(ignore_status=404).update(
            index=self.engine.alias("saved"),
            id=page_id,
            body={"script": {"source": _ADD_ALIAS, "params": {"alias": article_id(url)}}},
            refresh=True,
            retry_on_conflict=3,
        )

    def _find(self, ids: list[str]) -> dict[str, Stored]:
        client, alias = self.engine.client, self.engine.alias
        body = {
            "query": {"terms": {"aliases": ids}},
            "_source": ["aliases", "links", "date_publish"],
            "size": 2 * len(ids),
        }
        found = {
            key: Stored(hit["_id"], hit["_source"]["links"], hit["_source"]["date_publish"] is not None)
            for hit in client.search(index=alias("saved"), body=body)["hits"]["hits"]
            for key in hit["_source"]["aliases"]
        }
        for kind in ("articles", "forgotten"):
            for document in client.mget(index=alias(kind), body={"ids": ids}, source=False)["docs"]:
                if document.get("found"):
                    found[document["_id"]] = Stored(document["_id"], is_forgotten=kind == "forgotten")
        return found
