import pytest

from ir.enrich.municipalities import load_municipalities
from ir.search.request import SearchRequest
from ir.search.unknown_names import unknown_names
from tests.support.articles import make_article
from tests.support.installation import fresh_engine
from tests.support.searching import store

TOPICS = {"drogas": "Drogas", "roubo_furto": "Roubo e furto", "violencia_mulher": "Violência contra a mulher"}


@pytest.fixture(scope="module")
def ask(engine_url):
    with fresh_engine(engine_url) as engine:
        store(
            engine,
            [make_article(url="https://gazeta.example/a", portal="Gazeta do Norte", topics=("extinto",))],
        )
        yield lambda text, **more: unknown_names(
            engine, SearchRequest(text=text, **more), TOPICS, load_municipalities()
        )


@pytest.mark.parametrize(
    "query",
    [
        "xyz titulo:xyz desde:7d",
        'tema:furto tema:DROG* tema:"Roubo e furto" tema:"violência contra a mulher" tema:extinto',
        'cidade:maringa cidade:Ponta Grossa cidade:foz* cidade:4106902 cidade:"diamante d\'oeste"',
        'portal:"gazeta do norte" site:www.gazeta.example portal:gaz*',
    ],
)
def test_a_name_that_exists_is_not_questioned_even_with_no_news(ask, query):
    assert ask(query) == []


@pytest.mark.parametrize(
    ("query", "corrected"),
    [
        ("roubo municipio:Curitba hoje", "roubo municipio:Curitiba hoje"),
        ("cidade:(toledo OU Cascavell)", "cidade:(toledo OU Cascavel)"),
        ("cidade:foz", 'cidade:"Foz do Iguaçu"'),
        ("cidade:“Ponta Grosa” furto", 'cidade:"Ponta Grossa" furto'),
        ('cidade:"Ponta Grosa', 'cidade:"Ponta Grossa"'),
        ("golpe -tema:droga", "golpe -tema:drogas"),
        ("tema:roubos", "tema:roubo_furto"),
        ("portal:gazeta.exemple", 'portal:"gazeta.example"'),
        ('portal:"Gazeta Norte"', 'portal:"Gazeta do Norte"'),
    ],
)
def test_the_nearest_name_mends_the_query(ask, query, corrected):
    (unknown,) = ask(query)
    assert unknown.corrected(query, unknown.suggestions[0]) == corrected
    assert ask(corrected) == []


def test_with_nothing_near_only_the_topics_are_listed(ask):
    topic, town = ask("tema:xyz", typed_filters=(("municipality", ("9999999",)), ("since", ("7d",))))
    assert topic.english == "There is no topic 'xyz'. The topics are: drogas, roubo_furto, violencia_mulher."
    assert (town.value, town.suggestions) == ("9999999", ())
