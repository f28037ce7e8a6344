"""What a report of an incident says beyond its facts: the hour, ages, names, vehicles, the weapon.

Clues are read from the text when two reports are compared. They are never stored.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, datetime

from ir.article import Article
from ir.enrich.facts.cue import Cue, load_cues
from ir.enrich.facts.numerals import number_ending
from ir.enrich.facts.report import plain
from ir.enrich.frequencies import is_common
from ir.enrich.gazetteer import states_by_name
from ir.enrich.own_event import OwnEvent
from ir.enrich.particulars import NAME, Particulars, particulars_of
from ir.enrich.words import MAX_TITLE_CHARS, clean, word_set
from ir.facts import on_the_clock

Hours = tuple[float, float]  # from and to, in hours after midnight; a night runs past 24

# Further down, reports turn to other cases, with their own ages and hours.
_CHARS = 1500
_LEAD_CHARS = 700
_AROUND_AGE_CHARS = 25
_HOURS_READ = 2
_JUST_NOW_HOURS = 2
_AGAINST_WOMEN = ("feminicidio", "violencia_domestica")
_NAME = re.compile(rf"(?<=[^.!?\n“\"] )(?<![A-ZÀ-Ý]{{2}} ){NAME}|{NAME}(?=, (?:de )?\d\d?\b)")
_ANOTHER_PERSON = re.compile(r"\. | (?:pel[oa]|por) ")  # "de 37 anos, agredida pelo marido"
_BEFORE_NAME_CHARS = 24
_BETWEEN = re.compile(r"(?: d[aeo]s?|\.)? ?")
_WORD = re.compile(r"[a-z0-9]+")
_IN_EVERY_NOTE = word_set("""
    siate samu rotam rone bope choque bpfron denarc gaeco cope nucria polrod policia militar civil rodoviaria
    federal cientifica criminalistica medico-legal bombeiros parana whatsapp pix oeste norte sudoeste noroeste
    litoral campos gerais pioneiro paraguai honda yamaha fiat ford chevrolet volkswagen renault toyota hyundai
    silva santos oliveira souza pereira ferreira rodrigues alves lima aparecida aparecido maria jose joao
""")


@dataclass(frozen=True, slots=True)
class Clues:
    particulars: Particulars
    words: frozenset[str]
    names: frozenset[str]  # the uncommon words of proper names, but for towns' and officials'
    people: frozenset[str]  # those of them that name a person
    ages: frozenset[int]
    suspects_ages: frozenset[int]  # those of them
    days: frozenset[date]  # all that it names
    hours: tuple[Hours, ...]  # stated by the clock
    periods: tuple[Hours, ...]  # the part of the day
    kilometres: frozenset[int]
    sums: frozenset[float]  # of money
    vehicles: frozenset[str]
    groups: dict[str, set[str]]  # "weapon" -> {"shot"}
    tells_of_another: bool


def clues_of(article: Article) -> Clues:
    title, body = clean(article.title, MAX_TITLE_CHARS), clean(article.maintext, _CHARS)
    event = OwnEvent(title, body, published_at(article) or article.date_publish, article.facts)
    text, folded, cues = event.text, plain(event.text), load_cues("clues")
    groups: dict[str, set[str]] = defaultdict(set)
    for name, cue in cues.items():
        if "group" in cue.extras and cue.regex.search(folded, endpos=_LEAD_CHARS):
            groups[cue.extras["group"]].add(name)
    ages = [match for cue in ("age", "bare_age", "spelled_age") for match in cues[cue].regex.finditer(folded)]
    no_ages = {match.end() for match in cues["no_age"].regex.finditer(folded)}
    ages = [age for age in ages if age.end() not in no_ages]
    kind = article.facts and article.facts.kind
    suspects = ("suspect", "man") if kind in _AGAINST_WOMEN else ("suspect",)
    of_suspects = [
        age
        for age in ages
        if any(cues[cue].regex.search(_around(folded, age)) for cue in suspects)
        or cues["suspect_next"].regex.match(folded, age.end() - len("anos"))
    ]
    names, people = _names(text, folded, cues)
    return Clues(
        particulars=particulars_of(replace(article, title="", maintext=text)),
        words=frozenset(_WORD.findall(folded)),
        names=names,
        people=people,
        ages=_numbers(ages),
        suspects_ages=_numbers(of_suspects),
        days=frozenset(event.days.values()),
        hours=tuple(map(_hour, filter(event.is_its_time, cues["hour"].regex.finditer(folded))))[:_HOURS_READ],
        periods=_periods(folded, cues, published_at(article), event.is_its_time),
        kilometres=frozenset(map(int, cues["kilometre"].regex.findall(folded))),
        sums=frozenset(_reais(*found) for found in cues["money"].regex.findall(folded)),
        vehicles=frozenset(model.replace("-", "") for model in cues["vehicle_model"].regex.findall(folded)),
        groups=dict(groups),
        tells_of_another=bool(cues["another_event"].regex.search(event.report.plain)),
    )


def published_at(article: Article) -> datetime | None:
    """On Brasília's clock, where it is known to the minute."""
    is_known = article.date_publish and article.date_precision == "minute"
    return on_the_clock(article.date_publish) if article.date_publish and is_known else None


def _numbers(matches: list[re.Match[str]]) -> frozenset[int]:
    spelled = (number_ending(match[0].split()[:-1]) for match in matches if match[0][0].isalpha())
    in_figures = (number for match in matches for number in re.findall(r"\d+", match[0]))
    return frozenset((*map(int, in_figures), *(int(number[0]) for number in spelled if number)))


def _reais(whole: str, decimals: str, scale: str) -> float:
    return float(f"{whole.replace('.', '')}.{decimals or 0}") * {"": 1, "mil": 1e3}.get(scale, 1e6)


def _around(folded: str, match: re.Match[str]) -> str:
    before = folded[max(0, match.start() - _AROUND_AGE_CHARS) : match.start()].rpartition(". ")[2]
    after = _ANOTHER_PERSON.split(folded[match.end() : match.end() + _AROUND_AGE_CHARS])[0]
    return f"{before} {after}"


def _hour(match: re.Match[str]) -> Hours:
    hour = int(match["hour"]) + int(match["minute"] or 0) / 60
    hour += 12 if match["half"] and hour < 12 else 0
    return hour, hour


def _periods(
    folded: str, cues: dict[str, Cue], published: datetime | None, counts: Callable[[re.Match[str]], bool]
) -> tuple[Hours, ...]:
    periods = [
        (float(cue.extras["from"]), float(cue.extras["to"]))
        for cue in cues.values()
        if "from" in cue.extras and any(map(counts, cue.regex.finditer(folded, endpos=_LEAD_CHARS)))
    ]
    if published and not periods and cues["just_now"].regex.search(folded, endpos=_LEAD_CHARS):
        periods.append((published.hour - _JUST_NOW_HOURS, published.hour + 1))
    return tuple(periods)


def _names(text: str, folded: str, cues: dict[str, Cue]) -> tuple[frozenset[str], frozenset[str]]:
    names: set[str] = set()
    people: set[str] = set()
    for match in _NAME.finditer(text):
        start, end = match.span()
        name = folded[start:end]
        if name in states_by_name() or _is_headed_by(cues["official"], folded, start):
            continue
        words = {word for word in name.split() if len(word) > 2 and not is_common(word)} - _IN_EVERY_NOTE
        names |= words
        if " " in name and not _is_headed_by(cues["place"], folded, start):
            is_introduced = re.match(r", (?:de )?\d\d?\b", text[end : end + 8])
            people |= words if is_introduced or folded[:start].endswith("como ") else set()
    return frozenset(names), frozenset(people)


def _is_headed_by(cue: Cue, folded: str, start: int) -> bool:
    """Whether the name that starts there begins with one of the cue's words, or comes right after one."""
    heads = cue.regex.finditer(folded, max(0, start - _BEFORE_NAME_CHARS), start + _BEFORE_NAME_CHARS)
    return any(head.start() == start or _BETWEEN.fullmatch(folded, head.end(), start) for head in heads)
