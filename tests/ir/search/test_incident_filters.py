import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ir.facts import KIND_LABELS, Facts
from ir.regions import Region, Regions
from ir.search.errors import QueryError
from ir.search.incident_filters import kinds_named
from ir.search.lookup import get_story
from ir.search.query import build_query
from ir.search.request import SearchRequest
from ir.search.unknown_names import unknown_names
from tests.support.articles import make_article
from tests.support.installation import fresh_engine
from tests.support.searching import found, store

REGIONS = Regions(
    (
        Region("Oeste Paranaense", "Mesorregiões", ("Cascavel", "Guaíra"), ("Oeste",)),
        Region("Faixa de fronteira", "Outras", ("Guaíra",)),
    )
)


@pytest.fixture(scope="module")
def archive(engine_url):
    def report(key, kind, town=None, **facts):
        incident = Facts(kind=kind, municipality=town, **facts)
        return make_article(id=key, incident=incident, municipalities=("Cascavel",))

    articles = [
        report("killing", "homicidio", "Maringá", locality="Jardim Alvorada", dead=1),
        report("attempt", "tentativa_homicidio", "Cascavel", locality="Alvorada", injured=2),
        report("load", "apreensao_drogas", "Guaíra", road="BR-163", drugs_kg=1500.0, arrested=2),
        report("dose", "apreensao_drogas", locality="Vila Alvorada", drugs_kg=0.25),
        report(
            "crash", "acidente_transito", "Palmeira", road="BR-277", dead=3, locality="Distrito de São Luís"
        ),
        report("guns", "apreensao_armas", road="PRC-280", locality="Sítio Cercado"),
        make_article(id="fair", municipalities=("Guaíra",), story_id="new", former_story_ids=("old",)),
        make_article(id="overruled", facts=Facts(kind="homicidio", dead=1)),
        make_article(id="prose", title="Morreu no local: susto na região: dois mortos: veja o tipo: grave"),
    ]
    with fresh_engine(engine_url) as engine:
        store(engine, articles)
        yield engine


@pytest.mark.parametrize(
    ("query", "ids"),
    [
        ("tipo:homicidio", "killing"),
        ("tipo: Homicídios", "killing"),
        ("tipo:tentativa de homicídio feira", "attempt"),
        ("tipo:(homicidio OU tentativa)", "attempt killing"),
        ("tipo:homic*", "attempt killing"),
        ("tipo:drogas", "dose load"),
        ("kind:apreensões", "dose guns load"),
        ("tipo:acidente de feira", "crash"),
        ("local:alvorada", "attempt dose killing"),
        ("local:Jardim Alvorada feira", "attempt killing"),
        ('bairro:"jd. alvorada"', "attempt killing"),
        ("local: vila alvorada", "attempt dose"),
        ("local:sao luis", "crash"),
        ("local:SITIO*", "guns"),
        ("rodovia:BR-277", "crash"),
        ("rodovia:br277", "crash"),
        ("rodovia:BR 277 feira", "crash"),
        ("rodovia:277", "crash"),
        ("rodovia:PR-277", ""),
        ("rodovia:pr-280", "guns"),
        ("rodovia:*", "crash guns load"),
        ("regiao:oeste", "attempt fair load"),
        ("região:faixa de fronteira feira", "fair load"),
        ("tipo:* -regiao:oeste", "crash dose guns killing"),
        ("mortos:>0", "crash killing"),
        ("mortos: > 1", "crash"),
        ("(mortos:1 OU feridos:>=2)", "attempt killing"),
        ("mortos:1..3", "crash killing"),
        ("mortos:<1 presos:<=1", "attempt dose guns"),
        ("kg:>1.000", "load"),
        ("kg:0,1..0.250", "dose"),
        ("kg:0,25", "dose"),
        ("Morreu no local: susto na região: dois mortos: veja o tipo: grave", "prose"),
        ("dois mortos:", "prose"),
        ("tipo: -moto", "prose"),
    ],
)
def test_a_filter_reads_the_storys_incident(archive, query, ids):
    assert sorted(found(archive, query, regions=lambda: REGIONS)) == ids.split()
    assert unknown_names(archive, SearchRequest(text=query, regions=lambda: REGIONS), {}, []) == []


def test_each_kind_answers_to_its_slug_and_its_label_alone():
    for kind, label in KIND_LABELS.items():
        assert kinds_named(kind) == kinds_named(label) == [kind]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("tipo:homicdio", "There is no kind of incident 'homicdio'. Did you mean: homicidio"),
        ("tipo:xyz", "The kinds are: homicidio, tentativa_homicidio,"),
        ("regiao:fronteira", "There is no region 'fronteira'. Did you mean: Faixa de fronteira?"),
        ("regiao:xyz", "The regions are: Oeste Paranaense, Faixa de fronteira."),
        ("local:sitio", "Did you mean: Sítio Cercado?"),
        ("local:" + "a" * 200, "No incident is in a locality"),
        ("rodovia:xyz", "write it as BR-277"),
        ("mortos:dois", "'dois' is not an amount"),
        ("mortos:5..2", "the smaller first"),
        ("mortos:99999999999", "is not an amount"),
    ],
)
def test_a_value_that_names_nothing_is_told(archive, query, message):
    assert found(archive, query, regions=lambda: REGIONS) == []
    (unknown,) = unknown_names(archive, SearchRequest(text=query, regions=lambda: REGIONS), {}, [])
    assert message in unknown.english


def test_an_id_that_was_merged_away_leads_to_its_story(archive):
    assert found(archive, "", story_id="old") == found(archive, "", story_id="new") == ["fair"]
    assert [article.id for article in get_story(archive, "old")] == ["fair"]


_PIECES = [*"()\"'*-> ", " ", " E ", " OU ", "..", "2", "de", "vila", "roubo", "tema:", "{}:", "{}:", "{}: "]


@settings(max_examples=600, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(_PIECES), max_size=7).map("".join))
def test_a_query_that_is_sound_with_a_word_in_its_place_is_sound_with_a_filters_name(pattern):
    with contextlib.suppress(QueryError):
        build_query(SearchRequest(text=pattern.replace("{}", "palavra")))
        for name in ("tipo", "local", "mortos"):
            try:
                build_query(SearchRequest(text=pattern.replace("{}", name)))
            except QueryError as error:
                pytest.fail(f"{name}: {error}")
