"""Finds whom a verb is said of, by word order and by agreement in number and gender."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ir.enrich.facts.grammar import follows, has_verb, is_a, precedes
from ir.enrich.facts.people import Mention
from ir.enrich.facts.scan import Hit

_PLURAL = re.compile(r"^(?:nao |se )?(?:[a-z]+(?:(?:[ai]d|ort|res)[oa]s|ram|[^ ][ae]m)|estao|vao)\b")
_PARTICIPLE = re.compile(r"(?:[a-z]+[ai]d|mort|pres)([oa])s?\b")
_ANY_NUMBER = re.compile(r"(?:nao |se )?[a-z]+(?:ndo|[aei]r)\b|(?:em|com|sem|codigo|atras|tem) ")
_ATTACHED = re.compile(
    r"(?:,? (?:de |com )?\d\d?(?: e \d\d?)?(?: anos)?)?,?(?: que(?: [a-z]+){0,2}| ja| ainda)? "
)
_BEFORE_LATE_SUBJECT = re.compile(r"(?: em flagrante| no local| na hora)?:?(?: \w+){0,4} ")
_ANOTHER_FATE = re.compile(
    r"\b(?:mort[aeo]s?|obitos?|fata(?:l|is)|morre|morrem|ferid[oa]s?|pres[oa]s?|iles[oa]s?|e|sao) .*\be "
)
_IN_A_LIST, _LIST_GOES_ON = (
    re.compile(r"(?: d[eao] \w+(?: \w+)?|, de \d\d?(?: anos)?)?, (?:\w+ )?"),
    re.compile(r"(?:, \w+)* e "),
)
_AND_ONE_MORE = re.compile(  # of a noun that is not listed
    r"(?:, de \d\d anos,)?(?:, [oa]s? [a-z]+)* e (?:[oa]s?|uma?) ([a-z]+) (?:foram |ficaram |acabaram )?"
)
_HAS_A_SUBJECT = re.compile(r" ?[oa]s? ")
_AND = re.compile(r" e (?!(?:de )?\d\d?(?: anos|,))")
_AND_OF = re.compile(r"(?:, de \d\d?(?: anos)?,)? e d[oa]s? ")  # "a morte do motorista e da passageira"
_JOINED = re.compile(r"(?:,? de \d\d?(?: e \d\d?)?(?: anos)?,?)? e (?:\w+ ){0,2}")
_HANDED_OVER = re.compile(r"entregue|(?:levad|encaminhad|conduzid|recolhid)[oa]s? .*(?:deleg|polic|sdp|dp)")
_MOST_WORDS_TO_OBJECT = 14
_MOST_WORDS_IN_LIST = 8


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str  # the whole report's
    start: int
    end: int
    people: Sequence[Mention]  # the whole report's, too

    def before(self, position: int) -> list[Mention]:
        return [person for person in self.people if self.start <= person.start < position]

    def after(self, position: int) -> list[Mention]:
        return [person for person in self.people if position < person.start < self.end]


def subject_of(verb: Hit, sentence: Sentence) -> Mention | None:
    opens_clause = sentence.text.endswith("; ", 0, verb.start)  # "...; apreendido um adolescente"
    before = [] if opens_clause else sentence.before(verb.start)
    takes_several = _is_plural(verb) or bool(_ANY_NUMBER.match(verb.match[0]))
    candidates = sorted(
        (person for person in before if not person.is_oblique),
        key=lambda person: (not (person.opens_clause or _describes(verb)), -person.start),
    )
    if before and _is_attached(before[-1], verb, sentence.text):
        candidates.insert(0, before[-1])
    for person in candidates:
        group = _with_those_before(person, sentence) if takes_several else person
        between = _said_between(person, verb, sentence.text)
        # The police are in every sentence, and seldom those whom it befell.
        is_bystander = person.side == "police" and has_verb(between)
        if _is_plural(verb) and (more := _AND_ONE_MORE.fullmatch(sentence.text, person.end, verb.start)):
            return group if is_a("thing", more[1]) else _together([group, Mention(person.end, verb.start)])
        if not between.strip() and precedes("after_a_thing", sentence.text, person.start, sentence.start):
            return group
        is_unmistakable = person.is_numbered and person.end + 1 == verb.start
        if is_unmistakable or (_agrees(group, verb) and not is_bystander):
            return group
    for late in sentence.after(verb.end)[:1]:
        if not late.is_oblique and _BEFORE_LATE_SUBJECT.fullmatch(sentence.text, verb.end, late.start):
            group = _with_those_after(late, sentence)
            return group if _agrees(group, verb) or _agrees(late, verb) else None
    return None


def object_of(verb: Hit, sentence: Sentence) -> Mention | None:
    ends_in_preposition = is_a("preposition", verb.match[0].rpartition(" ")[2])
    for person in sentence.after(verb.end):
        between = sentence.text[verb.end : person.start]
        if has_verb(between) or between.count(" ") > (4 if ends_in_preposition else _MOST_WORDS_TO_OBJECT):
            break
        if ends_in_preposition or not (person.is_oblique or person.after in ("e", "apos", "que")):
            return _with_those_after(person, sentence)
    return None


def implied_subject(verb: Hit, sentence: Sentence) -> Mention:
    """A sentence without a subject goes on about the one before."""
    earlier = [person for person in sentence.people if person.start < verb.start and person.opens_clause]
    is_ahead = not sentence.text[sentence.start : verb.start].strip() and sentence.after(verb.end)
    if is_ahead and sentence.after(verb.end)[0].after == ",":  # "Com escoriações, ela foi atendida"
        return sentence.after(verb.end)[0]
    if earlier and earlier[-1].side != "police" and _agrees(earlier[-1], verb):
        return replace(earlier[-1], is_other=False, is_new=False, is_numbered=False)
    return Mention(verb.start, verb.end, None if _is_plural(verb) else 1, _gender(verb))


def is_thing_handed_over(verb: Hit, named: Mention | None, sentence: Sentence) -> bool:
    """The police are handed drugs more often than suspects, and at times "o motorista e a droga"."""
    if not _HANDED_OVER.match(verb.match[0]):
        return False
    if not sentence.before(verb.start) and _HAS_A_SUBJECT.match(sentence.text, sentence.start):
        return True
    is_with_it = named and not has_verb(_said_between(named, verb, sentence.text))
    return not is_with_it and precedes("thing_handed_over", sentence.text, verb.start, sentence.start)


def groups_among(sentence: Sentence) -> list[Mention]:
    """Everyone up to the end of this sentence, with "dois homens e uma mulher" as one mention of three."""
    groups: list[Mention] = []
    for person in sentence.people:
        if person.start >= sentence.end:
            break
        if groups and person.after == "e" and _JOINED.fullmatch(sentence.text, groups[-1].end, person.start):
            groups[-1] = _together([groups[-1], person])
        else:
            groups.append(person)
    return groups


def _is_plural(verb: Hit) -> bool:
    return bool(_PLURAL.match(verb.match[0]))


def _describes(verb: Hit) -> bool:
    """ "Com ferimentos" and "sem vida" belong to the nearest noun, whatever its part in the sentence."""
    return verb.match[0].startswith(("com ", "em ", "sem "))


def _gender(verb: Hit) -> str:
    """Only a masculine participle tells: "a vítima foi morta" may be a man."""
    participle = _PARTICIPLE.match(verb.match[0])
    return "m" if participle and participle[1] == "o" and not _is_plural(verb) else ""


def _agrees(person: Mention, verb: Hit) -> bool:
    if _ANY_NUMBER.match(verb.match[0]) or is_a("collective_noun", person.noun):
        return True
    if person.is_plural != _is_plural(verb):
        return False
    participle = _PARTICIPLE.match(verb.match[0])
    if participle and person.gender and not person.is_plural:
        return person.gender == ("f" if participle[1] == "a" else "m")
    return True


def _is_attached(person: Mention, verb: Hit, text: str) -> bool:
    """As in "a morte de um homem baleado", and not in "o pai do menino morreu"."""
    between = _ATTACHED.fullmatch(text, person.end, verb.start)
    describes = _PARTICIPLE.match(verb.match[0]) or _describes(verb)
    return bool(between and (describes or not person.is_oblique or " que" in between[0]))


def _said_between(person: Mention, verb: Hit, text: str) -> str:
    return re.sub(
        r"(?:foi|foram|ficou|ficaram|acabou|acabaram)(?: [a-z]+)? $", "", text[person.end : verb.start]
    )


def _with_those_before(last: Mention, sentence: Sentence) -> Mention:
    """The whole of "o pai, a mãe e dois filhos", from its last member."""
    if last.is_numbered and not (last.is_new or last.noun):
        return last  # "tenta salvar o filho e os dois morrem"
    members = [last]
    for person in reversed(sentence.before(last.start)):
        joins = members[0].after == "e" or (len(members) > 1 and members[0].after == ",")
        between = sentence.text[person.end : members[0].start]
        if not joins or _ANOTHER_FATE.search(between) or (has_verb(between) and " que " not in between):
            break
        if not person.is_oblique or (between == " e " and person.after == "com"):
            members.insert(0, person)
    return _together(members)


def _with_those_after(first: Mention, sentence: Sentence) -> Mention:
    members = [first]
    for person in sentence.after(first.start):
        between = sentence.text[members[-1].end : person.start]
        if has_verb(between) or between.count(" ") > _MOST_WORDS_IN_LIST:
            break
        if first.is_oblique and _AND_OF.fullmatch(between):
            return _together([*members, person])
        if follows("verb_follows", sentence.text, person.end + 1):
            break
        is_last = person.after == "e" and len(_AND.findall(between)) == 1
        is_listed = _IN_A_LIST.fullmatch(between) and _LIST_GOES_ON.match(sentence.text, person.end)
        if (is_last or is_listed) and person.side != "animal":
            members.append(person)
    return _together(members)


def _together(members: Sequence[Mention]) -> Mention:
    if len(members) == 1:
        return members[0]
    whole, *parts = members
    if len(parts) > 1 and whole.count == sum(part.count or 2 for part in parts) and parts[0].after == ",":
        return replace(whole, end=parts[-1].end)  # "sete pessoas, quatro mulheres e três homens"
    return Mention(
        members[0].start,
        members[-1].end,
        sum(member.count or 2 for member in members),
        ages=frozenset(age for member in members for age in member.ages),
        side=members[0].side if len({member.side for member in members}) == 1 else "",
        after=members[0].after,
        is_numbered=True,
        is_other=members[0].is_other,
    )
