import json

from ir.indices import ensure_indices
from tests.support.subjects import store, subject_articles


def test_prints_the_place_of_each_match_and_says_when_it_is_a_sample(atalaia):
    ensure_indices(atalaia.engine)
    articles = store(atalaia.engine, subject_articles(3))
    places = atalaia.json_lines("map", "enchente", "--json")
    assert {place["url"] for place in places} == {a.url for a in articles if "enchente" in a.url}
    assert all(set(place) == {"url", "x", "y"} for place in places)

    atalaia.env["ATALAIA_MAP_MAX_ARTICLES"] = "10"
    done = atalaia.run("map", "--json")
    assert len([json.loads(line) for line in done.stdout.splitlines()]) == 10
    assert "sample of 10 of the 12" in done.stderr


def test_no_match_prints_nothing_and_a_bad_query_is_refused(atalaia):
    assert atalaia.json_lines("map", "--json") == []
    refused = atalaia.run("map", "(enchente")
    assert refused.returncode == 2
    assert "parenthesis" in refused.stderr
