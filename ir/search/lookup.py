"""Articles by id: one of them, its earlier versions, and its story."""

from __future__ import annotations

from collections.abc import Sequence

from ir.article import Article, Document
from ir.engine import Engine
from ir.search.execution import run_searches
from ir.search.filters import in_story
from ir.urls import article_id, clean_url

MAX_VERSIONS = 100
MAX_STORY_ARTICLES = 200


def get_article(engine: Engine, key: str, kind: str = "articles") -> Article | None:
    return next(iter(get_articles(engine, [key], kind)), None)


def get_articles(engine: Engine, ids: Sequence[str], kind: str = "articles") -> list[Article]:
    """Those that exist, in the order asked."""
    batches = [list(ids[start : start + 1000]) for start in range(0, len(ids), 1000)]
    found = {
        article.id: article
        for batch in batches
        for article in _find(engine, kind, {"query": {"terms": {"id": batch}}, "size": len(batch)})
    }
    return [found[key] for key in ids if key in found]


def find_by_url(engine: Engine, url: str, kind: str = "articles") -> Article | None:
    """Whatever its scheme, `www.` or tracking parameters."""
    either = [{"term": {"id": article_id(url)}}, {"terms": {"url": [url, clean_url(url)]}}]
    return next(iter(_find(engine, kind, {"query": {"bool": {"should": either}}, "size": 1})), None)


def get_versions(engine: Engine, key: str) -> list[Article]:
    """The earlier versions, oldest first. The current one is not among them."""
    body = {"query": {"term": {"id": key}}, "sort": [{"version": "desc"}], "size": MAX_VERSIONS}
    return _find(engine, "versions", body)[::-1]


def get_story(engine: Engine, story_id: str) -> list[Article]:
    """The story's articles, copies included, oldest first and without their text."""
    body = {
        "query": in_story(story_id),
        "sort": [{"@timestamp": "asc"}, {"id": "asc"}],
        "size": MAX_STORY_ARTICLES,
        "_source": {"excludes": ["maintext", "link_keys"]},
    }
    return _find(engine, "articles", body)


def _find(engine: Engine, kind: str, body: Document) -> list[Article]:
    (reply,) = run_searches(engine, [kind], [body])
    return [Article.from_document(hit["_source"]) for hit in reply["hits"]["hits"]]
