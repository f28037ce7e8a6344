"""Gates that may only rise. When a change lifts a score, lift its gate."""

import random

import pytest

from tests.support.notes import NOTES, as_article, fact_scores, load, read_notes, story_scores

SETS = sorted(NOTES.glob("set-*.jsonl"))
FACTS = {"incident_f1": 0.995, "kind": 0.995, "municipality": 0.99, "date": 0.99}
FACTS |= {"dead": 0.975, "injured": 0.925, "arrested": 0.95, "drugs_kg": 0.99}
# Apart, so that an easier set hides no loss in a harder one.
HELD_OUT = {
    "everyday varied": {"incident_f1": 0.985, "kind": 0.95, "municipality": 0.95, "date": 0.975, "dead": 0.93}
    | {"injured": 0.875, "arrested": 0.925, "drugs_kg": 0.955, "pair_precision": 0.995, "pair_f1": 0.89},
    "week": {"incident_f1": 0.995, "kind": 0.955, "municipality": 0.99, "date": 0.985, "dead": 0.925}
    | {"injured": 0.915, "arrested": 0.98, "drugs_kg": 0.995, "pair_precision": 0.995, "pair_f1": 0.975},
    "portals": {"incident_f1": 0.995, "kind": 0.99, "municipality": 0.965, "date": 0.99, "dead": 0.96}
    | {"injured": 0.795, "arrested": 0.945, "drugs_kg": 0.995, "pair_precision": 0.995, "pair_f1": 0.965},
}


@pytest.fixture(scope="module")
def notes():
    return sorted((note for path in SETS for note in read_notes(path)), key=lambda note: note["date_publish"])


def short_of(gates, scores):
    return {name: scores[name] for name, gate in gates.items() if scores[name] < gate}


def test_facts_and_stories_of_notes_that_arrive_in_order(writer, notes):
    stored = load(writer, list(map(as_article, notes)), batch=150)
    scores = fact_scores(notes, stored) | story_scores(notes, stored)
    assert short_of(FACTS | {"pair_precision": 0.99, "pair_f1": 0.975}, scores) == {}
    assert (scores["placed_wrongly"], scores["swallowed"]) == (0, 0)


@pytest.mark.parametrize("sets", HELD_OUT)
def test_facts_and_stories_of_notes_that_no_rule_or_weight_was_made_from(writer, sets):
    notes = [note for name in sets.split() for note in read_notes(NOTES / "held-out" / f"{name}.jsonl")]
    stored = load(writer, list(map(as_article, notes)), batch=150)
    scores = fact_scores(notes, stored) | story_scores(notes, stored)
    assert short_of(HELD_OUT[sets], scores) == {}
    assert (scores["placed_wrongly"], scores["swallowed"]) == (0, 0)


def test_stories_of_notes_that_arrive_one_at_a_time_in_any_order(writer):
    notes = read_notes(NOTES / "set-0-mixed.jsonl")
    articles = random.Random(1).sample(list(map(as_article, notes)), len(notes))
    scores = story_scores(notes, load(writer, articles, batch=1))
    assert short_of({"pair_precision": 0.98, "pair_f1": 0.91}, scores) == {}
    assert scores["swallowed"] == 0
