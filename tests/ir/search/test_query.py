import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ir.search.errors import QueryError
from ir.search.query import build_query
from ir.search.request import SearchRequest
from tests.support.searching import found

MATCHES = {
    "maringa prisao": "bust copy",
    "prisão e Maringá": "bust copy",
    "roubo em Londrina": "theft",
    "roubo maringá": "",
    "Pará": "state",
    "para": "fair",
    "país": "state fair",
    "pai": "theft fair",
    "pais": "theft state fair",
    # Synonyms, of one word and of several, in both directions.
    "droga": "bust copy narco undated",
    "assaltos": "theft",
    "narcotráfico": "bust copy narco",
    "tráfico de drogas na fronteira": "narco",
    "PM": "narco",
    "polícia militar": "narco theft",
    # Operators.
    "roubo OU fronteira": "theft narco",
    "roubo OR fronteira AND chuva": "theft",
    "roubo ou fronteira": "",
    "droga E NÃO maringá": "narco undated",
    "droga NOT (maringá OR cartilha)": "narco",
    "droga -maringá -cartilha": "narco",
    "(roubo OU chuva) E londrina": "theft",
    "NAO droga": "theft state fair",
    "chuva OU NOT (droga OU feira)": "state theft",
    # Phrases and prefixes.
    '"trafico de DROGAS"': "bust copy",
    "“tráfico de drogas”": "bust copy",
    "'tráfico de drogas'": "bust copy",
    '"tráfico de droga"': "",
    '"drogas de tráfico"': "",
    "entorpec*": "narco",
    "PRISÕE*": "bust copy",
    '"polícia mil*"': "narco",
    "titulo:droga": "",
    "título:(roubo OU chuva)": "theft state",
    # Slips.
    '"tráfico de drogas': "bust copy",
    "BR-277": "bust copy",
    "br277": "bust copy",
    "369km": "theft",
    "PM's": "narco",
    "R$ 5": "bust copy",
    "14:30": "bust copy",
    "roubo/carro": "theft",
    "Londrina - roubo: carro?!": "theft",
    "[roubo] {carro}^ ~ \\ / +londrina": "theft",
    # Filters.
    "municipio:maringa": "bust copy",
    'cidade:"FOZ DO IGUACU"': "narco",
    "cidade:Foz do Iguaçu": "narco",
    "cidade:foz do iguacu fronteira": "narco",
    "cidade:(foz do iguaçu OU londrina)": "narco theft",
    "cidade:londrina roubo de carro": "theft",
    "municipality:4108304": "narco",
    "municipio: (londrina OU foz*)": "theft narco",
    'portal:"folha d’oeste"': "copy",
    "portal:tribuna.example": "narco",
    "tema:roubo": "theft",
    'tema:"Roubo e furto"': "theft",
    "droga NÃO tema:drogas": "undated",
    "segurança:não": "state fair undated",
    "tema:drogas desde:24h": "bust copy",
    "data:ontem": "narco",
    "desde:01/03/2026 até:19/03/2026": "narco theft",
    "date:2026-02": "state",
    "data:10/03..19/03": "narco theft",
    "until:30d": "state fair",
}


def test_queries_find_what_they_say(library, now):
    results = {query: set(found(library, query, now)) for query in MATCHES}
    assert results == {query: set(ids.split()) for query, ids in MATCHES.items()}


def test_any_word_widens_the_words_but_not_filters_or_exclusions(library, now):
    assert set(found(library, "roubo de chuva", any_word=True)) == {"theft", "state"}
    assert found(library, "roubo chuva NOT londrina", any_word=True) == ["state"]
    assert found(library, "roubo chuva desde:20d", now, any_word=True) == ["theft"]


def test_the_word_itself_outranks_its_synonym(library):
    assert found(library, "entorpecente")[0] == "narco"


@pytest.mark.parametrize(
    ("query", "cause", "position"),
    [
        ("roubo (carro", "unclosed", 6),
        ("roubo) carro", "unopened", 5),
        ("roubo ()", "empty_group", 6),
        ("roubo E", "nothing_after", 6),
        ("roubo OU OU furto", "nothing_after", 6),
        ("OR roubo", "nothing_before", 0),
        ("roubo tr*co", "wildcard", 8),
        ("roubo a*", "wildcard", 7),
        ("roubo tema:", "no_value", 6),
        ("desde:31/02/2026", "bad_date", 6),
        ("desde:99999999999d", "bad_date", 6),
        ("seguranca:talvez", "bad_flag", 10),
        (" ?!", "no_words", 1),
        ("(" * 500 + "a", "too_deep", 8),
        ("a " * 101, "too_many", 200),
        ("a" * 2001, "too_long", 2000),
    ],
)
def test_a_mistake_is_pointed_at(query, cause, position):
    with pytest.raises(QueryError) as raised:
        build_query(SearchRequest(text=query))
    assert (raised.value.cause, raised.value.position) == (cause, position)
    assert f"character {position + 1}" in str(raised.value)
    assert raised.value.portuguese.endswith(".")


PIECES = [
    *"()\"“'*-/:\\ \x00\ud800ß²",
    " E ",
    " OU ",
    " NOT ",
    "PM",
    "roubo",
    "de",
    "7d",
    "tema:",
    "data:",
    "portal:",
]


@settings(max_examples=120)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=10).map("".join), st.booleans())
def test_whatever_is_typed_is_either_searched_or_explained(library, query, any_word):
    with contextlib.suppress(QueryError):
        assert len(found(library, query, any_word=any_word)) <= 7


def test_a_pasted_paragraph_is_searched(library):
    words = "Polícia Militar prende ladrão após roubo de carro com arma de fogo e morte na fronteira "
    assert "theft" in found(library, words * 3, any_word=True)
    assert found(library, words * 3) == []
