import contextlib
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ir.analysis.synonyms import MAX_RULES, apply_synonyms, parse_synonyms
from ir.errors import InputError
from ir.indices import current_index
from tests.support.articles import make_article
from tests.support.searching import found, store


def test_rules_are_read_whatever_the_spacing_and_line_ends():
    text = "\ufeff# armas\r\n,\r\n arma ;\tarmamento, # nota\rberro=>revo\u0301lver,  arma\u00a0de fogo\n"
    assert parse_synonyms(text, "s.txt") == ["arma, armamento", "berro => revólver, arma de fogo"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("droga", "at least two terms"),
        ("droga,", "at least two terms"),
        ("droga =>", "missing"),
        ("a => b => c", "only one"),
        ("droga = entorpecente", "commas"),
        ("droga, !!!", "no letter"),
        ("droga, " + "x " * 20, "limited"),
    ],
)
def test_a_bad_line_is_named(line, cause):
    with pytest.raises(InputError, match=rf"^s\.txt:3: .*{cause}"):
        parse_synonyms(f"# c\narma, armamento\n{line}\n", "s.txt")


def test_an_endless_list_is_refused():
    with pytest.raises(InputError, match="at most"):
        parse_synonyms("a, b\n" * (MAX_RULES + 1), "s.txt")


@given(st.text("ab é,=>#\n\\"))
def test_what_was_read_reads_the_same_again(text):
    with contextlib.suppress(InputError):
        rules = parse_synonyms(text, "s.txt")
        assert parse_synonyms("\n".join(rules), "s.txt") == rules


def test_an_edit_reaches_stored_and_saved_articles_while_searches_go_on(engine):
    article = make_article(id="a", title="Berro apreendido")
    store(engine, [article])
    store(engine, [article], "saved")
    assert found(engine, "revólver") == []
    with ThreadPoolExecutor() as pool:
        change = pool.submit(apply_synonyms, engine, ["berro, revólver"])
        while not change.done():
            assert found(engine, "berro") == ["a"]
    assert change.result()
    assert found(engine, "revolveres") == found(engine, "revolveres", kinds=("saved",)) == ["a"]
    assert not apply_synonyms(engine, ["berro, revólver"])

    with pytest.raises(InputError, match="'x, !!'"):
        apply_synonyms(engine, ["a, b", "x, !!", "c, d"])
    assert found(engine, "revólver") == ["a"]


def test_an_index_left_closed_is_reopened(engine):
    store(engine, [make_article(id="a", title="Tiroteio")])
    engine.client.indices.close(index=current_index(engine, "articles"))
    assert not apply_synonyms(engine, [])
    assert found(engine, "tiroteio") == ["a"]


@pytest.mark.parametrize(
    "line",
    [
        "droga: entorpecente, narcótico",
        "droga\tentorpecente\tnarcótico",
        "droga - entorpecente, narcótico",
        "droga – entorpecente / narcótico",
        "droga/entorpecente, narcótico",
        "droga (entorpecente), narcótico // nota",
        "1. droga, entorpecente, narcótico",
        '"droga";"entorpecente, narcótico";""',
    ],
)
def test_terms_are_set_apart_however_that_was_written(line):
    assert parse_synonyms(line, "s") == ["droga, entorpecente, narcótico"]


def test_marks_inside_a_term_stay_and_any_arrow_points_one_way():
    rules = ["ex-marido, km/h, 14:30, Cambé/PR, calibre .38", "a → a, b"]
    assert parse_synonyms("\n".join(rules), "s") == [rules[0], "a => a, b"]
