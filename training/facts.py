"""The questions that the readers ask of a note, with the answers that its label gives."""

from collections import defaultdict
from dataclasses import replace
from datetime import date

from ir.enrich.choosing import likeliest
from ir.enrich.facts.reading import read_incident
from ir.enrich.facts.report import Report
from ir.enrich.facts.scene import ELSEWHERE
from ir.enrich.places import find_places
from ir.enrich.profile import profile_of
from tests.support.enrichment import shipped_rules
from tests.support.notes import as_article
from training.fitting import Case, fit

LOOSENESS = {"incident": 1, "day": 0.5, "scene": 1, "dead": 0.5, "injured": 0.5}
# On the notes that the rules were written for, they are right more often than on any other. This feature
# takes the credit for that, and is then dropped.
_FAMILIAR = "familiar"
# A missed incident shows nowhere, while a false one is there to be dismissed.
_FOR_THE_DOUBT = 0.3
_SIGNS = {"cues": 1, "security": 1, "wording": 1, "named": 1, "ruled": 1}


def cases_of(notes, resembler):
    """By question. Each is answered by the rules, to go on to the next."""
    cases = defaultdict(list)
    for note in notes:

        def record(question, options, note=note):
            if question not in note.get("questions", LOOSENESS):
                return True if question == "incident" else options[0].value
            wanted = _label(question, note["truth"], options)
            features = [option.features for option in options]
            if note["is_familiar"]:
                features = [
                    {**option.features, _FAMILIAR: 3}
                    if option.answer == options[0].answer
                    else option.features
                    for option in options
                ]
            cases[question].append(Case(features, [option.answer == wanted for option in options]))
            return wanted if question == "incident" else options[0].value

        _read(note, record, resembler)
    return cases


def fit_questions(cases):
    """`cases` are several results of `cases_of`."""
    tables = {
        question: fit([case for part in cases for case in part[question]], looseness, _SIGNS)
        for question, looseness in LOOSENESS.items()
    }
    tables["incident"]["any news"] = tables["incident"].get("any news", 0) + _FOR_THE_DOUBT
    return {
        question: {n: w for n, w in table.items() if n != _FAMILIAR} for question, table in tables.items()
    }


def read_with(note, tables, resembler):
    """The note as an article, with what linking needs of its enrichment."""
    article, reading = _read(note, lambda question, options: likeliest(options, tables[question]), resembler)
    if reading and reading.scene:
        towns = dict.fromkeys((reading.scene.name, *article.municipalities))
        article = replace(article, municipalities=tuple(towns))
    return replace(article, facts=reading and reading.facts, link_keys=profile_of(article).keys)


def _read(note, choose, resembler):
    article, rules = as_article(note), shipped_rules()
    report = Report(article.title, article.maintext, article.date_publish, article.url)
    places = find_places(article.title, article.maintext, article.url, None, rules.gazetteer)
    score = rules.classifier.classify(article.title, article.maintext).security_score
    reading = read_incident(report, places, rules, score, choose, resembler)
    return replace(article, municipalities=tuple(place.name for place in places)), reading


def _label(question, truth, options):
    if question == "incident":
        return bool(truth["kind"])
    if question == "day":
        wanted = truth["date"] and date.fromisoformat(truth["date"])
    elif question == "scene":
        wanted = ELSEWHERE if truth.get("elsewhere") else truth["municipality"]
    else:
        return truth[question]
    return wanted if any(option.answer == wanted for option in options) else None
