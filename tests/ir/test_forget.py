from dataclasses import replace
from datetime import UTC, datetime, timedelta

from elasticsearch import helpers

from ir.forget import Removed, Selection, allow_again, apply_retention, forget
from ir.writer import Arrival
from tests.support.articles import make_article

NOW = datetime.now(UTC)


def write(writer, *articles):
    return [outcome.result for outcome in writer.write([Arrival(article) for article in articles])]


def stored(engine, kind="articles", field="url"):
    return {hit["_source"][field] for hit in engine.scan(kind)}


def put(engine, kind, *documents):
    actions = ({"_id": document["id"], "_source": document} for document in documents)
    helpers.bulk(engine.client, actions, index=engine.alias(kind), refresh=True)


def days_old(days, **fields):
    return make_article(date_publish=NOW - timedelta(days=days), **fields)


def test_an_address_goes_with_its_versions_and_saved_page_and_stays_away(engine, writer):
    article, other, unseen = make_article(url="https://gazeta.example/a"), make_article(), make_article()
    write(writer, article, other, *(replace(a, title="Polícia desmente boato") for a in (article, other)))
    put(engine, "saved", article.to_document())

    urls = ("http://www.gazeta.example/a/?utm_source=x", unseen.url)
    assert forget(engine, writer.lock, Selection(urls=urls)) == Removed(articles=2, versions=1)

    assert stored(engine) == stored(engine, "versions") == {other.url}
    assert stored(engine, "saved") == set()
    assert write(writer, article, unseen) == ["forgotten", "forgotten"]
    assert allow_again(engine, [article.url]) == 1
    assert write(writer, article, unseen) == ["created", "forgotten"]


def test_portal_and_age_narrow_each_other_and_nothing_selects_nothing(engine, writer):
    old, recent = days_old(100, portal="Gazeta do Norte"), days_old(1, portal="Gazeta do Norte")
    elsewhere = days_old(100, url="https://www.outro.example/a", portal="Outro")
    write(writer, old, recent, elsewhere)

    assert forget(engine, writer.lock, Selection()) == Removed()
    forget(engine, writer.lock, Selection(portals=("gazeta do norte",), before=NOW - timedelta(days=30)))
    assert stored(engine) == {recent.url, elsewhere.url}
    forget(engine, writer.lock, Selection(portals=("outro.example",)))
    assert stored(engine) == {recent.url}
    assert write(writer, old, elsewhere) == ["forgotten", "forgotten"]


def test_the_first_copy_stands_in_for_a_forgotten_original(engine, writer):
    original = days_old(3)
    first, second = days_old(2, copy_of=original.id), days_old(1, copy_of=original.id)
    put(engine, "articles", *(article.to_document() for article in (second, first, original)))

    forget(engine, writer.lock, Selection(urls=(original.url,)))

    links = {hit["_id"]: hit["_source"]["copy_of"] for hit in engine.scan("articles")}
    assert links == {first.id: None, second.id: first.id}


def test_retention_removes_old_articles_and_bars_those_a_crawl_could_bring_back(engine, writer):
    dated, recent, undated = days_old(40), days_old(29), make_article(date_download=NOW - timedelta(days=40))
    held = days_old(50)
    write(writer, dated, recent, undated, held)
    put(engine, "saved", days_old(900).to_document())
    week = timedelta(days=7)
    spared = frozenset({held.id, *map(str, range(70_000))})  # more than one clause takes

    assert apply_retention(engine, writer.lock, week, lambda: spared) == Removed()
    limited = replace(engine, index=replace(engine.index, retention=timedelta(days=30)))
    assert apply_retention(limited, writer.lock, week, lambda: spared).articles == 2

    assert stored(engine) == {recent.url, held.url}
    assert stored(engine, "forgotten") == {undated.url}
    assert len(stored(engine, "saved")) == 1


def test_retention_spares_what_is_collected_while_it_runs(engine, writer):
    held, loose = days_old(50), days_old(60)
    write(writer, held, loose)
    answers = iter([frozenset(), frozenset({held.id})])
    limited = replace(engine, index=replace(engine.index, retention=timedelta(days=30)))
    apply_retention(limited, writer.lock, timedelta(days=7), lambda: next(answers))
    assert stored(engine) == {held.url}
