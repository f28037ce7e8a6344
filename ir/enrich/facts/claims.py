"""Ties each "morreu", "ficaram feridas" and "prendeu" to the people it is said of."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ir.enrich.facts.cue import load_cues
from ir.enrich.facts.numerals import value_of
from ir.enrich.facts.people import Mention, find_people, has_verb
from ir.enrich.facts.report import Report
from ir.enrich.facts.scan import Hit, scan

_PLURAL = re.compile(r"\b[a-z]+(?:(?:[ai]d|ort|res)[oa]s|ram|rao)\b|^[a-z]+[ae]m\b|\bestao\b")
_PARTICIPLE = re.compile(r"\b[a-z]*(?:[ai]d|mort|pres)([oa])s?\b")
_ANY_NUMBER = re.compile(r"^[a-z]+(?:ndo|[aei]r)\b|^(?:voz|em|com|sem) ")
_ATTACHED = re.compile(r"(?:,? (?:de |com )?\d\d?(?: e \d\d?)?(?: anos)?)?,?(?: que(?: [a-z]+){0,2})? ")
_BEFORE_OBJECT = re.compile(r"(?: (?:[^ .;\n]+)){0,12}? ")
_BEFORE_LATE_SUBJECT = re.compile(
    r"(?: em flagrante| no local)?:?(?: (?:[oa]s?|uma?|outr[oa]s|\w+))?(?: \w+)? "
)
_ORDINALS = {"segund": 2, "terceir": 3, "quart": 4, "quint": 5, "sext": 6, "setim": 7, "oitav": 8, "non": 9}
_MULTIPLES = {"dupl": 2, "tripl": 3, "quadrupl": 4}
_DENIAL_CHARS = 60


@dataclass(frozen=True, slots=True)
class Claim:
    """That these people died, were hurt or were arrested."""

    fate: str
    who: Mention
    position: int
    sentence: int
    is_total: bool = False  # "sobe para quatro o número de mortos"
    is_implied: bool = False  # the sentence itself names no one

    @property
    def count(self) -> int:
        return self.who.count or 2


def find_claims(report: Report, text: str) -> list[Claim]:
    people = find_people(report, text)
    claims = []
    end = 0
    for hit in scan(text, "fates"):
        if hit.start < end:
            continue
        end = hit.end
        sentence = report.sentence_at(hit.start)
        span = report.sentences[sentence]
        if is_denied(text, hit.start, span[0]):
            continue
        fate, of = hit.extra("fate"), hit.extra("of")
        if of == "total":
            if total := _stated_total(hit):
                who = Mention(hit.start, hit.end, total, is_numbered=True)
                claims.append(Claim(fate, who, hit.start, sentence, is_total=True))
            continue
        found = _object(hit, people, text, span) if of == "object" else _subject(hit, people, text, span)
        if of == "someone" or (found is None and not hit.extra("needs_person")):
            found = _implied(hit, [] if of != "subject" else people)
        if found and found.side != "animal":
            is_implied = not span[0] <= found.start < span[1] or found.start == hit.start
            claims.append(Claim(fate, _counted(found, people), hit.start, sentence, is_implied=is_implied))
    return claims


def is_denied(text: str, position: int, sentence_start: int) -> bool:
    """Whether what stands here is denied, feared or only wished."""
    start = max(sentence_start, position - _DENIAL_CHARS)
    return bool(load_cues("grammar")["denial"].regex.search(text[start:position] + "#"))


def _stated_total(hit: Hit) -> int | None:
    word = hit.match["count"]
    total = _ORDINALS.get(word[:-1]) or _MULTIPLES.get(word[:-1]) or value_of(word)
    return int(total) if total and total < 1000 else None


def _subject(hit: Hit, people: Sequence[Mention], text: str, span: tuple[int, int]) -> Mention | None:
    words = hit.match[0]
    before = [person for person in people if span[0] <= person.start < hit.start]
    late = next((person for person in people if hit.end < person.start < span[1]), None)
    is_plural = bool(_PLURAL.search(words))
    either = bool(_ANY_NUMBER.match(words))
    participle = _PARTICIPLE.search(words)

    def agrees(person: Mention) -> bool:
        if not either and person.is_plural != is_plural and not _is_collective(person, text):
            return False
        if participle and not is_plural and person.gender:
            return person.gender == ("f" if participle[1] == "a" else "m")
        return True

    ranked = sorted(before[::-1], key=lambda person: (person.is_oblique, not person.opens_clause))
    if before and _ATTACHED.fullmatch(text, before[-1].end, hit.start):
        nearest = before[-1]
        # "O corpo de um homem baleado", but not "o pai do menino morreu".
        if not nearest.is_oblique or not has_verb(words) or " que" in text[nearest.end : hit.start]:
            ranked.insert(0, nearest)
    for person in ranked:
        if person.is_oblique and person is not ranked[0]:
            break
        group = _with_those_before(person, before, text) if is_plural or either else person
        if agrees(group) and (not person.is_oblique or _ATTACHED.fullmatch(text, person.end, hit.start)):
            return group
    if late and not late.is_oblique and _BEFORE_LATE_SUBJECT.fullmatch(text, hit.end, late.start):
        group = _with_those_after(late, people, text, span[1])
        if agrees(group) or agrees(late):
            return group
    return None


def _object(hit: Hit, people: Sequence[Mention], text: str, span: tuple[int, int]) -> Mention | None:
    takes_preposition = hit.match[0].endswith(("de", "do", "da", "dos", "das", "contra", " a", " ao", " aos"))
    for person in people:
        if not hit.end < person.start < span[1]:
            continue
        between = text[hit.end : person.start]
        if has_verb(between) or not _BEFORE_OBJECT.fullmatch(between):
            break
        if takes_preposition:
            return _with_those_after(person, people, text, span[1]) if between.count(" ") <= 3 else None
        if not person.is_oblique and person.after not in ("e", "apos", "que"):
            return _with_those_after(person, people, text, span[1])
    return None


def _implied(hit: Hit, people: Sequence[Mention]) -> Mention:
    """A sentence without a subject goes on about an earlier one."""
    words = hit.match[0]
    is_plural = hit.extra("of") == "subject" and bool(_PLURAL.search(words))
    for person in reversed(people):
        if person.start < hit.start and person.opens_clause and person.is_plural == is_plural:
            if person.side not in ("police", "animal") and not is_plural:
                return replace(person, is_other=False, is_new=False)
            break
    return Mention(hit.start, hit.end, None if is_plural else 1)


def _is_collective(person: Mention, text: str) -> bool:
    return person.is_plural and person.noun in ("casal", "dupla", "trio", "quarteto", "familia", "grupo")


def _with_those_before(last: Mention, people: Sequence[Mention], text: str) -> Mention:
    """ "O pai, a mãe e dois filhos", from its last member."""
    members = [last]
    for person in reversed([person for person in people if person.start < last.start]):
        joins = members[0].after == "e" or (len(members) > 1 and members[0].after == ",")
        between = text[person.end : members[0].start]
        if not joins or (has_verb(between) and " que " not in between):
            break
        if not person.is_oblique or (person.after == "de" and between.count(" ") <= 3):
            members.insert(0, person)
    return _together(members)


def _with_those_after(first: Mention, people: Sequence[Mention], text: str, end: int) -> Mention:
    members = [first]
    for person in people:
        if first.start < person.start < end:
            between = text[members[-1].end : person.start]
            if person.after != "e" or has_verb(between) or between.count(" ") > 8:
                break
            if load_cues("grammar")["verb_follows"].regex.match(text, person.end + 1):
                break
            members.append(person)
    return _together(members)


def _together(members: Sequence[Mention]) -> Mention:
    if len(members) == 1:
        return members[0]
    count = sum(member.count or 2 for member in members)
    ages = frozenset(age for member in members for age in member.ages)
    return Mention(members[0].start, members[-1].end, count, ages=ages, is_numbered=True)


def _counted(who: Mention, people: Sequence[Mention]) -> Mention:
    """ "Os suspeitos" are as many as were last said to be."""
    if who.count is not None:
        return who
    if len(who.ages) > 1:
        return replace(who, count=len(who.ages))
    groups = [
        person
        for person in people
        if person.is_plural and person.count and person.side not in ("police", "animal")
        if not person.differs_from(who) and person.start < who.start
    ]
    alike = [group for group in groups if group.noun == who.noun or (who.side and group.side == who.side)]
    return replace(who, count=(alike or groups)[-1].count) if groups else who
