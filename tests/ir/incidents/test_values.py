from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ir.enrich.gazetteer import load_gazetteer
from ir.errors import InputError
from ir.facts import FIELDS, Facts
from ir.incidents.values import read_values


def read(*pairs):
    return read_values(pairs, load_gazetteer("PR"), date(2026, 3, 10))


@pytest.mark.parametrize(
    ("pair", "expected"),
    [
        ("kind=Tentativa de homicídio", {"kind": "tentativa_homicidio"}),
        ("tipo=apreensao_drogas", {"kind": "apreensao_drogas"}),
        ("municipality= sao jose dos pinhais", {"municipality": "São José dos Pinhais"}),
        ("cidade=4115200", {"municipality": "Maringá"}),
        ("municipality=", {"municipality": None}),
        ("road=br 277", {"road": "BR-277"}),
        ("date=07/03/2026", {"date": "2026-03-07"}),
        ("dead=0", {"dead": 0}),
        ("drugs_kg=1.137,5", {"drugs_kg": 1137.5}),
        ("drugs_kg=0.150", {"drugs_kg": 0.15}),
    ],
)
def test_values_are_read_as_people_type_them(pair, expected):
    assert read(pair) == expected


@pytest.mark.parametrize(
    ("pairs", "message"),
    [
        (["municipality=Maringa do Sul"], "did you mean"),
        (["kind="], "not one of the kinds"),
        (["dead=-1"], "whole number"),
        (["dead=1", "mortos=2"], "twice"),
        (["drugs_kg=1.137"], "two ways"),
        (["drugs_kg=nan"], "not a number"),
        (["date=2026-03-11"], "future"),
        (["date=31/02/2026"], "not a day"),
        (["victim=Fulano"], "the fields are"),
    ],
)
def test_a_mistake_is_named(pairs, message):
    with pytest.raises(InputError, match=message):
        read(*pairs)


@given(st.sampled_from(FIELDS), st.text(max_size=12) | st.text("0123456789.,/-", max_size=11))
def test_whatever_is_typed_is_refused_or_can_be_stored(name, text):
    with suppress(InputError):
        values = read(f"{name}={text}")
        assert Facts.from_document({"kind": "outro"} | values).to_document()[name] == values[name]
