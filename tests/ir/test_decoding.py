import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ir.decoding import decode, undo_double_encoding

TEXT = "“Operação” em Guaíra – água à vista"


@pytest.mark.parametrize("declared", [None, "utf-8", "cp1252", "nonsense"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_bytes_outrank_a_wrong_declaration(encoding, declared):
    assert decode(TEXT.encode(encoding), declared) == TEXT


def test_another_alphabet_is_read_as_declared():
    assert decode("Новости".encode("cp1251"), "cp1251") == "Новости"


@pytest.mark.parametrize("text", [TEXT, "Guaíra", "Água", "🚨 Atenção ⚠️"])
def test_one_stray_byte_does_not_garble_the_rest(text):
    assert undo_double_encoding(decode(text.encode() + b" Maring\xe1")) == f"{text} Maringá"


def test_capitals_that_look_garbled_are_left_alone():
    text = "“AMANHÃ”, NESTA MANHÃ\xa0OU NÃO…"
    assert undo_double_encoding(text) == text


@settings(derandomize=True, database=None, deadline=None)
@given(st.binary(max_size=40))
def test_any_bytes_give_text_that_can_be_stored(data):
    text = undo_double_encoding(decode(data))
    assert text.encode().decode() == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_an_empty_file_is_no_cause_for_a_warning(encoding, caplog):
    assert (decode("".encode(encoding)), caplog.records) == ("", [])
