import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ir.enrich.facts.numerals import number_ending, words_before


def number(text):
    found = number_ending(words_before(text, len(text)))
    return found and found[0]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("foram 07", 7),
        ("02 (dois)", 2),
        ("somaram 1.137", 1137),
        ("1.284,5", 1284.5),
        ("2.5", 2.5),
        ("meio", 0.5),
        ("vinte e sete", 27),
        ("cento e quarenta e duas", 142),
        ("dois mil e trezentos", 2300),
        ("1,5 mil", 1500),
        ("mais de mil", 1000),
        ("entre dois e tres", 3),
        ("as 19h30", None),
        ("em 12/03", None),
        ("varios", None),
        ("", None),
    ],
)
def test_the_number_that_ends_a_text(text, value):
    assert number(text) == value


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.integers(1, 9_999_999), st.integers(0, 99))
def test_any_number_in_brazilian_digits_is_read_back(whole, cents):
    written = f"{whole:,}".replace(",", ".") + f",{cents:02}"
    assert number(f"pesou {written}") == pytest.approx(whole + cents / 100)
