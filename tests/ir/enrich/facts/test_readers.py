from pathlib import Path

import pytest

from tests.support.enrichment import enriched


def cases(name):
    lines = (Path(__file__).parent / f"{name}-cases.txt").read_text(encoding="utf-8").splitlines()
    rows = [line.split(" | ") for line in lines if not line.startswith("#")]
    return pytest.mark.parametrize(("expected", "title", "text"), rows, ids=[row[1] for row in rows])


@cases("kind")
def test_the_kind_is_read_and_other_news_is_no_incident(expected, title, text):
    facts = enriched(title, text).facts
    assert (facts.kind if facts else "none") == expected


@cases("count")
def test_each_person_is_counted_once(expected, title, text):
    facts = enriched(title, text).facts
    assert f"{facts.dead} {facts.injured} {facts.arrested}" == expected


@cases("drug")
def test_drugs_are_summed_in_kilograms(expected, title, text):
    assert enriched(title, text).facts.drugs_kg == float(expected)
