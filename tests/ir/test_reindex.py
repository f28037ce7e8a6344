import threading
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from atalaia.demo.news import demo_articles
from ir.article import Article
from ir.indices import articles_identity, current_index
from ir.reindex import reindex
from ir.writer import Arrival
from tests.support.articles import make_article


def stored(engine):
    return {hit["_id"]: Article.from_document(hit["_source"]) for hit in engine.scan("articles")}


def test_writes_edits_and_removals_made_meanwhile_survive(engine, writer):
    articles = demo_articles(120, datetime.now(UTC))
    writer.write([Arrival(article) for article in articles])
    before, identity = stored(engine), articles_identity(engine)
    edited, removed, added = replace(articles[0], title="Caso tem reviravolta"), articles[1], []
    done = threading.Event()

    def keep_writing():
        while not done.wait(0.05):
            article = make_article()
            added.append((article.id, writer.write([Arrival(article)])[0].result))

    def meddle(_count):
        writer.write([Arrival(edited)])
        engine.client.delete_by_query(
            index=engine.alias("articles"), body={"query": {"term": {"id": removed.id}}}
        )

    thread = threading.Thread(target=keep_writing)
    thread.start()
    try:
        wider = replace(engine, index=replace(engine.index, shards=2))
        reindex(wider, "articles", writer.rules(), (), writer.lock, meddle)
    finally:
        done.set()
        thread.join()

    after = stored(engine)
    assert {result for _, result in added} == {"created"}
    assert after.keys() == (before.keys() - {removed.id}) | {key for key, _ in added}
    assert (after[edited.id].title, after[edited.id].version) == (edited.title, 2)
    assert all(after[a.id].story_id == before[a.id].story_id for a in articles[2:])
    assert current_index(engine, "articles").endswith("-000002")
    assert articles_identity(engine) == identity
    assert reindex(engine, "articles", writer.rules(), (), writer.lock) == len(after)


def test_an_interrupted_run_frees_the_disk_of_its_copy(engine, writer):
    writer.write([Arrival(make_article())])

    def interrupt(_count):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        reindex(engine, "articles", writer.rules(), (), writer.lock, interrupt)
    indices = engine.client.indices.get_alias(index=f"{engine.alias('articles')}-*").body
    assert list(indices) == [current_index(engine, "articles")]
    assert len(stored(engine)) == 1


def test_the_command_applies_edited_topics(atalaia):
    line = '{"url": "https://g.example/1", "title": "PM apreende maconha", "maintext": "Tráfico de drogas."}'
    assert atalaia.run("import", "-", input=line).returncode == 0
    (before,) = atalaia.articles()
    topics = atalaia.config / "topics.yaml"
    topics.write_text(topics.read_text().replace(" drogas:\n", " narcoticos:\n"))
    assert "run 'atalaia reindex'" in atalaia.run("status").stdout

    done = atalaia.run("reindex")
    assert done.returncode == 0, done.stderr
    (after,) = atalaia.articles()
    assert "drogas" in before.topics and "narcoticos" in after.topics
    assert after.rules_version != before.rules_version
    assert (after.story_id, after.date_indexed) == (before.story_id, before.date_indexed)
