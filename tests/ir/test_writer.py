from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from ir.article import Article
from ir.bulk import PART_ARTICLES
from ir.indices import FORMAT, NewerFormatError, articles_identity, current_index, ensure_indices
from ir.revision import corrected, is_significant_change
from ir.writer import Arrival
from tests.support.articles import make_article
from tests.support.installation import wipe

TEXT = "A polícia prendeu 3 suspeitos de tráfico de drogas em Maringá. Ninguém ficou ferido na abordagem."
UPDATE = " Mais tarde, um quarto homem se apresentou na delegacia com um advogado."


def stored(engine, kind="articles"):
    return [Article.from_document(hit["_source"]) for hit in engine.scan(kind)]


def results(writer, *articles, **options):
    return [outcome.result for outcome in writer.write([Arrival(a, **options) for a in articles])]


@pytest.mark.parametrize(
    ("text", "significant"),
    [
        (TEXT.upper().replace(". ", ".\n\n"), False),
        (TEXT.replace("abordagem", "abordajem").replace("polícia", "policia"), False),
        (TEXT.replace("3", "4"), True),
        (TEXT.replace("prendeu", "não prendeu"), True),
        (TEXT + UPDATE, True),
    ],
)
def test_which_changes_of_text_are_significant(text, significant):
    article = make_article(maintext=TEXT)
    assert is_significant_change(article, replace(article, maintext=text)) is significant


def test_a_new_word_in_the_headline_is_significant():
    article = make_article(title="Homem fica ferido em acidente")
    assert is_significant_change(article, replace(article, title="Homem morre em acidente"))
    assert not is_significant_change(article, replace(article, title="Homem fica ferido em acidente."))


def test_figures_that_trade_places_are_significant_and_moved_sentences_are_not():
    article = make_article(maintext="Houve 2 mortos. Ficaram 3 feridos.")
    assert is_significant_change(article, replace(article, maintext="Houve 3 mortos. Ficaram 2 feridos."))
    assert not is_significant_change(article, replace(article, maintext="Ficaram 3 feridos. Houve 2 mortos."))


def test_a_vaguer_or_drifting_date_does_not_replace_the_stored_one():
    when = datetime(2026, 12, 20, 14, 30, tzinfo=UTC)
    first = make_article(date_publish=when, date_precision="hour")
    for later, precision, expected in [
        (None, None, when),
        (when + timedelta(minutes=40), "hour", when),
        (when - timedelta(hours=14), "day", when),
        (when + timedelta(minutes=7), "minute", when + timedelta(minutes=7)),
    ]:
        assert (
            corrected(first, replace(first, date_publish=later, date_precision=precision)).date_publish
            == expected
        )


def test_an_article_is_enriched_stored_once_and_versioned(engine, writer):
    article = make_article(title="Presos por tráfico de drogas em Maringá", maintext=TEXT)
    variant = replace(article, url=f"{article.url}/?utm_source=x", id="")
    assert results(writer, article, article) == ["created", "unchanged"]
    assert variant.id == article.id
    (first,) = stored(engine)
    assert "drogas" in first.topics and first.story_id and first.date_indexed

    edited = replace(
        article, maintext=TEXT + UPDATE, date_download=article.date_download + timedelta(hours=1)
    )
    assert results(writer, edited, edited) == ["versioned", "unchanged"]
    (second,) = stored(engine)
    assert (second.version, second.story_id, second.maintext) == (2, first.story_id, edited.maintext)
    assert (second.date_download, second.date_modify) == (article.date_download, edited.date_download)
    assert stored(engine, "versions") == [first]


def test_a_batch_repeated_after_a_crash_makes_no_more_versions(engine, writer):
    first = make_article(maintext=TEXT)
    edited = replace(first, maintext=TEXT + UPDATE, date_modify=first.date_download + timedelta(hours=1))
    assert results(writer, first, edited) == ["created", "versioned"]
    assert results(writer, first, edited) == ["unchanged", "unchanged"]
    assert [(a.version, a.maintext) for a in stored(engine)] == [(2, edited.maintext)]

    undone = replace(first, date_modify=edited.date_modify + timedelta(hours=1))
    assert results(writer, undone) == ["versioned"]


def test_an_arrival_waits_behind_a_deferred_one_of_the_same_article(engine, writer):
    article = make_article(maintext=TEXT)
    results(writer, article)
    engine.client.indices.put_settings(index=engine.alias("versions"), body={"index.blocks.write": True})
    edited, signed = replace(article, maintext=TEXT + UPDATE), replace(article, authors=("Redação",))
    assert results(writer, edited, signed) == ["deferred", "deferred"]


def test_better_extraction_corrects_in_place(engine, writer):
    article = make_article(maintext=TEXT + UPDATE)
    results(writer, article)
    assert results(writer, replace(article, maintext=TEXT), source_changed=False) == ["corrected"]
    assert [(a.version, a.maintext) for a in stored(engine)] == [(1, TEXT)]
    assert stored(engine, "versions") == []


@pytest.mark.parametrize("count", [1, 2 * PART_ARTICLES + 1])
def test_each_item_has_its_own_outcome(engine, writer, count):
    articles = [make_article() for _ in range(count)]
    outcomes = writer.write([*map(Arrival, articles), Arrival(make_article(version=2**40))])
    assert [outcome.result for outcome in outcomes] == ["created"] * count + ["rejected"]
    assert "version" in outcomes[-1].reason
    assert {article.id for article in stored(engine)} == {article.id for article in articles}

    engine.client.indices.put_settings(index=engine.alias("articles"), body={"index.blocks.write": True})
    assert results(writer, *(make_article() for _ in range(count))) == ["deferred"] * count


def test_repeating_a_write_that_was_not_refreshed_makes_it_searchable(engine, writer):
    article = make_article()
    writer.write([Arrival(article)], refresh=False)
    assert results(writer, article) == ["unchanged"]
    assert [found.id for found in stored(engine)] == [article.id]


def test_wiped_indices_are_made_again_with_a_new_identity(engine, writer):
    before = articles_identity(engine)
    wipe(engine)
    assert results(writer, make_article()) == ["created"]
    assert articles_identity(engine) != before


def test_an_older_index_is_migrated_a_closed_one_reopened_and_a_newer_one_refused(engine):
    indices, name = engine.client.indices, current_index(engine, "articles")
    indices.put_mapping(index=name, body={"_meta": {"format": FORMAT - 1, "identity": "kept"}})
    indices.close(index=name)
    ensure_indices(engine)
    assert indices.get_mapping(index=name)[name]["mappings"]["_meta"] == {
        "format": FORMAT,
        "identity": "kept",
    }
    assert stored(engine) == []

    indices.put_mapping(index=name, body={"_meta": {"format": FORMAT + 1}})
    with pytest.raises(NewerFormatError, match="upgrade Atalaia"):
        ensure_indices(engine)
