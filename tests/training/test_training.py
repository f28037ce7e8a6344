"""The whole of `python -m training` takes minutes; these run its parts on a few notes."""

from ir.enrich.choosing import points
from ir.enrich.facts.resemblance import Resembler
from ir.enrich.gist import Gists
from tests.support.notes import NOTES, fact_scores, read_notes
from training import facts, stories
from training.cases import kind_cases, plain_cases
from training.fitting import Case, fit
from training.gist import gist_table
from training.variations import variations_of
from training.wording import resemblance_table


def test_a_feature_of_the_right_options_counts_in_favour_unless_its_sign_forbids():
    cases = [Case([{"good": 1, "other thing": 1}, {"bad": 1}], [True, False])] * 5
    weights = fit([*cases, Case([{"rare": 1}, {}], [True, False])], 1, {"other": -1})
    assert (weights["good"] > 0 > weights["bad"], set(weights)) == (True, {"good", "bad"})


def test_tables_learnt_from_one_writer_read_and_link_that_writers_notes():
    notes = [note | {"is_familiar": False} for note in read_notes(NOTES / "writer-01-press.jsonl")]
    resembler = Resembler(resemblance_table([*kind_cases(), *notes]))
    tables = facts.fit_questions([facts.cases_of([*notes, *variations_of(notes), *plain_cases()], resembler)])
    articles = [facts.read_with(note, tables, resembler) for note in notes]
    scores = fact_scores(notes, {article.url: article.to_document() for article in articles})
    assert min(scores[name] for name in ("incident_f1", "municipality", "date", "dead")) > 0.85

    events = {note["url"]: note["truth"]["event"] for note in notes}
    gists = Gists(gist_table(articles, events))
    accounts, look_alikes = stories.accounts_and_look_alikes(articles, events, gists)
    pairs = stories.cases_of(accounts, look_alikes)
    weights = stories.fit_stories(pairs)
    right = [(points(pair.features[0], weights) > 0) == pair.are_right[0] for pair in pairs]
    assert sum(right) / len(right) > 0.95
    joined = stories.deaths_joined(look_alikes, weights)
    assert sum(joined) < len(joined) / 10
