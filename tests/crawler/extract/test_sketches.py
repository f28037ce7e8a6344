from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.sketches import (
    extract_sketch,
    found_and_expected,
    read_pairs,
    read_sketches,
    with_details,
)

SKETCHES = Path(__file__).parent / "sketches"
ARTICLES = read_sketches(SKETCHES / "articles.txt")
OTHERS = read_sketches(SKETCHES / "others.txt")
MARKUPS = [sketch["markup"] for sketch in (*ARTICLES.values(), *OTHERS.values())]


def check(sketch):
    found, expected = found_and_expected(sketch)
    assert found == expected


@pytest.mark.parametrize("name", ARTICLES)
def test_layout_gives_its_fields(name):
    check(ARTICLES[name])


@pytest.mark.parametrize("name", OTHERS)
def test_page_without_a_story_is_refused(name):
    found = extract_sketch(OTHERS[name])
    assert (found.is_article, found.wants_fallback) == (False, False)


@pytest.mark.parametrize(("line", "date"), read_pairs(SKETCHES / "dates.txt"))
def test_date_is_read_and_left_out_of_the_text(line, date):
    check({**with_details(line), "date": date})


@pytest.mark.parametrize(("line", "authors"), read_pairs(SKETCHES / "bylines.txt"))
def test_byline_is_read_and_left_out_of_the_text(line, authors):
    check({**with_details(f"{line}</div><div>25/12/2026 14:30"), "authors": authors})


def test_when_the_event_took_place_stays_in_a_bulletin_and_does_not_date_it():
    fields = "<p>Data: 22/12/2026 - 03h10</p><p>Local: Estrada rural</p>"
    markup = f"$NAV<div><h1>$T</h1><div>{fields}$P</div><p>Publicado em 25/12/2026 14:30</p></div>"
    found, _ = found_and_expected({**with_details(""), "markup": markup})
    assert (found["date"], found["body"][0]) == ("2026-12-25T14:30", "Data: 22/12/2026 - 03h10")


@pytest.mark.parametrize(
    "sentence",
    [
        "Entre os detidos está o homem que anunciava a carga em um grupo de WhatsApp.",
        "Entre em contato com a delegacia pelo WhatsApp quem souber do dono da carga.",
        "Comentários em redes sociais ajudaram a polícia a achar o caminhão.",
    ],
)
def test_sentence_that_resembles_a_pitch_stays(sentence):
    markup = f"<h1>$T</h1><div><p>$1</p><p>{sentence}</p><p>$2</p></div>"
    assert extract_sketch({**with_details(""), "markup": markup}).maintext.splitlines()[1] == sentence


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.sampled_from(MARKUPS), st.sampled_from(MARKUPS), st.integers(0, 600), st.integers(0, 600))
def test_any_splice_of_two_layouts_gets_a_consistent_answer(first, second, end, start):
    found = extract_sketch({**with_details(""), "markup": first[:end] + second[start:]})
    assert found.is_article == (found.reason is None)
    assert not found.is_article or (found.title and found.maintext)
