"""One set of facts from the reports of a story, which seldom agree on everything."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ir.analysis.words import fold
from ir.article import Article
from ir.facts import COUNTS, FIELDS, Facts

# A follow-up also tells of other places and days, and a guess only counts where nothing was read.
_FOLLOW_UP_VOTE = 0.6
_GUESS_VOTE = 0.1
# These kinds say more than "homicídio" and are reported once it is known, so fewer reports will do.
_SPECIFIC_KILLINGS = ("feminicidio", "roubo", "confronto_policial")
_SPECIFIC_VOTE = 2.1
_VAGUE_VOTE = 0.1
# What a case is called only until someone is known to have died.
_OUTGROWN_BY_DEATH = ("tentativa_homicidio", "desaparecimento", "violencia_domestica")
_ROUNDING = 0.1  # "1,1 tonelada" and "1.137 kg" are one weight
_RECTIFIES = re.compile(
    r"corri[gj]|corre[ct]|retific|revis[oa]|ao contrario|diferente|, e nao |apenas|somente"
)


@dataclass(frozen=True, slots=True)
class Vote:
    report: Article
    facts: Facts

    def states(self, name: str) -> bool:
        """A count of 0 is stated when words said so: "ninguém foi preso"."""
        return bool(getattr(self.facts, name)) or (name in COUNTS and name in self.facts.evidence)


@dataclass(frozen=True, slots=True)
class Fused:
    facts: Facts
    sources: dict[str, Vote]  # by field, the report that it was taken from
    disagreements: dict[str, dict[Any, list[Article]]]  # field -> value -> the reports that state it


def votes_of(reports: Sequence[Article]) -> list[Vote]:
    """Oldest toll first. A copy repeats its original, and has no vote beside it."""
    read = {report.id for report in reports if report.facts}
    votes = [Vote(r, r.facts) for r in reports if r.facts and r.copy_of not in read]
    return sorted(votes, key=lambda vote: (vote.report.date_toll or vote.report.timestamp, vote.report.id))


def fuse(reports: Sequence[Article]) -> Fused | None:
    if not (votes := votes_of(reports)):
        return None
    chosen = {name: _latest(votes, name) for name in ("dead", "injured", "arrested")}
    chosen["drugs_kg"] = _weight(votes)
    dead = chosen["dead"].facts.dead if chosen["dead"] else 0
    chosen["kind"] = _elect(votes, "kind", lambda vote: _kind_weight(vote.facts, dead))
    scene = _elect([v for v in votes if v.facts.municipality or v.facts.elsewhere], "municipality")
    chosen["municipality"] = chosen["elsewhere"] = scene
    on_scene = [v for v in votes if not scene or v.facts.municipality in (scene.facts.municipality, None)]
    for name, voters in (("locality", on_scene), ("road", on_scene), ("date", votes)):
        chosen[name] = _elect([vote for vote in voters if vote.states(name)], name)

    sources = {name: vote for name, vote in chosen.items() if vote and vote.states(name)}
    facts = Facts(
        **{name: getattr(vote.facts, name) for name, vote in sources.items()},
        guessed=tuple(name for name, vote in sources.items() if name in vote.facts.guessed),
    )
    if facts.injured:  # those who died after the injured were last counted were among them
        until_then = _latest(votes[: votes.index(sources["injured"]) + 1], "dead")
        died_since = max(0, dead - (until_then.facts.dead if until_then else 0))
        facts = replace(facts, injured=max(0, facts.injured - died_since))
    return Fused(facts, sources, _disagreements(votes))


def _latest(votes: Sequence[Vote], name: str) -> Vote | None:
    chosen = None
    for vote in votes:
        if vote.states(name) and not (chosen and _tells_of_a_part(vote.facts, chosen.facts, name)):
            chosen = vote
    return chosen


def _tells_of_a_part(later: Facts, earlier: Facts, name: str) -> bool:
    """The burial of one of three victims, the arrest of one more suspect, or a guess lowers no count."""
    count = getattr(later, name)
    if name in later.guessed and count < getattr(earlier, name):
        return True
    if count >= getattr(earlier, name) or _RECTIFIES.search(fold(later.evidence.get(name, ""))):
        return False
    if name == "injured" and later.dead > earlier.dead:
        return False
    return bool(count == 0 or (later.follow_up and count == 1))


def _weight(votes: Sequence[Vote]) -> Vote | None:
    """The latest, as the report that rounds it least gives it."""
    if not (weighed := [vote for vote in votes if vote.facts.drugs_kg]):
        return None
    latest = weighed[-1].facts.drugs_kg
    alike = [v for v in reversed(weighed) if math.isclose(v.facts.drugs_kg, latest, rel_tol=_ROUNDING)]
    return max(alike, key=lambda vote: len(f"{vote.facts.drugs_kg:f}".replace(".", "").strip("0")))


def _kind_weight(facts: Facts, dead: int) -> float:
    if facts.kind == "outro" or (dead and not facts.dead and facts.kind in _OUTGROWN_BY_DEATH):
        return _VAGUE_VOTE
    return _SPECIFIC_VOTE if facts.dead and facts.kind in _SPECIFIC_KILLINGS else 1.0


def _elect(votes: Sequence[Vote], name: str, weigh: Callable[[Vote], float] | None = None) -> Vote | None:
    """The surest report of the value that has most votes; of equals, the earliest."""

    def sureness(vote: Vote) -> float:
        return _GUESS_VOTE if name in vote.facts.guessed else _FOLLOW_UP_VOTE if vote.facts.follow_up else 1.0

    weigh = weigh or sureness
    by_value: dict[object, list[Vote]] = defaultdict(list)
    for vote in votes:
        by_value[getattr(vote.facts, name)].append(vote)
    winners = max(by_value.values(), key=lambda voters: sum(map(weigh, voters)), default=[])
    return max(winners, key=weigh, default=None)


def _disagreements(votes: Sequence[Vote]) -> dict[str, dict[Any, list[Article]]]:
    found: dict[str, dict[Any, list[Article]]] = {}
    for name in FIELDS:
        by_value: dict[Any, list[Article]] = defaultdict(list)
        for vote in votes:
            if vote.states(name) and name not in vote.facts.guessed:
                by_value[vote.facts.to_document()[name]].append(vote.report)
        if len(by_value) > 1:
            found[name] = dict(by_value)
    return found
