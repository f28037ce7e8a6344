import pytest

from ir.enrich.choosing import WEIGHTS, Option, each, likeliest, steps, weights_of


def options(*answers):
    return [Option(answer, name, {name: 1.0}) for name, answer in enumerate(answers)]


def test_options_of_one_answer_add_up_and_the_best_of_them_is_taken():
    assert likeliest(options("Irati", "Castro", "Castro"), {0: 1.0, 1: 0.5, 2: 0.7}) == 2
    assert likeliest(options("Irati", "Castro", "Toledo"), {0: 1.0, 1: 0.5, 2: 0.7}) == 0


def test_with_nothing_learnt_the_first_option_is_taken():
    assert likeliest(options("Irati", "Castro"), {}) == 0


def test_features_are_the_names_that_hold():
    assert each(["one", False, None, [], *steps("age", 2, (1, 2, 3))]) == dict.fromkeys(
        ["one", "age from 1", "age from 2"], 1.0
    )


@pytest.mark.parametrize(
    "path",
    sorted(set(WEIGHTS.iterdir()) - {WEIGHTS / "resemblance.tsv", WEIGHTS / "gist.tsv"}),
    ids=lambda p: p.stem,
)
def test_every_line_of_a_table_is_a_feature_of_its_own(path):
    assert len(weights_of(path.stem)) == path.read_bytes().count(b"\n") > 0
