from datetime import timedelta

import pytest

from ir.search.counts import Count
from ir.search.errors import QueryError
from ir.search.lookup import find_by_url, get_article, get_articles, get_story, get_versions
from ir.search.options import SearchOptions
from ir.search.overview import overview
from ir.search.request import SearchRequest
from ir.search.results import search
from tests.support.articles import make_article
from tests.support.searching import found, store


def run(engine, text, now=None, **fields):
    return search(engine, SearchRequest(text=text, **fields), SearchOptions(), now)


def shown(passage):
    return "".join(f"[{text}]" if is_match else text for text, is_match in passage)


def test_stems_synonyms_phrases_and_prefixes_are_highlighted_together(library):
    (hit,) = run(library, 'prisao entorpecente "BR-277" ocorr* NOT chuva', ids=("bust",)).hits
    assert shown(hit.title) == "[Prisões] em Maringá"
    assert shown(hit.snippets[0]).startswith(
        "Duas [prisões] por tráfico de [drogas ocorreram] às 14:30 na [BR-277]."
    )


def test_markup_and_emoji_stay_text_in_highlights(library):
    (hit,) = run(library, "livro filho").hits
    assert shown(hit.title) == "Feira 🎪 de <b>[livros]</b>"
    assert shown(hit.snippets[0]) == "Ingressos para os pais 🎪 & [filhos]."


def test_snippets_come_from_where_the_words_are_even_in_strange_texts(engine):
    filler = "A cidade amanheceu calma e o comércio abriu cedo. " * 40
    store(
        engine,
        [
            make_article(id="long", maintext=f"\n {filler}Houve um tiroteio na praça. {filler}"),
            make_article(id="marks", maintext="\ue000falso\ue001 arrastão"),
            make_article(id="huge", maintext="saque " + "x" * 1_100_000),
        ],
    )
    (snippet,) = map(shown, run(engine, "tiroteio").hits[0].snippets)
    assert (
        snippet.startswith("Houve um [tiroteio] na praça.") and snippet.endswith("…") and len(snippet) < 200
    )
    assert "[" not in shown(run(engine, "arrastão").hits[0].snippets[0])
    assert found(engine, "saque") == ["huge"]


def test_sorting_and_paging(library):
    assert (
        found(library, "tema:drogas")
        == found(library, "droga tema:drogas", sort="date")
        == ["copy", "bust", "narco"]
    )
    page = run(library, "tema:drogas", sort="oldest", offset=1, limit=1)
    assert ([hit.article.id for hit in page.hits], page.total, page.has_more) == (["bust"], 3, True)
    with pytest.raises(QueryError, match="first 10000"):
        run(library, "", offset=10_000)


def test_collapsing_shows_each_story_once_and_prefers_the_original(library):
    results = run(library, "tráfico", collapse=True)
    assert {hit.article.id: hit.story_size for hit in results.hits} == {"bust": 2, "narco": 1}
    assert (results.total, results.stories, results.has_more) == (3, 2, False)
    assert found(library, "tema:drogas", collapse=True) == ["bust", "narco"]


def test_collapsing_reads_past_a_story_that_fills_the_page(engine, now):
    crowd = [make_article(story_id="big", date_download=now) for _ in range(60)]
    store(engine, [*crowd, make_article(id="small", date_download=now - timedelta(days=1))])
    assert found(engine, "", collapse=True, limit=2)[1] == "small"


def test_facets_count_every_match_and_the_histogram_only_those_with_a_place_in_time(library, now):
    results = run(library, "droga", now, since=now - timedelta(days=7), facets=True, histogram=True, limit=1)
    assert results.total == 4
    assert results.facets["municipalities"] == (Count("Maringá", 2), Count("Foz do Iguaçu", 1))
    assert [bar.count for bar in results.histogram.bars] == [0, 0, 0, 0, 0, 0, 1, 2]
    assert results.histogram.bars[-1].start.isoformat() == "2026-03-20T00:00:00-03:00"


def test_without_a_period_the_histogram_fits_the_matches(library, now):
    everything, nothing = (run(library, text, now, histogram=True).histogram for text in ("", "zebra"))
    assert (everything.interval, sum(bar.count for bar in everything.bars)) == ("week", 6)
    assert nothing.bars == ()


def test_the_overview_counts_stories_and_leaves_out_undated_backfill(library, now):
    view = overview(library, SearchRequest(since=now - timedelta(days=7)), SearchOptions(), now)
    assert (view.articles, view.stories, view.security, view.previous_articles) == (3, 2, 3, 1)
    assert view.topics == (Count("drogas", 3),)
    assert [(s.article.id, s.articles, s.portals) for s in view.biggest_stories] == [("bust", 2, 2)]


def test_articles_are_looked_up_by_id_address_and_story(library):
    assert get_article(library, "nothing") is None
    assert [a.id for a in get_articles(library, ["theft", "nothing", "bust"])] == ["theft", "bust"]
    assert [a.id for a in get_story(library, "bust")] == ["bust", "copy"]
    assert find_by_url(library, "https://www.tribuna.example/n?utm_source=x").id == "narco"


def test_earlier_versions_come_oldest_first(engine):
    for version in (2, 1):
        document = make_article(id="a", version=version).to_document()
        engine.client.index(index=engine.alias("versions"), body=document, refresh=True)
    assert [article.version for article in get_versions(engine, "a")] == [1, 2]


def test_the_biggest_stories_of_a_huge_period_are_counted_in_full(engine, monkeypatch):
    monkeypatch.setattr("ir.search.overview._COUNTED_IN_FULL", 100)
    stories = ["big"] * 90 + ["medium"] * 50 + [None] * 200
    store(engine, [make_article(url=f"https://a.example/{n}", story_id=s) for n, s in enumerate(stories)])
    view = overview(engine, SearchRequest(), SearchOptions())
    assert [(s.story_id, s.articles) for s in view.biggest_stories] == [("big", 90), ("medium", 50)]


def test_the_stories_of_a_huge_period_are_estimated_from_a_sample(engine, monkeypatch):
    monkeypatch.setattr("ir.search.sampling._SAMPLED_ARTICLES", 200)
    store(engine, [make_article(story_id=f"story{n // 2}") for n in range(800)])
    view = overview(engine, SearchRequest(), SearchOptions())
    assert view.articles == 800 and view.stories == pytest.approx(400, rel=0.2)
