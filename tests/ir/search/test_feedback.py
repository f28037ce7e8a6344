from dataclasses import replace

import pytest

from ir.search.feedback import added_words, refine, refine_blindly, share_a_subject
from ir.search.options import SearchOptions
from ir.search.request import SearchRequest
from ir.search.results import search
from ir.search.rocchio import shift
from tests.support.articles import make_article
from tests.support.installation import fresh_engine
from tests.support.searching import store

OPTIONS = SearchOptions()
TEXTS = {
    "fraud1": "🎣 Golpe do Pix lesa aposentados com ligações e transferências.",
    "fraud2": "Novo golpe faz aposentados atenderem ligações e mandarem transferências por Pix, diz PM.",
    "fraud3": "Aposentados perdem economias em transferências por Pix depois de ligações.",
    "fight1": "Golpe do lutador decide torneio de judô.",
    "fight2": "Golpe do lutador encerra torneio de judô.",
    "odd": "Bubalinocultor Zacarias Wojcik resgata búfala Mimosa atolada em várzea do Guaraqueçaba em Pix.",
    "odd2": "Bubalinocultor Zacarias Wojcik resgata búfala Mimosa atolada em várzea do Guaraqueçaba.",
    **{f"other{n}": f"Prefeitura inaugura a creche número {n}." for n in range(10)},
}


@pytest.fixture(scope="module")
def engine(engine_url):
    with fresh_engine(engine_url) as engine:
        store(
            engine,
            [
                make_article(id=key, title="Notícia", maintext=text, story_id=key.replace("odd2", "odd"))
                for key, text in TEXTS.items()
            ],
        )
        yield engine


def ranking(engine, request):
    return [hit.article.id for hit in search(engine, request, OPTIONS).hits]


@pytest.mark.parametrize("method", ["rocchio", "ide_regular", "ide_dec_hi"])
def test_judgments_lift_similar_articles_and_reach_those_without_the_word(engine, method):
    request = SearchRequest(text="golpe")
    assert ranking(engine, request)[-1] == "fraud2"
    refined = refine(
        engine, request, replace(OPTIONS, feedback_method=method), ["fraud1"], ["fight1", "fight2"]
    )
    assert ranking(engine, refined)[:2] == ["fraud1", "fraud2"]
    assert "fraud3" in ranking(engine, refined)
    assert {"Pix", "aposentados", "ligações", "transferências"} <= set(added_words(refined))
    assert not {"do", "com", "golpe", "judô"} & set(added_words(refined))


def test_irrelevant_judgments_alone_push_their_like_down(engine):
    refined = refine(engine, SearchRequest(text="golpe"), OPTIONS, irrelevant=["fight1"])
    assert ranking(engine, refined)[:2] == ["fraud1", "fraud2"]
    assert added_words(refined) == []


def test_exclusions_bind_what_feedback_adds(engine):
    refined = refine(engine, SearchRequest(text="golpe NOT economias"), OPTIONS, ["fraud1"])
    assert "fraud3" not in ranking(engine, refined)


def test_a_removed_word_stays_out_however_it_is_spelt(engine):
    words = added_words(refine(engine, SearchRequest(text="golpe"), OPTIONS, ["fraud1"], removed=["ligacao"]))
    assert "ligações" not in words and "Pix" in words


def test_judgments_of_vanished_articles_change_nothing(engine):
    assert refine(engine, SearchRequest(text="golpe"), OPTIONS, ["gone"]) == SearchRequest(text="golpe")


def test_pseudo_relevance_feedback_learns_from_the_best_matches(engine):
    assert "judô" in added_words(refine_blindly(engine, SearchRequest(text="lutador"), OPTIONS))


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        ("rocchio", {"a": 2, "b": -0.5, "c": -0.5}),
        ("ide_regular", {"a": 4, "b": -1, "c": -1}),
        ("ide_dec_hi", {"a": 4, "b": -1}),
    ],
)
def test_the_formulas(method, expected):
    options = SearchOptions(feedback_method=method, beta=2, gamma=1)
    assert shift([{"a": 1}, {"a": 1}], [{"b": 1}, {"c": 1}], options) == expected


def test_similar_articles_are_found_for_one_whose_strongest_words_only_its_own_story_has(engine):
    assert set(ranking(engine, refine(engine, SearchRequest(), OPTIONS, ["odd"]))) > {"odd", "odd2", "fraud1"}
    similar = ranking(engine, refine(engine, SearchRequest(), OPTIONS, ["fraud1"]))
    assert set(similar) == {"fraud1", "fraud2", "fraud3"}


@pytest.mark.parametrize(
    ("before", "after", "is_same"),
    [
        ("tráfico", "trafico", True),
        ("prisão", "PRISÕES em Toledo", True),
        ("trafic*", "traficante", True),
        ("PM", "pm prende", True),
        ("maconha", "titulo:maconha", True),
        ("tema:drogas", "tema:drogas maconha", True),
        ("", "desde:7d", True),
        ("golpe NÃO futebol", "incêndio NÃO futebol", False),
        ("golpe desde:ontem tema:drogas", "incêndio desde:ontem tema:drogas", False),
        ("golpe para idosos", "vagas para creche", False),
        ("maconha", "cigarro -maconha", False),
        ("maconha", "", False),
        ("", "maconha", False),
    ],
)
def test_two_queries_share_a_subject_when_they_seek_a_same_word(engine, before, after, is_same):
    assert share_a_subject(engine, SearchRequest(text=before), SearchRequest(text=after)) is is_same
