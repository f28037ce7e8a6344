"""Posts that their author deleted: the text goes, and what stays is that they existed."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import UTC, datetime

from elasticsearch import helpers

from ir import bulk
from ir.article import Article
from ir.engine import Engine
from ir.errors import AtalaiaError
from ir.forget import Removed, delete_matching, remove
from ir.regions import Regions

ERASED_TITLE = "Publicação apagada ou ocultada pelo autor"


def erase(engine: Engine, noticed: Mapping[str, datetime], regions: Regions) -> None:
    """By article id. The indexer's lock must be held, and repeating it is harmless."""
    stored = _stored(engine, list(noticed))
    _mark(engine, {article.id: article for article in stored})
    remove(engine, "articles", [article.id for article in stored], Removed(), regions)
    traces = [_trace(article, noticed[article.id]) for article in stored]
    if refusals := bulk.store(engine, "articles", traces, refresh=True):
        raise AtalaiaError(f"the engine is not taking writes ({next(iter(refusals.values())).reason})")


def redact(engine: Engine, ids: list[str]) -> None:
    """For a thread that lost a post, which its earlier versions and the alerts sent so far may quote."""
    _mark(engine, {f"{article.id}-redacted": article for article in _stored(engine, ids)})
    delete_matching(engine, "versions", {"terms": {"id": ids}})


def restore(engine: Engine, ids: list[str]) -> None:
    """Makes way for posts that are shown again. One that an admin forgot has no trace, and stays so."""
    traces = {"terms": {"id": [article.id for article in _stored(engine, ids) if is_erased(article)]}}
    delete_matching(engine, "forgotten", traces)
    delete_matching(engine, "articles", traces)


def is_erased(article: Article) -> bool:
    return article.source_kind != "portal" and article.date_removed is not None


def _trace(article: Article, noticed: datetime) -> Article:
    return Article(
        id=article.id,
        url=article.url,
        title=ERASED_TITLE,
        maintext="",
        source_kind=article.source_kind,
        portal=article.portal,
        date_publish=article.date_publish,
        date_source=article.date_source,
        date_precision=article.date_precision,
        date_download=article.date_download,
        date_indexed=article.date_indexed,
        date_removed=article.date_removed or noticed,
        backfill=True,  # so that no alert tells of it
        story_id=f"{article.id}-erased",  # its story may be named after it, and goes on without it
        rules_version=article.rules_version,
    )


def _stored(engine: Engine, ids: list[str]) -> list[Article]:
    docs = engine.client.mget(index=engine.alias("articles"), body={"ids": ids})["docs"]
    if any("error" in doc for doc in docs):
        raise AtalaiaError("part of the articles index is unavailable")
    return [Article.from_document(doc["_source"]) for doc in docs if doc["found"]]


def _mark(engine: Engine, articles: Mapping[str, Article]) -> None:
    """Alerts follow the marks. One under the article's own id also bars an import of its old text."""
    now = datetime.now(UTC).isoformat()
    actions = (
        {"_id": key, "_source": {"id": article.id, "url": article.url, "date_forgotten": now}}
        for key, article in articles.items()
    )
    helpers.bulk(engine.client, actions, index=engine.alias("forgotten"), refresh=True, require_alias=True)
