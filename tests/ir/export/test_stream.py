import json
from datetime import UTC, datetime, timedelta

import pytest
from elasticsearch import helpers

from ir.errors import InputError
from ir.export.stream import export_chunks
from ir.search.options import SearchOptions
from ir.search.request import SearchRequest
from tests.support.articles import make_article


def test_every_match_comes_once_and_newest_first_across_pages(engine, monkeypatch):
    monkeypatch.setattr("ir.engine._PAGE", 10)
    start = datetime(2026, 1, 1, tzinfo=UTC)
    # Three instants only, so that ties straddle every page boundary.
    articles = [
        make_article(date_publish=start + timedelta(days=n % 3), portal="Outro" if n < 5 else "Gazeta")
        for n in range(45)
    ]
    actions = ({"_id": article.id, "_source": article.to_document()} for article in articles)
    helpers.bulk(engine.client, actions, index=engine.alias("articles"), refresh=True)

    request = SearchRequest(text="feira", portals=("Gazeta",), limit=5)
    found = [json.loads(line) for line in export_chunks(engine, request, "jsonl", SearchOptions())]

    assert sorted(d["id"] for d in found) == sorted(article.id for article in articles[5:])
    assert [d["@timestamp"] for d in found] == sorted((d["@timestamp"] for d in found), reverse=True)
    with pytest.raises(InputError):
        export_chunks(engine, SearchRequest(text="desde:nunca"), "csv", SearchOptions())
