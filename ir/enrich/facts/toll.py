"""How many died, were hurt and were arrested, with each person counted once."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ir.enrich.facts.claims import Claim


class Count(NamedTuple):
    people: int
    position: int  # of the words that said so


def count_dead(claims: Sequence[Claim]) -> Count | None:
    deaths = [claim for claim in claims if claim.fate == "dead"]
    headline = _count([claim for claim in deaths if claim.sentence == 0 and claim.who.count])
    # No headline leaves a death out, so a second wording of one victim must not outvote it.
    if headline and all(claim.count <= headline.people for claim in deaths):
        return headline
    return _count(deaths)


def count_injured(claims: Sequence[Claim], dead: int) -> Count | None:
    """`struck` is said of the dead as well: "baleado", "atropelado", "socorrido"."""
    deaths = [claim for claim in claims if claim.fate == "dead"]
    hurt = [claim for claim in claims if claim.fate in ("hurt", "struck")]
    count = _count([claim for claim in hurt if not dead or _survived(claim, deaths)])
    for claim in hurt if dead else ():
        is_among = claim.fate == "struck" and claim.who.is_numbered and not _survived(claim, deaths)
        if is_among and claim.count - dead > (count.people if count else 0):
            count = Count(claim.count - dead, claim.position)
    return count


def count_arrested(claims: Sequence[Claim], kind: str) -> Count | None:
    arrests = [claim for claim in claims if claim.fate == "arrested"]
    if not arrests and kind != "acidente_transito":  # after a crash, a driver is taken in as a witness
        arrests = [claim for claim in claims if claim.fate == "taken_in" and claim.who.side != "victim"]
    return _count(arrests)


def _survived(hurt: Claim, deaths: Sequence[Claim]) -> bool:
    named = [death for death in deaths if not death.is_implied]
    if any(death.who.start == hurt.who.start for death in deaths):
        return False
    if hurt.who.is_other or any(_side_by_side(hurt, death) for death in named):
        return True
    if any(hurt.who.ages & death.who.ages for death in deaths):
        return False
    if any(hurt.who.differs_from(death.who) for death in named) and not any(
        hurt.who.noun and hurt.who.noun == death.who.noun for death in named
    ):
        return True
    if hurt.fate == "struck":
        return False
    return not any(
        0 <= death.sentence - hurt.sentence <= 1 and death.position > hurt.position and not death.who.noun
        for death in deaths
        if death.count == hurt.count and hurt.sentence
    )


def _count(claims: Sequence[Claim]) -> Count | None:
    """The headline repeats the body, so the two are never added."""
    if totals := [claim for claim in claims if claim.is_total]:
        total = max(totals, key=lambda claim: claim.count)
        return Count(total.count, total.position)
    claims = [claim for claim in claims if claim.who.count] or claims
    headline = _largest_group([claim for claim in claims if claim.sentence == 0])
    body = _largest_group([claim for claim in claims if claim.sentence])
    return max(filter(None, (body, headline)), key=lambda count: count.people, default=None)


def _largest_group(claims: Sequence[Claim]) -> Count | None:
    """The most people of whom no two can be the same."""
    best = None
    for number, first in enumerate(claims):
        group = [first]
        for claim in claims[number + 1 :]:
            if all(_are_apart(member, claim) for member in group):
                group.append(claim)
        people = sum(claim.count for claim in group)
        if best is None or people > best.people:
            best = Count(people, first.position)
    return best


def _are_apart(earlier: Claim, later: Claim) -> bool:
    if earlier.who.start == later.who.start:
        return False
    if earlier.who.is_plural and later.who.is_part:
        return False
    if later.who.is_other and (not earlier.who.is_plural or earlier.sentence == later.sentence):
        return True
    return _side_by_side(earlier, later) or earlier.who.differs_from(later.who)


def _side_by_side(one: Claim, other: Claim) -> bool:
    """Two clauses of one sentence, each with its own subject: "um morre e dois ficam feridos"."""
    first, second = sorted((one, other), key=lambda claim: claim.who.start)
    if first.sentence != second.sentence or first.is_implied or second.is_implied or second.who.is_part:
        return False
    return second.who.after in ("e", "enquanto") and first.position < second.position
