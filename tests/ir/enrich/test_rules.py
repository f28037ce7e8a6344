import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ir.enrich.options import EnrichOptions
from ir.enrich.rules import load_rules
from ir.errors import InputError

GOOD = "topics:\n  pesca:\n    label: Pesca\n    strong:\n      - rede\n      - tarrafa\n"


def load(text, **options):
    return load_rules(text, "topics.yaml", EnrichOptions(**options))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "1: the file is empty"),
        ("- a\n", "1: expected 'name: value'"),
        ("ignore: [a]\n", "1: the 'topics' section is missing"),
        ("format: 2\n" + GOOD, "1: this Atalaia reads format 1"),
        (GOOD.replace("strong", "strnog"), "4: unknown key 'strnog'; did you mean 'strong'"),
        (GOOD.replace("pesca:", "Pesca ilegal:"), "2: 'Pesca ilegal' is not a slug"),
        (GOOD.replace("    label: Pesca\n", ""), "topic 'pesca' needs a 'label'"),
        ("topics:\n  pesca: {label: Pesca}\n", "2: topic 'pesca' needs terms"),
        (GOOD + "  pesca: {label: Outra, weak: [a]}\n", "7: 'pesca' appears twice"),
        (GOOD + "    security: talvez\n", "7: expected true or false"),
        (GOOD + "\t- anzol\n", "7: indent with spaces"),
        (GOOD + "    weak: [anzol, isca\nignore: []\n", "7: not valid YAML"),
        (GOOD + "      - anzol: sim\n", "7: expected plain text"),
        (GOOD + "      - anzol, isca\n", "7: .*one term a line"),
        (GOOD + "      - *zol\n", "7: a term cannot start with '\\*'"),
        (GOOD + "      - an*\n", "7: .*at least 3 letters"),
        (GOOD + "      - $peixe\n", "7: .*no list named 'peixe'"),
        (GOOD + "      - anzol|\n", "7: .*goes between two words"),
        (GOOD + "      - anzol ...\n", "7: .*goes between two words"),
        (GOOD + "      - anzol|peixe-boi\n", "7: .*a term of its own"),
        (GOOD + "      -\n", "7: .*the term is empty"),
        (GOOD + "      - an\x00zol\n", "7: there is a control character"),
        (GOOD + "lists:\n  peixe: [peixe boi]\n", "8: .*a list holds single words"),
        ("topics: " + "[" * 20 + "]" * 20, "1: nested more than"),
        ("topics: " + "[" * 50_000, "1: .*nest"),
        ("#" * 600_000, " the file is too large"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_mistake_is_named_with_its_line(text, message):
    with pytest.raises(InputError, match=f"^topics.yaml:.*{message}"):
        load(text)


def test_the_version_follows_what_changes_tags():
    same = "# nota\r\ntopics:\r\n  pesca: {label: Outro nome, strong: [Tarrafas, rede]}\r\n"
    assert load(same).version == load(GOOD).version
    assert load(GOOD + "      - anzol\n").version != load(GOOD).version
    assert load(GOOD.replace("strong", "weak")).version != load(GOOD).version


def test_words_that_yaml_would_convert_stay_words():
    assert load("topics:\n  no:\n    label: 190\n    strong: [no, on, 181]\n").topic_labels == {"no": "190"}


@pytest.mark.parametrize(("state", "message"), [("XX", "is not one of"), ("ac", "build-municipalities AC")])
def test_a_state_without_a_table_says_what_to_do(state, message):
    with pytest.raises(InputError, match=message):
        load(GOOD, state=state)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.integers(0, len(GOOD)), st.text("ab1é漢²_-*|$.…,:[]{}&!'\"# \n\t", max_size=8) | st.text(max_size=5)
)
def test_any_edit_loads_or_names_a_line(position, typed):
    try:
        assert load(GOOD[:position] + typed + GOOD[position:]).version
    except InputError as error:
        assert str(error).split(":")[1].isdigit()
