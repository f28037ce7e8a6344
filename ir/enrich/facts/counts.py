"""Chooses the dead and the injured, between what toll.py made of the claims and other numbers that fit."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ir.enrich.choosing import Choose, Option, each
from ir.enrich.facts.claims import Claim
from ir.enrich.facts.kind import Kind
from ir.enrich.facts.people import Mention
from ir.enrich.facts.report import Found, Report
from ir.enrich.facts.surroundings import surroundings
from ir.enrich.facts.toll import Count, includes_the_dead

_FATES = {
    "dead": ("dead", "presumed_dead", "mourned"),
    "injured": ("hurt", "struck", "casualty"),
}
_SEVERAL = 3  # larger counts are told in the same words
_LEAD_SENTENCES = 3
_WORD_CHARS = 6
_HINTING_CHARS = 1000


@dataclass(frozen=True, slots=True)
class Telling:
    """All that a report says of people."""

    report: Report
    text: str  # its own words
    claims: Sequence[Claim]
    people: Sequence[Mention]
    bag: dict[str, float]
    kind: Kind


def choose_count(
    name: str, ruled: Count | None, telling: Telling, known: dict[str, Found[int]], choose: Choose
) -> Found[int] | None:
    """`known` has the counts chosen so far, and 0 for those that the text denies."""
    # A note may only hint at what an article would have said.
    if not ruled and (name in known or len(telling.report.body) > _HINTING_CHARS):
        return None
    by_rules = ruled.people if ruled else 0
    own = [claim for claim in telling.claims if claim.fate in _FATES[name]]
    sources: dict[int, dict[str, float]] = {count: {} for count in (by_rules, 0, 1, 2, 3, by_rules + 1)}
    positions: dict[int, int] = {}
    for count, position, features in _numbers(own, telling, known["dead"].value if "dead" in known else 0):
        if count > 0:
            sources[count] = sources.get(count, {}) | features
            positions.setdefault(count, position)
    if name == "injured":
        for claim in own:  # "dois baleados, e um deles morreu"
            if claim.count > by_rules and includes_the_dead(claim, telling.kind.deaths):
                sources.pop(claim.count, None)
    sure = "guess" if ruled and ruled.is_guessed else "read" if ruled else "none"
    context = [
        *(telling.kind.name, f"{telling.kind.name}, {sure}", f"ruled {min(by_rules, _SEVERAL)}, {sure}"),
        *(f"{other} {min(found.value, _SEVERAL)}" for other, found in known.items()),
        *_of_claims(telling),
    ]

    def option(count: int) -> Option[int]:
        size = min(count, _SEVERAL)
        change = max(-2, min(2, count - by_rules))
        names = [count == by_rules and "ruled", f"by {change}, {sure}", f"by {change}, {len(own[:4])} claims"]
        names += (f"{size}: {feature}" for feature in context)
        return Option(count, count, each(names) | sources[count] | (telling.bag if count else {}))

    count = choose(name, list(map(option, sources)))
    if ruled and count == by_rules:
        return Found(count, telling.report.quote(ruled.position), ruled.is_guessed)
    if ruled and not count:  # the words that were overruled stay in sight
        return Found(0, telling.report.quote(ruled.position), is_guessed=True)
    position = positions.get(count, own[0].position if own else telling.kind.span[0])
    return Found(count, telling.report.quote(position), is_guessed=True) if count else None


def _numbers(
    own: Sequence[Claim], telling: Telling, dead: int
) -> Iterator[tuple[int, int, dict[str, float]]]:
    """Each number that the text gives or adds up to, with where and how."""
    by_sentence: dict[int, dict[int, Claim]] = defaultdict(dict)
    for claim in own:
        where = "headline" if claim.sentence == 0 else "lead" if claim.sentence <= _LEAD_SENTENCES else "late"
        how = "total" if claim.is_total else "numbered" if claim.who.is_numbered else "bare"
        yield claim.count, claim.position, each([f"claimed, {claim.fate}, {how}", f"claimed, {where}, {how}"])
        if dead and claim.count > 1:
            yield claim.count - dead, claim.position, each(["claimed, less the dead"])
        if claim.sentence:
            by_sentence[claim.sentence].setdefault(claim.who.start, claim)
    of_the_body = {start: claim for claims in by_sentence.values() for start, claim in claims.items()}
    for label, claims in (("body", of_the_body), *(("sentence", claims) for claims in by_sentence.values())):
        if len(claims) > 1:
            first = next(iter(claims.values()))
            yield sum(c.count for c in claims.values()), first.position, each([f"sum of a {label}"])
    for who in telling.people:
        if who.count and who.count > 1 and who.side != "animal":
            around = surroundings(telling.report, who.start, who.end)
            yield who.count, who.start, each(["group", f"group, {who.side}", f"group {who.noun}"]) | around
            if dead:
                yield who.count - dead, who.start, each(["group, less the dead"])


def _of_claims(telling: Telling) -> Iterator[str]:
    for claim in telling.claims:
        who = claim.who
        yield f"{claim.fate} {telling.text[claim.position :].split()[0][:_WORD_CHARS]}"
        yield f"{claim.fate}, {min(claim.count, _SEVERAL)}, {'headline' if claim.sentence == 0 else 'body'}"
        yield f"{claim.fate}, {'implied' if claim.is_implied else who.side or who.role or 'someone'}"
        yield f"{claim.fate}, other {who.is_other}, new {who.is_new}"
