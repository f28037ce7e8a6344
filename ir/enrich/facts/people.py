"""The people a report mentions: how many, who they are, and whether two mentions can be the same ones."""

from __future__ import annotations

import re
from dataclasses import dataclass

from ir.enrich.facts.cue import load_cues
from ir.enrich.facts.numerals import number_ending, words_before
from ir.enrich.facts.report import Report
from ir.enrich.facts.scan import Hit, scan
from ir.enrich.words import word_set

_MASCULINE = word_set("o os um uns do dos ao aos no nos pelo pelos outro outros seu seus esse este dois")
_FEMININE = word_set("a as uma umas da das na nas pela pelas outra outras sua suas essa esta duas")
_ARTICLES = word_set("o os a as uns umas seu seus sua suas esse essa este esta")
_OTHER = word_set("outro outra outros outras demais")
_ORDINALS = word_set("segundo segunda terceiro terceira quarto quarta quinto quinta")
_QUALIFIERS = word_set("ex proprio propria proprios suposto suposta supostos principal mesmo falso falsa")
_ROUNDING = re.compile(r"(?:^| )((?:pelo|ao) menos|(?:cerca|mais|perto) de|apenas|somente|quase|so|mais)$")
_PREPOSITIONS = word_set(
    "de do da dos das por pelo pela pelos pelas com c contra para pra ao aos em no na nos nas entre sobre "
    "segundo conforme sem"
)
_OPENS_CLAUSE = word_set(", ; : . ! ? — – e que q quando onde mas enquanto porem ja apos pois como porque se")
_NOT_A_COUNT_AFTER = word_set("dia km br pr rua numero calibre codigo $ grau")
_AGE = re.compile(
    r"(?: [a-z]+){0,5}?(?:,? \(?(?:de|com) (?:apenas |cerca de |aproximadamente )?|, | \()"
    r"(\d\d?)(?:(?:, (\d\d?))? e (?:de )?(\d\d?))?(?= anos?\b|[,.;)]| e )"
)
_VERB = re.compile(r"\b(?:foi|foram|era|eram|[a-z]{2,}(?:ou|eu|iu|[aei]ram|avam?))\b")
_MOST_PEOPLE = 999


@dataclass(frozen=True, slots=True)
class Mention:
    start: int
    end: int
    count: int | None = 1  # None: several
    gender: str = ""  # "m", "f", or unknown
    side: str = ""  # "victim", "suspect", "police", "animal", or unknown
    noun: str = ""  # empty for a word that fits anyone, such as "vítima" or "ele"
    role: str = ""  # what one cannot be two of: "seat:driver", "seat:passenger", "kin:parent"…
    ages: frozenset[str] = frozenset()
    after: str = ""  # the word or mark before the whole phrase
    is_numbered: bool = False
    is_new: bool = False  # "um homem", not "o homem"
    is_other: bool = False
    is_part: bool = False  # "um deles", "dois dos suspeitos"

    @property
    def is_plural(self) -> bool:
        return self.count != 1

    @property
    def is_oblique(self) -> bool:
        return self.after in _PREPOSITIONS

    @property
    def opens_clause(self) -> bool:
        return self.after in _OPENS_CLAUSE or self.after in ("", "\n")

    def differs_from(self, other: Mention) -> bool:
        """Whether something said of the two rules out their being the same people."""
        if self.ages and other.ages:
            return self.ages.isdisjoint(other.ages)
        if self.side and other.side and self.side != other.side and "suspect" in (self.side, other.side):
            return True
        if self.role and other.role and self.role != other.role:
            return self.role.partition(":")[0] == other.role.partition(":")[0]
        genders = {self.gender, other.gender}
        return genders == {"m", "f"} and not (self.is_plural or other.is_plural)


def find_people(report: Report, text: str) -> list[Mention]:
    """In the order of `text`, which is the report's own words."""
    people: list[Mention] = []
    for hit in scan(text, "people"):
        if people and hit.start < people[-1].end:
            continue
        words = words_before(text, hit.end if hit.name == "bare_number" else hit.start)
        # In "o motorista suspeito" and "policial militar aposentado", the first noun is the person.
        if people and hit.start == people[-1].end + 1 and text[hit.start - 1] in " -":
            continue
        if mention := _mention(hit, words, text):
            people.append(mention)
    return people


def has_verb(text: str) -> bool:
    return bool(_VERB.search(text))


def _mention(hit: Hit, words: list[str], text: str) -> Mention | None:
    noun = hit.match[0]
    is_bare = hit.name == "bare_number"
    is_plural = noun.partition(" ")[0].endswith("s") and not is_bare
    count = int(hit.extra("count")) if hit.extra("count") else None if is_plural else 1
    is_other = noun in _OTHER
    is_numbered = is_part = is_new = False
    gender = ""
    while words:
        word = words[-1]
        gender = gender or ("m" if word in _MASCULINE else "f" if word in _FEMININE else "")
        number = None if is_numbered else number_ending(words)
        if number and (is_bare or is_plural == (number[0] > 1)) and 1 <= number[0] <= _MOST_PEOPLE:
            count = int(number[0]) * int(hit.extra("count") or 1)
            is_numbered, is_new = True, True
            del words[-number[1] :]
            continue
        if word in ("dos", "das") and not is_part and (part := number_ending(words[:-1])):
            count, is_part, is_numbered = int(part[0]), True, True
            del words[-1 - part[1] :]
            break
        if word in _OTHER or (word in _ORDINALS and words[-2:-1] in (["um"], ["uma"], ["o"], ["a"])):
            is_other = True
        elif word in _ARTICLES:
            is_new = False
        elif word not in _QUALIFIERS:
            break
        words.pop()
    if rounding := _ROUNDING.search(" ".join(words[-2:])):
        is_other = is_other or rounding[1] == "mais"
        del words[-len(rounding[1].split()) :]
    after = words[-1] if words else ""
    if (is_bare and not is_numbered) or count == 0 or (is_numbered and after in _NOT_A_COUNT_AFTER):
        return None
    age = _AGE.match(text, hit.end)
    is_aged = age and not has_verb(age[0]) and " e " not in text[hit.end : age.start(1)]
    return Mention(
        hit.start,
        hit.end,
        count,
        _gender(hit, gender),
        hit.extra("side"),
        "" if hit.extra("fits_anyone") else noun.removesuffix("s"),
        hit.extra("role"),
        frozenset(filter(None, age.groups())) if age and is_aged else frozenset(),
        after,
        is_numbered or bool(hit.extra("count")),
        is_new,
        is_other,
        is_part or (text.startswith((" deles", " delas", " dos ", " das "), hit.end) and is_bare),
    )


def _gender(hit: Hit, of_article: str) -> str:
    """The person's own, which "vítima" and "criança" do not tell."""
    noun = hit.match[0].partition(" ")[0]
    grammar = load_cues("grammar")
    if hit.name == "bare_number" or hit.extra("count") or grammar["sexless_noun"].regex.fullmatch(noun):
        return ""
    if grammar["noun_of_both_sexes"].regex.fullmatch(noun):
        return of_article
    return "f" if grammar["feminine_noun"].regex.fullmatch(noun) else "m"
