"""How much their features say for or against two sets of reports being of one event."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from ir.enrich.choosing import Features, each, points, steps, weights_of
from ir.enrich.likeness import Side, features, shared_words, subject, wording

# Points are log-odds, learnt from notes of which every second one has a look-alike of its kind, town and
# day. That is far more than the news has, since hiding a second death is worse than counting one twice.
SAME_EVENT = 0.0
WORTH_A_LOOK = -3.0
# A merge hides a whole incident, so it needs more than a report needs to join one.
SURELY_SAME_EVENT = 1.0
_SAME_DEATH = 0.5  # needed when no particular ties the two
_SAME_DEATH_NEARBY = 2.0  # when only the locality does, whose points were learnt from events of every kind
_IN_DOUBT = -0.5

_PARTICULARS = ("locality", "street", "kilometre", "hour", "vehicle", "weight")
_AGREEING = {f"same {name}" for name in (*_PARTICULARS, "age", "person", "name", "sum", "large toll")}
_DIFFERING = {
    *(f"other {name}" for name in (*_PARTICULARS, "ages", "people", "road")),
    *(f"other {group}" for group in ("weapon", "setting", "goods", "venue")),
    *("other town", "other town, in a follow-up", "other day", "other day, in a follow-up"),
    *("other ages, in a follow-up", "other time: after it was told", "told days apart"),
    *("other event, it says", "other victim, the only one"),
}
_WORDINGS = (0.03, 0.06, 0.09, 0.12, 0.16, 0.2, 0.25, 0.3)  # of the cosine of their words
# So many events share these that they must be met too, unless the reports are near in subject.
_CROWDED = {"same metropolis", "a town unknown", "other town, guessed"}
_VAGUE = {*_CROWDED, "a kind unknown", "both of no listed kind"}
_TELLING_SUBJECT = 0.35
# A death in a crowd needs this too: any two curt notes of a killing are on one subject.
_TELLING_WORDING = 0.2
_FOR_ANOTHER_KIND = 2
# What a feature counts as. The higher, the less training holds its weight back.
_SUBJECT = 5.0
_SHARED_WORD = 0.4


@dataclass(frozen=True, slots=True)
class Verdict:
    points: float
    features: Features
    differing: int  # the particulars that set the two apart


def judge(one: Side, other: Side, rivals: int = 0, weights: Features | None = None) -> Verdict:
    """`rivals` is how many other stories of such a kind the town has had lately."""
    found, cosine, nearness = features(one, other), wording(one, other), subject(one, other)
    differing = sum(feature in _DIFFERING for feature in found)
    agreeing = sum(feature in _AGREEING for feature in found)
    found += ["any", *steps("same wording", cosine, _WORDINGS), *steps("other stories", rivals, (1, 2, 4))]
    found += steps("same particulars", agreeing, (1, 2, 3)) + steps("other particulars", differing, (1, 2, 3))
    found += steps("other particulars, unmet", differing - agreeing, (1, 2))
    found += steps("reports", len(one) + len(other), (3, 4, 6))
    weighed = {**Counter(found), **each((f"word {word}" for word in shared_words(one, other)), _SHARED_WORD)}
    weighed["same subject"] = nearness * _SUBJECT
    total = points(weighed, weights_of("story") if weights is None else weights)
    # Look-alikes agree on all that is general, so a particular that differs must be met by one that agrees.
    # One may be a reporter's slip; two seldom are.
    doubts = differing + max(0, differing - 1) + _is_vague((*one, *other), found, cosine, nearness)
    if "other kind" in found and _states_kind(one) and _states_kind(other):
        doubts += _FOR_ANOTHER_KIND
    is_apart = ("other town" in found or "other day" in found) and "same person" not in found
    may_hide_a_death = _tells_a_death(one) and _tells_a_death(other) and _is_loose(found, differing, total)
    if doubts > agreeing or is_apart or may_hide_a_death:
        total = min(total, _IN_DOUBT)
    return Verdict(total, weighed, differing)


def _is_loose(found: list[str], differing: int, total: float) -> bool:
    """Whether too little ties them for two deaths to count as one."""
    ties = _AGREEING.intersection(found)
    # A city's violent deaths crowd into a few neighbourhoods, so sharing one makes up for nothing.
    if ties == {"same locality"} and "same town" not in found:
        return differing > 0 or total < _SAME_DEATH_NEARBY
    return not ties and total < _SAME_DEATH


def _is_vague(both: Side, found: list[str], cosine: float, nearness: float) -> bool:
    """Whether they share only what many events do."""
    if cosine < _TELLING_WORDING and not _CROWDED.isdisjoint(found) and _tells_a_death(both):
        return True
    return nearness < _TELLING_SUBJECT and not _VAGUE.isdisjoint(found)


def _states_kind(side: Side) -> bool:
    return any("kind" not in account.facts.guessed for account in side)


def _tells_a_death(side: Side) -> bool:
    return any(account.facts.dead for account in side)
