"""How many died, were hurt and were arrested, with each person counted once."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from ir.enrich.facts.claims import Claim
from ir.enrich.facts.people import Mention

_LEAD_SENTENCES = 2
_EARLY_SENTENCES = 6
_MORE_THAN_THE_LEAD = 2
_OF_MINORS = ("minor_held", "holds_a_minor")  # who are never among those "presos"


class Count(NamedTuple):
    people: int
    position: int  # of the words that said so
    is_guessed: bool = False


def deaths_among(claims: Sequence[Claim], is_violent: bool, may_kill: bool) -> list[Claim]:
    """A death is told early, so a hint of one far down is about something else."""
    deaths = [claim for claim in claims if claim.fate == "dead" and (may_kill or not claim.is_implied)]
    is_told_early = any(
        claim.sentence <= (_EARLY_SENTENCES if may_kill else _LEAD_SENTENCES) for claim in deaths
    )
    if not is_told_early:
        deaths = [claim for claim in deaths if may_kill and not claim.is_implied]
    if deaths or not may_kill or any(claim.fate == "attempt" for claim in claims):
        return deaths
    mourned = [claim for claim in claims if claim.fate == "mourned" and claim.sentence <= _EARLY_SENTENCES]
    if mourned and not any(
        claim.fate in ("hurt", "struck") and claim.position > mourned[-1].position for claim in claims
    ):
        return mourned
    if not is_violent:
        return []
    # The word "homicídio" tells of a death only where nothing tells of a survivor instead.
    is_anyone_hurt = any(claim.fate in ("hurt", "struck") for claim in claims)
    latest = 1 if is_anyone_hurt else _EARLY_SENTENCES
    return [claim for claim in claims if claim.fate == "presumed_dead" and claim.sentence <= latest]


def count_dead(deaths: Sequence[Claim]) -> Count | None:
    headline = _count([claim for claim in deaths if claim.sentence == 0 and not claim.is_implied])
    # No headline leaves a death out, so a second wording of one victim must not outvote it.
    if headline and all(claim.count <= headline.people and not claim.who.is_other for claim in deaths):
        return headline
    return _count(_of_this_event(deaths))


def count_injured(claims: Sequence[Claim], deaths: Sequence[Claim], dead: int, kind: str) -> Count | None:
    hurt = _of_this_event([claim for claim in claims if claim.fate in ("hurt", "struck")])
    if not hurt and kind in ("acidente_transito", "incendio"):
        casualties = _count([claim for claim in claims if claim.fate == "casualty"])
        return (
            casualties._replace(people=casualties.people - dead)
            if casualties and casualties.people > dead
            else None
        )
    survivors = [claim for claim in hurt if not deaths or _survived(claim, deaths)]
    headline = [
        claim for claim in survivors if claim.sentence == 0 and claim.who.is_plural and claim.who.is_numbered
    ]
    if headline and all(claim.count <= headline[0].count for claim in survivors):
        return _count([claim for claim in survivors if claim.sentence == 0])
    count = _count([_less_the_dead(claim, dead) for claim in survivors])
    for claim in hurt:  # "três baleados", of whom one died
        left = claim.count - dead if claim.who.is_numbered and claim not in survivors else 0
        if left > (count.people if count else 0):
            count = Count(left, claim.position)
    return count


def count_arrested(claims: Sequence[Claim], kind: str) -> Count | None:
    claims = [claim for claim in claims if claim.who.side != "victim" or claim.is_implied]
    arrests = [claim for claim in claims if claim.fate == "arrested"]
    is_witness = kind == "acidente_transito" or any(claim.fate == "released" for claim in claims)
    if not arrests and not is_witness:
        arrests = [claim for claim in claims if claim.fate == "taken_in"]
    return _count(_of_this_event(arrests))


def _less_the_dead(hurt: Claim, dead: int) -> Claim:
    """In "os demais foram socorridos", the number is still that of the whole group."""
    is_the_rest = hurt.who.is_other and not hurt.who.is_numbered and hurt.count > dead + 1
    return replace(hurt, who=replace(hurt.who, count=hurt.count - dead)) if is_the_rest else hurt


def _of_this_event(claims: Sequence[Claim]) -> list[Claim]:
    """Where the lead gives a number, a much larger one further down is of another event, or of many."""
    lead = _count([claim for claim in claims if claim.sentence <= _LEAD_SENTENCES])
    if lead is None or not any(claim.who.count for claim in claims if claim.sentence <= _LEAD_SENTENCES):
        return list(claims)
    return [
        claim
        for claim in claims
        if claim.sentence <= _LEAD_SENTENCES
        or (claim.sentence <= _EARLY_SENTENCES and (claim.is_total or claim.who.is_other))
        or (claim.who.count and claim.count <= lead.people + _MORE_THAN_THE_LEAD)
    ]


def _survived(hurt: Claim, deaths: Sequence[Claim]) -> bool:
    who = hurt.who
    if any(death.who.start <= who.start < death.who.end or who.ages & death.who.ages for death in deaths):
        return False
    if includes_the_dead(hurt, deaths):
        return False
    if any(_dies_next(hurt, death) and who.gender and who.gender == death.who.gender for death in deaths):
        return False
    named = [death for death in deaths if not death.is_implied]
    if who.is_other or any(_side_by_side(hurt, death) for death in named):
        return True
    alike = [death.who for death in named if not who.differs_from(death.who)]
    if any(who.noun and who.noun == dead.noun and who.count == dead.count for dead in alike):
        return False
    is_late = hurt.sentence > _EARLY_SENTENCES
    if len(alike) < len(named) and not any(who.gender and who.gender == dead.gender for dead in alike):
        return hurt.fate == "hurt" or bool(who.noun or who.ages) or not is_late
    if hurt.fate == "struck":
        is_newcomer = (
            who.is_new
            or hurt.count > max(death.count for death in deaths)
            or who.role.startswith(("kin", "seat:passenger"))
            or who.side == "police"
        )
        told = [death for death in deaths if death.sentence and death.position < who.start]
        if hurt.cue == "treated":  # "Um casal morreu. A filha e o outro motorista foram internados"
            is_newcomer |= bool(who.noun or who.is_numbered) and not any(_dies_next(hurt, d) for d in deaths)
        elif who.is_new and all(death.is_implied and death.count == 1 for death in deaths):
            return False  # "A briga acabou em morte. Um homem foi esfaqueado"
        return is_newcomer and bool(told) and not (hurt.is_implied or is_late)
    is_just_dead = any(
        0 <= hurt.sentence - death.sentence <= 1 and death.position < who.start for death in named
    )
    if (is_late or is_just_dead) and not (who.noun or who.is_new or who.is_plural or who.side):
        return False  # "a jovem teve traumatismo craniano", after her death was told
    return not any(_dies_next(hurt, death) for death in deaths)


def includes_the_dead(hurt: Claim, deaths: Sequence[Claim]) -> bool:
    return hurt.who.is_plural and any(
        death.who.is_part and 0 <= death.sentence - hurt.sentence <= 1 and death.position > hurt.position
        for death in deaths
    )


def _dies_next(hurt: Claim, death: Claim) -> bool:
    """As in "ficou ferido e foi socorrido. Ele morreu no hospital"."""
    is_next = (
        hurt.sentence > 0 and 0 <= death.sentence - hurt.sentence <= 2 and death.position > hurt.position
    )
    is_same = death.is_implied or not (death.who.noun or death.who.is_new or death.is_total)
    return is_next and is_same and death.count == hurt.count


def _count(claims: Sequence[Claim]) -> Count | None:
    """The headline repeats the body, so the two are never added; nor is anything added to a total."""
    if any(claim.who.is_plural and claim.who.is_numbered for claim in claims):  # then guess no number
        claims = [claim for claim in claims if claim.who.is_numbered or not claim.who.is_plural]
    if any(claim.is_total for claim in claims):
        largest = max(claims, key=lambda claim: (claim.who.count or 0, claim.is_total))
        return Count(largest.count, largest.position)
    headline = _largest_group([claim for claim in claims if claim.sentence == 0])
    body = _largest_group([claim for claim in claims if claim.sentence])
    return max(filter(None, (body, headline)), key=lambda count: count.people, default=None)


def _largest_group(claims: Sequence[Claim]) -> Count | None:
    """The most people of whom no two can be the same."""
    best = None
    for number, first in enumerate(claims):
        group = [first]
        for before, claim in pairwise(claims[number:]):
            # In "cinco feridos, dois graves e três leves", the last goes with the one before it.
            is_a_part = before not in group and not any(before.who.start == one.who.start for one in group)
            is_a_part &= claim.who.is_other or (before.who.is_numbered and _side_by_side(before, claim))
            if not is_a_part and all(_are_apart(member, claim) for member in group):
                group.append(claim)
        people = sum(claim.count for claim in group)
        if best is None or people > best.people:
            best = Count(people, first.position, any(claim.is_guessed for claim in group))
    return best


def _are_apart(earlier: Claim, later: Claim) -> bool:
    first, second = earlier.who, later.who
    if first.start == second.start or later.is_implied or (first.is_plural and second.is_part):
        return False
    is_same_sentence = earlier.sentence == later.sentence
    is_more = second.is_new and second.is_numbered and first.is_numbered and first.count != second.count
    if second.is_other and (is_same_sentence or is_more or not (first.is_plural or first.is_other)):
        return True
    if earlier.is_implied:
        return False
    if is_same_sentence and (earlier.cue in _OF_MINORS) != (later.cue in _OF_MINORS):
        return True
    if second.is_new and not (first.is_plural or second.is_plural or second.is_part):
        is_introduced = first.is_new and bool(first.noun and second.noun) and first.noun != second.noun
        if first.is_other or is_introduced:
            return True
    if _is_outside(first, second) or _is_outside(second, first):
        return True
    if (
        first.is_plural and earlier.fate != later.fate and not second.noun
    ):  # "três ficaram feridos e dois foram internados"
        return first.differs_from(second)
    return _side_by_side(earlier, later) or first.differs_from(second)


def _is_outside(group: Mention, one: Mention) -> bool:
    """A fireman is not among "quatro moradores", nor "uma comerciante" among "dois seguranças"."""
    if not group.is_plural or one.is_plural or one.is_part or not group.noun or group.noun == one.noun:
        return False
    is_another_trade = bool(one.noun) and not (group.role or one.role or one.side) and one.is_new
    return is_another_trade or (one.side == "police" and group.side != "police")


def _side_by_side(one: Claim, other: Claim) -> bool:
    """Two clauses of one sentence, each with its own subject: "um morre e dois ficam feridos"."""
    first, second = sorted((one, other), key=lambda claim: claim.who.start)
    if first.sentence != second.sentence or first.is_implied or second.is_implied or second.who.is_part:
        return False
    return second.who.after in ("e", "enquanto", ";") and first.position < second.position
