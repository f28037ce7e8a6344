"""The people a report mentions: how many, who they are, and whether two mentions can be the same ones."""

from __future__ import annotations

import re
from dataclasses import dataclass

from ir.enrich.facts.grammar import has_verb, is_a
from ir.enrich.facts.numerals import number_ending, words_before
from ir.enrich.facts.scan import Hit, scan
from ir.enrich.words import word_set

_MASCULINE = word_set("o os um uns do dos ao aos no nos pelo pelos outro outros seu seus esse este")
_FEMININE = word_set("a as uma umas da das na nas pela pelas outra outras sua suas essa esta")
_ARTICLES = word_set("o os a as uns umas seu seus sua suas esse essa este esta")
_OTHER = word_set("outro outra outros outras demais")
_ORDINALS = word_set("segundo segunda terceiro terceira quarto quarta quinto quinta")
_QUALIFIERS = word_set("ex proprio propria proprios suposto suposta supostos principal mesmo falso falsa")
_OPENS_CLAUSE = word_set(", ; : . ! ? — – e que q quando onde mas enquanto porem ja apos pois como porque se")
_NOT_A_COUNT_AFTER = word_set("dia km br pr rua numero calibre codigo $ grau")
_IN_CHAT = word_set("2 3 4 5")  # where the noun may stay singular: "os 2 motorista"
_ROUNDING = re.compile(r"(?:^| )((?:pelo|ao) menos|(?:cerca|mais|perto) de|apenas|somente|quase|so|mais)$")
_AGE = re.compile(
    r"(?:,? [a-z]+){0,7}?(?:,? \(?(?:de|com) (?:apenas |cerca de |aproximadamente )?|, | \()"
    r"(\d\d?)(?:(?:, (\d\d?))?(?: anos)? e (?:de )?(\d\d?))?(?= anos?\b|[,.;)]| e )"
)
_OF_VEHICLE = re.compile(
    r" d(?:[oa]|e uma?) (?:outr[oa] |veiculo (?=[a-z]+[ /])(?!foi|fic|sof|tev|nao))?([a-z0-9]+)"
)
_HALF_OF_A_COUPLE = re.compile(r"[a-z ]{0,30}, (?:el[ea] (?:de|com) \d\d(?: anos)? e )?el[ea]")
_MOST_PEOPLE = 999
_ADULT_AGE = 18


@dataclass(frozen=True, slots=True)
class Mention:
    start: int
    end: int
    count: int | None = 1  # None: several
    gender: str = ""  # "m", "f", or unknown
    side: str = ""  # as in cues/people.yaml, and so is `role`
    role: str = ""
    noun: str = ""  # empty for a word that fits anyone, such as "vítima" or "ele"
    vehicle: str = ""  # "o condutor do Gol"
    ages: frozenset[str] = frozenset()
    after: str = ""  # the word or mark before the whole phrase
    is_numbered: bool = False
    is_new: bool = False  # "um homem", not "o homem"
    is_other: bool = False
    is_of_one_sex: bool = False
    is_part: bool = False  # "um deles", "dois dos suspeitos"

    @property
    def is_plural(self) -> bool:
        return self.count != 1

    @property
    def is_oblique(self) -> bool:
        return is_a("preposition", self.after)

    @property
    def opens_clause(self) -> bool:
        return self.after in _OPENS_CLAUSE or self.after in ("", "\n")

    @property
    def is_under_age(self) -> bool:
        return any(int(age) < _ADULT_AGE for age in self.ages)

    def differs_from(self, other: Mention) -> bool:
        """Whether something said of the two rules out their being the same people."""
        if self.ages and other.ages:
            return self.ages.isdisjoint(other.ages)
        if self.side and other.side and self.side != other.side and "suspect" in (self.side, other.side):
            return True
        (group, _, mine), (other_group, _, theirs) = self.role.partition(":"), other.role.partition(":")
        if group and group == other_group and set(mine.split("/")).isdisjoint(theirs.split("/")):
            return True
        if self.vehicle and other.vehicle and _are_two_vehicles(self.vehicle, other.vehicle):
            return True
        # A masculine plural may hold women, but "homens" does not.
        is_mixed = any(one.is_plural and one.gender == "m" and not one.is_of_one_sex for one in (self, other))
        return {self.gender, other.gender} == {"m", "f"} and not is_mixed


def find_people(text: str) -> list[Mention]:
    """In the order of the `plain` text."""
    people: list[Mention] = []
    taken = -2  # where the last mention ends, with its age
    for hit in scan(text, "people"):
        if hit.name == "by_age" and hit.start < taken:
            continue
        # In "o motorista suspeito" and "policial militar aposentado", the first noun is the person.
        if people and (hit.start < people[-1].end or text[people[-1].end : hit.start] in (" ", "-")):
            continue
        if people and people[-1].count == 2 and _HALF_OF_A_COUPLE.fullmatch(text, people[-1].end, hit.end):
            continue
        if mention := _mention(hit, text):
            people.append(mention)
            age = _age(text, hit.end) if mention.ages else None
            taken = age.end() if age else hit.end
    return people


@dataclass(slots=True)
class _Determiners:
    """What stands before a noun: "um dos", "os outros dois", "pelo menos 3"."""

    count: int | None = None
    gender: str = ""
    after: str = ""
    is_new: bool = False
    is_other: bool = False
    is_part: bool = False


def _mention(hit: Hit, text: str) -> Mention | None:
    noun = hit.match[0]
    is_bare = hit.name in ("bare_number", "number_as_object")
    is_plural = noun.partition(" ")[0].endswith("s") and hit.name != "by_age"
    said = _determiners(words_before(text, hit.end if is_bare else hit.start), None if is_bare else is_plural)
    is_an_age = is_bare and said.after == "de" and not text.startswith((" mort", " ferid", " pres"), hit.end)
    if is_an_age or (is_bare and not said.count) or (said.count and said.after in _NOT_A_COUNT_AFTER):
        return None
    is_unlisted = hit.name in ("counted_noun", "unlisted")
    if (is_unlisted and is_a("thing", noun)) or (hit.name == "counted_noun" and not said.count):
        return None
    each = int(hit.extra("count") or 0)
    count = said.count if said.is_part else (said.count or 0) * (each or 1) or each
    age = _age(text, hit.end)
    vehicle = _OF_VEHICLE.match(text, hit.end) if hit.extra("role").startswith("seat") else None
    return Mention(
        hit.start,
        hit.end,
        count or (None if is_plural else 1),
        gender="" if each or is_bare else _gender(hit, said.gender),
        side=hit.extra("side"),
        role=hit.extra("role"),
        noun="" if hit.extra("fits_anyone") else noun.removesuffix("s"),
        vehicle=vehicle[1] if vehicle else hit.extra("vehicle"),
        ages=frozenset(filter(None, age.groups())) if age else frozenset(),
        after=said.after,
        is_numbered=bool(count),
        is_of_one_sex=is_a("only_men", noun),
        is_new=said.is_new,
        is_other=said.is_other or noun in _OTHER,
        is_part=said.is_part
        or (is_bare and text.startswith((" deles", " delas", " dos ", " das "), hit.end)),
    )


def _determiners(words: list[str], is_plural: bool | None) -> _Determiners:
    said = _Determiners()
    while words:
        word = words[-1]
        said.gender = said.gender or ("m" if word in _MASCULINE else "f" if word in _FEMININE else "")
        number = None if said.count else number_ending(words)
        if number and number[0] >= 1 and (is_plural in (None, number[0] > 1) or word in _IN_CHAT):
            said.count, said.is_new = int(number[0]) if number[0] <= _MOST_PEOPLE else None, True
            del words[-number[1] :]
            continue
        if word in ("dos", "das") and (part := number_ending(words[:-1])) and 1 <= part[0] <= _MOST_PEOPLE:
            said.count, said.is_part = int(part[0]), True
            del words[-1 - part[1] :]
            break
        if word in _OTHER or (word in _ORDINALS and words[-2:-1] in (["um"], ["uma"], ["o"], ["a"])):
            said.is_other = True
        elif word in _ARTICLES:
            said.is_new = False
        elif word not in _QUALIFIERS:
            break
        words.pop()
    if rounding := _ROUNDING.search(" ".join(words[-2:])):
        said.is_other = said.is_other or rounding[1] == "mais"
        del words[-len(rounding[1].split()) :]
    said.after = words[-1] if words else ""
    return said


def _age(text: str, position: int) -> re.Match[str] | None:
    age = _AGE.match(text, position)
    return age if age and not has_verb(age[0]) and " e " not in text[position : age.start(1)] else None


def _gender(hit: Hit, of_article: str) -> str:
    """The person's own, which "vítima" and "criança" do not tell."""
    noun = hit.match[0].partition(" ")[0]
    if hit.name in ("by_age", "counted_noun") or is_a("sexless_noun", noun):
        return ""
    if hit.name == "unlisted" or is_a("noun_of_both_sexes", noun):
        return of_article
    return "f" if is_a("feminine_noun", noun) else "m"


def _are_two_vehicles(one: str, other: str) -> bool:
    """Two models are two, and so are two types. A model and a type may be one: "o Gol", "o carro"."""
    types = [
        next((name for name in ("motorcycle", "lorry", "bus", "car") if is_a(name, word)), "")
        for word in (one, other)
    ]
    if "veiculo" in (one, other) or one == other:
        return False
    return types[0] != types[1] if all(types) else not any(types)
