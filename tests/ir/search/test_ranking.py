import random
from datetime import timedelta

import pytest

from ir.search.joining import ask_engine
from tests.support.articles import make_article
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


def test_the_newest_of_many_equal_matches_make_the_shortlist(engine, now, monkeypatch):
    hours = list(range(30))
    random.Random(1).shuffle(hours)
    store(
        engine, [make_article(id=str(n), title="Nota", date_publish=now - timedelta(hours=n)) for n in hours]
    )
    monkeypatch.setattr("ir.search.ranking._SHORTLIST", 5)
    assert found(engine, "feira gratuita", now, limit=4) == ["0", "1", "2", "3"]
