import random
from dataclasses import replace
from datetime import timedelta

import pytest

from ir.search.joining import ask_engine
from ir.search.options import SearchOptions
from ir.search.request import SearchRequest
from ir.search.results import search
from tests.support.articles import make_article
from tests.support.installation import fresh_engine
from tests.support.searching import found, store


@pytest.mark.parametrize(
    ("text", "joins"),
    [
        ("polícia militar", True),
        ("𝐮𝐫𝐠𝐞𝐧𝐭𝐞 policiais militares", True),
        ("tráfico drogas", True),
        ("PM prende", False),
        ("militar polícia", False),
        ("roubo carro", False),
    ],
)
def test_the_engine_tells_which_words_make_up_a_synonym(library, text, joins):
    assert ask_engine(library)(text) is joins


def test_a_shortlist_keeps_the_order_of_the_full_scores(engine, now, monkeypatch):
    filler = " A cidade amanheceu calma." * 5
    texts = {
        "newer": "Houve furto de cabos no centro.",
        "older": "Houve furto de cabos no centro.",
        "apart": "Cabos no centro, furto de novo.",
        **{f"long{n}": "Cabos caídos e um furto." + filler * n for n in range(1, 9)},
    }
    ages = {key: now - timedelta(hours=hours) for hours, key in enumerate(texts)}
    store(
        engine,
        [make_article(id=k, title="Nota", maintext=texts[k], date_publish=ages[k]) for k in reversed(texts)],
    )
    monkeypatch.setattr("ir.search.ranking._SHORTLIST", 5)
    assert found(engine, "furto de cabos", now, limit=4) == list(texts)[:4]
    assert found(engine, "furto de cabos", now, offset=4, limit=20) == list(texts)[4:]


@pytest.fixture(scope="module")
def crowd(engine_url, now):
    """Many equal scores and instants, in several segments. Rough and full scores disagree on the synonyms."""
    draw = random.Random(2)
    with fresh_engine(engine_url, synonyms=["furto, roubo"]) as engine:
        for batch in range(3):
            articles = [
                make_article(
                    id=f"{draw.random()}",
                    title=draw.choice(["Nota", "Roubo", "Roubo e mais roubo"]),
                    maintext=draw.choice(["Furto. ", "Roubo. "]) * draw.randint(1, 3)
                    + "Calma. " * draw.randint(0, 2),
                    date_publish=now - timedelta(days=draw.choice([1, 1, 1, 2, 3 + number])),
                    story_id="big" if number < 12 else f"{batch}-{number // 2}",
                )
                for number in range(30)
            ]
            store(engine, articles)
        yield engine


@pytest.mark.parametrize("collapse", [False, True])
@pytest.mark.parametrize(
    ("text", "sort"),
    [("furto", "relevance"), ("fur* OU rou*", "relevance"), ("", "date"), ("furto", "oldest")],
)
def test_pages_of_any_size_give_each_result_once_and_in_one_order(
    crowd, now, monkeypatch, text, sort, collapse
):
    monkeypatch.setattr("ir.search.ranking._SHORTLIST", 16)
    monkeypatch.setattr("ir.search.ranking.MAX_BATCH", 32)
    request = SearchRequest(text=text, sort=sort, collapse=collapse, highlight=False)

    def paged(limit):
        listed, has_more = [], True
        while has_more:
            page = search(crowd, replace(request, offset=len(listed), limit=limit), SearchOptions(), now)
            listed += [hit.article.story_id if collapse else hit.article.id for hit in page.hits]
            has_more = page.has_more
        return listed

    whole = paged(100)
    assert len(set(whole)) == len(whole) == (28 if collapse else 90)
    assert paged(7) == whole


def test_the_newest_of_many_equal_matches_make_the_shortlist(engine, now, monkeypatch):
    hours = list(range(30))
    random.Random(1).shuffle(hours)
    store(
        engine, [make_article(id=str(n), title="Nota", date_publish=now - timedelta(hours=n)) for n in hours]
    )
    monkeypatch.setattr("ir.search.ranking._SHORTLIST", 5)
    assert found(engine, "feira gratuita", now, limit=4) == ["0", "1", "2", "3"]
