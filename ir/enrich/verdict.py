"""How much each feature says for or against two sets of reports being of one event."""

from __future__ import annotations

from dataclasses import dataclass

from ir.enrich.likeness import Side, features, wording

# Points are roughly log-odds. The same kind, town and day just suffice, except in a metropolis, and one
# particular that differs undoes them: hiding a second death is worse than counting one twice.
SAME_EVENT = 6.0
WORTH_A_LOOK = 3.5
# A merge hides a whole incident, so it needs more than a report needs to join one.
SURELY_SAME_EVENT = 8.0

POINTS = {
    "same kind": 1.5, "a rare kind": 1.0, "related kind": 0.7, "other kind": -2.5,
    "same town": 3.0, "same city": 2.5, "same metropolis": 1.3, "town named in passing": 0.5,
    "other town": -10.0, "other town, in a follow-up": -3.5, "other town, guessed": -1.0,
    "same day": 2.3, "same night": 0.5, "next day": -1.5, "other day": -5.0,
    "other day, in a follow-up": -1.5,
    "told at the same time": 1.0, "told days apart": -3.0, "happened after it was told": -3.5,
    "same locality": 2.0, "both in the centre": 0.7, "other locality": -2.5,
    "same street": 2.0, "other street": -2.0,
    "same road": 1.0, "other road": -3.0, "same kilometre": 2.0, "other kilometre": -3.0,
    "same hour": 1.5, "same part of the day": 0.4, "other hour": -2.5,
    "same age": 2.3, "age off by one": 0.5, "other ages": -3.0, "ages of others, perhaps": -0.7,
    "other ages, in a follow-up": -2.0,
    "same person": 4.5, "other people": -2.0, "same name": 1.0,
    "same vehicle": 2.0, "other vehicle": -2.0,
    "same weapon": 0.3, "other weapon": -2.5, "same goods": 0.3, "other goods": -2.5,
    "same victim": 0.0, "other victim": -1.5, "same traffic": 0.5, "other traffic": -2.0,
    "same weight": 3.0, "near weight": 1.0, "other weight": -3.5,
    "same sum": 2.0, "other sum": -1.0, "same venue": 1.0, "other venue": -2.0,
    "both with a death": 0.3, "both with several dead": 1.5, "other toll": 0.0, "a death in only one": -1.0,
    "same large toll": 3.0,
    "a follow-up": 0.7, "told twice by one portal": -1.0, "says that it is another": -1.5,
}  # fmt: skip
# Look-alikes agree on all that is general, so each particular that differs must be met by one that agrees.
_PARTICULARS = ("locality", "street", "kilometre", "hour", "vehicle", "weight")
_AGREEING = {f"same {name}" for name in (*_PARTICULARS, "age", "person", "name", "sum", "large toll")}
_DIFFERING = {
    *(f"other {name}" for name in (*_PARTICULARS, "ages", "people", "road", "weapon", "goods", "venue")),
    *("other ages, in a follow-up", "other town, in a follow-up", "other town, guessed"),
    "happened after it was told",
}
_UNMET = SAME_EVENT - 0.5
# For the cosine of their words. Police notes follow a formula, so beyond a point it says no more.
_WORDING_POINTS = 11.0
_USUAL_WORDING = 0.05
_TELLING_WORDING = 0.2  # below it, a kind that differs must be met like a particular
_FORMULA_WORDING = 0.3  # below it, so must the crowd of a metropolis
_MAX_WORDING = 0.45
# The more there is against them, the more their like words are only the formula; from here on, wholly.
_FORMULA_AGAINST = 7.0


@dataclass(frozen=True, slots=True)
class Verdict:
    points: float
    against: float  # the points of the features that set the two apart
    features: tuple[str, ...]


def judge(one: Side, other: Side) -> Verdict:
    found = features(one, other)
    against = -sum(min(0.0, POINTS[feature]) for feature in found)
    cosine = wording(one, other)
    by_words = _WORDING_POINTS * (min(cosine, _MAX_WORDING) - _USUAL_WORDING)
    points = sum(POINTS[feature] for feature in found) + by_words * max(0.0, 1 - against / _FORMULA_AGAINST)
    differing = sum(feature in _DIFFERING for feature in found)
    differing += max(0, differing - 1)  # one may be a reporter's slip; two seldom are
    differing += "same kind" not in found and cosine < _TELLING_WORDING
    differing += "same metropolis" in found and cosine < _FORMULA_WORDING
    differing += "both with a death" in found and any(feature.startswith("other ages") for feature in found)
    if differing > sum(feature in _AGREEING for feature in found):
        points = min(points, _UNMET)
    return Verdict(points, against, tuple(found))
