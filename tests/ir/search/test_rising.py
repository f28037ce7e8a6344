import random
from dataclasses import replace
from datetime import timedelta

import pytest

from ir.search.options import SearchOptions
from ir.search.request import SearchRequest
from ir.search.rising import rising
from ir.search.surprise import Exposure, surprise
from tests.support.articles import make_article
from tests.support.installation import fresh_engine
from tests.support.searching import store

OPTIONS = SearchOptions()
TOWNS = ["Curitiba", "Londrina", "Maringá", "Toledo"]
TOPICS = {"drogas": "Maconha apreendida", "transito": "Colisão deixa feridos", "roubo_furto": "Loja furtada"}


@pytest.fixture(scope="module")
def engine(engine_url, now):
    """Four weeks of steady noise, and then a last day with one thing of each kind."""
    chance = random.Random(1)

    def report(title, topic, town, days, **fields):
        when = now - timedelta(days=days)
        fields = {"date_publish": when, "topics": (topic,), "municipalities": (town,)} | fields
        return make_article(title=f"{title} em {town}", maintext="Texto.", date_download=when, **fields)

    articles = []
    for number in range(500):
        topic, town, days = chance.choice(list(TOPICS)), chance.choice(TOWNS), chance.uniform(0, 28)
        articles += [
            report(TOPICS[topic], topic, town, days, story_id=f"s{number}") for _ in range(1 + number % 3)
        ]
    articles += [report("Explosões de caixas", "armas", "Toledo", 0.1 * n) for n in range(1, 8)]
    articles += [report("Rebelião", "sistema_prisional", "Cascavel", 0.2, story_id="riot") for _ in range(9)]
    articles += [report("Greve", "protesto", "Lapa", 0.3, story_id="wire", copy_of="x") for _ in range(30)]
    articles += [
        report("Arquivo", "homicidio", "Irati", 0.3, date_publish=None, backfill=True) for _ in range(30)
    ]
    with fresh_engine(engine_url) as engine:
        store(engine, articles)
        yield engine


@pytest.mark.parametrize("sampled", [100, 10_000])
def test_what_rises_is_found_and_copies_and_undated_backfill_are_not(engine, now, monkeypatch, sampled):
    monkeypatch.setattr("ir.search.sampling._SAMPLED_ARTICLES", sampled)
    result = rising(engine, SearchRequest(), OPTIONS, now)
    assert [(p.topic, p.municipality, p.stories, p.usual) for p in result.pairs] == [
        ("armas", "Toledo", 7, 0)
    ]
    assert {term.word.lower() for term in result.terms} == {"explosões", "caixas"}
    assert [(s.story.story_id, s.reports) for s in result.stories] == [("riot", 9)]


def test_steady_noise_raises_nothing(engine, now):
    for days in range(1, 15):
        result = rising(engine, SearchRequest(until=now - timedelta(days=days)), OPTIONS, now)
        assert result.has_history
        assert (result.pairs, result.terms, result.stories) == ((), (), ())


def test_what_a_sample_of_the_baseline_missed_is_not_taken_for_a_rise(engine, now, monkeypatch):
    monkeypatch.setattr("ir.search.sampling._SAMPLED_ARTICLES", 15)
    for days in range(1, 6):
        result = rising(engine, SearchRequest(until=now - timedelta(days=days)), OPTIONS, now)
        assert (result.pairs, result.terms) == ((), ())


def test_the_query_filters_what_rises(engine, now):
    result = rising(engine, SearchRequest(text="NOT toledo"), OPTIONS, now)
    assert (result.pairs, result.terms, len(result.stories)) == ((), (), 1)


def test_a_topic_with_no_past_still_rises_when_it_is_all_that_was_asked_for(engine, now):
    assert [p.municipality for p in rising(engine, SearchRequest(topics=("armas",)), OPTIONS, now).pairs] == [
        "Toledo"
    ]


def test_a_new_installation_has_no_usual_level_to_rise_above(engine, now):
    result = rising(engine, SearchRequest(until=now - timedelta(days=27)), OPTIONS, now)
    assert (result.has_history, result.pairs, result.terms) == (False, (), ())


def test_a_day_on_which_everything_triples_is_no_surprise():
    quiet = Exposure(time_ratio=1 / 28, recent_stories=140, baseline_stories=2800)
    assert surprise(60, 560, quiet, 100, OPTIONS) > 0
    assert surprise(60, 560, replace(quiet, recent_stories=300), 100, OPTIONS) == 0
