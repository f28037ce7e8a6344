"""Articles put into the index exactly as given, tags and stories included."""

from dataclasses import replace
from datetime import UTC, datetime

from elasticsearch import helpers

from ir.search.options import SearchOptions
from ir.search.request import SearchRequest
from ir.search.results import search


def store(engine, articles, kind="articles"):
    now = datetime.now(UTC)
    articles = [replace(a, story_id=a.story_id or a.id, date_indexed=a.date_indexed or now) for a in articles]
    actions = ({"_index": engine.alias(kind), "_id": a.id, "_source": a.to_document()} for a in articles)
    helpers.bulk(engine.client, actions, refresh=True)
    return articles


def found(engine, text, now=None, **fields):
    """The ids of the hits, in order."""
    results = search(engine, SearchRequest(text=text, **fields), SearchOptions(), now)
    return [hit.article.id for hit in results.hits]
