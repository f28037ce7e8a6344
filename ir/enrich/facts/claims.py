"""Ties each "morreu", "ficaram feridas" and "prendeu" to the people it is said of."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ir.enrich.facts.grammar import follows, is_denied, precedes
from ir.enrich.facts.numerals import value_of
from ir.enrich.facts.people import Mention
from ir.enrich.facts.report import Report
from ir.enrich.facts.scan import Hit, scan
from ir.enrich.facts.subjects import (
    Sentence,
    groups_among,
    implied_subject,
    is_thing_handed_over,
    object_of,
    subject_of,
)

_ORDINALS = {"segund": 2, "terceir": 3, "quart": 4, "quint": 5, "sext": 6, "setim": 7, "oitav": 8, "non": 9}
_MULTIPLES = {"dupl": 2, "tripl": 3, "quadrupl": 4}
_SEVERAL_DEAD = re.compile(r"corpos|obitos|caixoes|fatais")
_MOST_CUES = 60  # counting compares every claim with every other, and no report has as many
_LARGEST_TOTAL = 999
_SAID_OF_THINGS_TOO = re.compile(
    r"(?:alvo|atingid|alvejad|carbonizad|pres|detid|capturad|queimad|colhid|prensad|lev|ficou com)"
)


@dataclass(frozen=True, slots=True)
class Claim:
    """That these people died, were hurt or were arrested. The fates are those of cues/fates.yaml."""

    fate: str
    who: Mention
    position: int
    sentence: int
    is_total: bool = False  # "sobe para quatro o número de mortos"
    is_implied: bool = False  # the sentence itself names no one
    cue: str = ""

    @property
    def count(self) -> int:
        return self.who.count or 2

    @property
    def is_guessed(self) -> bool:
        """A plural with no number counts as two, the least it can be."""
        return self.who.count is None


def find_claims(report: Report, text: str, people: Sequence[Mention]) -> list[Claim]:
    """In the order of `text`, which is the report's own words."""
    claims: list[Claim] = []
    end = 0
    for hit in scan(text, "fates")[:_MOST_CUES]:
        if hit.start < end:
            continue
        end = hit.end
        number = report.sentence_at(hit.start)
        sentence = Sentence(text, *report.sentences[number], people)
        if is_denied(text, hit.start, sentence.start) or follows("denied_after", text, hit.end + 1):
            continue
        if hit.extra("of") in ("total", "part"):
            part = hit.match.groupdict().get("part")
            if total := _stated_total(hit):
                who = Mention(
                    hit.start, hit.end, total, role=f"part:{part}" if part else "", is_numbered=True
                )
                claims.append(Claim(hit.extra("fate"), who, hit.start, number, is_total=not part))
        elif hit.extra("fate") == "well":
            claims = [
                replace(c, fate="hurt") if (c.fate, c.sentence) == ("struck", number) else c for c in claims
            ]
        elif hit.extra("of") == "another":
            who = Mention(hit.start, hit.end, side="suspect", is_other=True)
            claims.append(Claim(hit.extra("fate"), who, hit.start, number))
        elif claim := _claim(hit, sentence, number):
            claims.append(claim)
    return claims


def _claim(hit: Hit, sentence: Sentence, number: int) -> Claim | None:
    of, text = hit.extra("of"), sentence.text
    if (
        of == "subject"
        and hit.match[0].endswith("s")
        and precedes("as_a_noun", text, hit.start, sentence.start)
    ):
        return None  # "os feridos" tells no number
    named = (
        object_of(hit, sentence) if of == "object" else subject_of(hit, sentence) if of == "subject" else None
    )
    if is_thing_handed_over(hit, named, sentence):
        return None
    if named is None:
        if any(who.side == "animal" and who.end + 1 == hit.start for who in sentence.before(hit.start)):
            return None  # "centenas de aves morreram"
        is_of_a_thing = precedes("thing_as_subject", text, hit.start, sentence.start)
        if of == "subject" and precedes("unknown_number", text, hit.start, sentence.start):
            return None
        if hit.extra("needs_person") or (is_of_a_thing and _SAID_OF_THINGS_TOO.match(hit.match[0])):
            return None
    elif hit.extra("needs_person") == "minor" and named.role != "age:minor" and not named.is_under_age:
        return None
    who = named or (implied_subject(hit, sentence) if of == "subject" else _someone(hit))
    if who.side == "animal":
        return None
    if hit.extra("fate") in ("dead", "arrested") and follows("in_company", text, hit.end + 1):
        who = replace(who, count=(who.count or 2) + sum(p.count or 2 for p in sentence.after(hit.end)[:1]))
    if named and (precedes("also", text, hit.start, sentence.start) or text.startswith(" tambem", hit.end)):
        who = replace(who, is_other=True, is_new=True, is_numbered=who.count is not None)
    who = _counted(who, sentence)
    return Claim(hit.extra("fate"), who, hit.start, number, is_implied=named is None, cue=hit.name)


def _someone(hit: Hit) -> Mention:
    return Mention(hit.start, hit.end, None if _SEVERAL_DEAD.search(hit.match[0]) else 1)


def _stated_total(hit: Hit) -> int | None:
    word = hit.match["count"]
    total = _ORDINALS.get(word[:-1]) or _MULTIPLES.get(word[:-1]) or value_of(word)
    return int(total) if total and total <= _LARGEST_TOTAL else None


def _counted(who: Mention, sentence: Sentence) -> Mention:
    """A bare plural, such as "os suspeitos", stands for as many as were last said to be."""
    if len(who.ages) > (who.count or 1):
        return replace(who, count=len(who.ages), is_numbered=True)
    if who.count is not None:
        return who
    groups = [
        person
        for person in groups_among(sentence)
        if person.is_plural and person.count and person.start < who.start and not person.differs_from(who)
        if person.side not in ("police", "animal")
    ]
    alike = [group for group in groups if (who.noun or who.side) in (group.noun, group.side)]
    return replace(who, count=(alike or groups)[-1].count) if groups else who
