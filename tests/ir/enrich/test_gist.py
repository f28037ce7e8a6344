import math

import pytest

from ir.enrich.gist import Gists, nearness, shipped_gists
from ir.enrich.profile import KeyCounts, profile_of
from tests.support.articles import make_article


def gist(text):
    return shipped_gists().of(profile_of(make_article(title="", maintext=text)).vector(KeyCounts(0, {})))


def test_a_gist_is_the_weighted_direction_of_the_known_words():
    gists = Gists(["faca\t3 0", "bar\t0 2"])
    assert gists.of({"faca": 1.0, "bar": 2.0, "unknown": 9.0}) == pytest.approx((0.6, 0.8))


def test_a_report_without_a_known_word_is_near_nothing():
    assert nearness(gist("Xyzzy qwrt."), gist("Incêndio destrói casa.")) == 0


@pytest.mark.parametrize(
    ("report", "retold", "other"),
    [
        ("Polícia resgata cachorros.", "Cães viviam sem ração.", "Polícia resgata reféns."),
        ("Homem morre esfaqueado.", "Levou golpes de faca.", "Homem morre eletrocutado."),
        ("Ladrões levam bois.", "Furto de gado em fazenda.", "Ladrões levam joias."),
    ],
)
def test_one_subject_in_other_words_is_nearer_than_another_in_the_same_words(report, retold, other):
    assert nearness(gist(report), gist(retold)) > nearness(gist(report), gist(other))
    assert math.isclose(nearness(gist(report), gist(report)), 1)
