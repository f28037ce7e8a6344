"""The named features by which two sets of reports are, or are not, of one event."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import product
from typing import Any, TypeVar

from ir.article import Article
from ir.enrich.choosing import steps
from ir.enrich.clues import Clues, Hours, published_at
from ir.enrich.facts.cue import load_cues
from ir.enrich.gazetteer import name_key
from ir.enrich.gist import Gist, nearness
from ir.enrich.particulars import name_words
from ir.enrich.profile import Vector, similarity
from ir.enrich.words import base_form, stem, tokenize, word_set
from ir.facts import Facts, local_day

_Value = TypeVar("_Value")

# One event may be told as any kind of a row, as it develops or as each portal sees it.
_RELATED_KINDS = [
    word_set(row)
    for row in (
        "homicidio tentativa_homicidio feminicidio violencia_domestica",
        "homicidio tentativa_homicidio confronto_policial roubo",
        "homicidio feminicidio desaparecimento",
        "desaparecimento afogamento",
        "roubo furto",
        "apreensao_drogas contrabando apreensao_armas",
        "violencia_domestica crime_sexual",
        "homicidio acidente_transito",
        "furto golpe",
    )
]
# Where several events of one kind in a day are usual, the town and the day say less.
_METROPOLIS = frozenset({"Curitiba"})
_CITIES = frozenset({
    "Londrina", "Maringá", "Ponta Grossa", "Cascavel", "Foz do Iguaçu", "São José dos Pinhais", "Colombo",
    "Guarapuava", "Paranaguá",
})  # fmt: skip
# The groups of cues/clues.yaml that tell events of a kind apart.
_GROUPS_OF_KIND = {
    **dict.fromkeys(("homicidio", "tentativa_homicidio", "feminicidio"), ("weapon", "setting")),
    **dict.fromkeys(("apreensao_drogas", "contrabando"), ("goods",)),
    **dict.fromkeys(("roubo", "furto", "incendio"), ("venue",)),
    "acidente_transito": ("traffic",),
}
_VAGUE_LOCALITIES = word_set("zona rural area interior regiao bairro jd parque conjunto distrito linha")
_SAME_HOURS = 1.0
_OTHER_HOURS = 3.0
_SAME_KILOMETRES = 3
_SAME_AMOUNT = 0.03
_ROUNDED_AMOUNT = 0.2
_REVISED_SUM = 0.5  # a first estimate of a loss is often doubled
# In other kinds, a sum is as likely to be a fine, a bail or a courier's pay.
_KINDS_WITH_A_LOSS = word_set("roubo furto golpe contrabando incendio")
# So many seldom die in two events alike, and each portal counts them at another hour.
_LARGE_TOLL = 4
_SAME_NEWS = timedelta(days=2)
_MIDNIGHT_HOURS = (21, 6)


@dataclass(frozen=True, slots=True)
class Account:
    """One report, as it is compared."""

    article: Article
    facts: Facts
    clues: Clues
    vector: Vector
    gist: Gist


Side = Sequence[Account]


def are_related(kind: str, other: str) -> bool:
    return kind == other or any(kind in row and other in row for row in _RELATED_KINDS)


def features(one: Side, other: Side) -> list[str]:
    """What any report of a side says counts for the side. A feature may be listed twice."""
    readers = (_kind, _town, _day, _place, _road, _hour, _ages, _names, _things, _amounts, _toll, _telling)
    return [feature for read in readers for feature in read(one, other)]


def shared_words(one: Side, other: Side) -> set[str]:
    """Their stems, but for those of towns and portals."""
    ours, theirs = _each(one, other, lambda a: a.vector)
    names = {name for a in (*one, *other) for name in (*a.article.municipalities, a.article.portal)}
    return (ours & theirs) - {stem(base_form(word)) for word in tokenize(" ".join(names))}


def wording(one: Side, other: Side) -> float:
    return max(similarity(a.vector, b.vector) for a, b in product(one, other))


def subject(one: Side, other: Side) -> float:
    return max(nearness(a.gist, b.gist) for a, b in product(one, other))


def _kind(one: Side, other: Side) -> Iterator[str]:
    ours, theirs = _each(one, other, lambda a: {a.facts.kind} - {"outro"})
    if ours & theirs:
        yield from ("same kind", *(f"both {kind}" for kind in ours & theirs))
    elif ours and theirs:
        yield "related kind" if any(are_related(*pair) for pair in product(ours, theirs)) else "other kind"
        yield from {" or ".join(sorted(pair)) for pair in product(ours, theirs)}
    else:
        yield "a kind unknown" if ours or theirs else "both of no listed kind"


def _town(one: Side, other: Side) -> Iterator[str]:
    ours, theirs = _each(one, other, _scenes)
    if shared := ours & theirs:
        towns = {a.facts.municipality for a in (*one, *other) if _scenes(a) & shared}
        is_large = towns == {None} or towns & _METROPOLIS
        yield "same metropolis" if is_large else "same city" if towns & _CITIES else "same town"
        return
    named, named_there = _each(one, other, lambda a: a.clues.particulars.towns)
    if ours & named_there or theirs & named:
        yield "town named in passing"
    elif ours and theirs:
        is_sure = any(_states_scene(a, other) for a in one) and any(_states_scene(a, one) for a in other)
        is_later = _either_follows_up(one, other)
        yield (
            "other town, guessed"
            if not is_sure
            else "other town, in a follow-up"
            if is_later
            else "other town"
        )
    else:
        yield "a town unknown"


def _states_scene(account: Account, other: Side) -> bool:
    """Outside the state, one report may name the town and another only its country."""
    if town := account.facts.municipality:
        # "Em Palmas" leaves the state to be guessed, and not the town.
        return bool(_read(account, "municipality")) or name_key(town) == account.clues.particulars.scene
    if not _read(account, "elsewhere"):
        return False
    return any(a.facts.municipality for a in other) or bool(account.clues.particulars.scene)


def _scenes(account: Account) -> set[str]:
    facts = account.facts
    if facts.municipality:
        return {name_key(facts.municipality)}
    return {account.clues.particulars.scene or "", name_key(facts.elsewhere or "")} - {""}


def _day(one: Side, other: Side) -> Iterator[str]:
    ours, theirs = _each(one, other, lambda a: _read(a, "date"))
    if _happened_after(one, other) or _happened_after(other, one):
        yield "other time: after it was told"
    named, named_there = _each(one, other, lambda a: {*a.clues.days, a.facts.date} - {None})
    if not ours & theirs and (ours & named_there or theirs & named):
        yield "day named in passing"
    if ours and theirs:
        gap = min(abs((a - b).days) for a, b in product(ours, theirs))
        is_sure = not _either_follows_up(one, other)
        if gap == 0:
            yield "same day"
        elif gap == 1 and _is_near_midnight(one) and _is_near_midnight(other):
            yield "same night"
        else:
            yield ("next day" if gap == 1 else "other day") if is_sure else "other day, in a follow-up"
        return
    apart = min(abs(a.article.timestamp - b.article.timestamp) for a, b in product(one, other))
    later = max(one, other, key=_first_told)
    if apart <= _SAME_NEWS:
        yield "told at the same time"
    elif not _only_follows_up(later):
        yield "told days apart"


def _happened_after(one: Side, other: Side) -> bool:
    """Whether `one` tells of an event that had not happened when `other` was published."""
    starts = [start for a in one if not a.facts.follow_up for start in _start(a)]
    told = [published_at(a.article) or _end_of_day(a.article) for a in other]
    return bool(starts) and min(starts) - min(t.replace(tzinfo=None) for t in told) > timedelta(hours=1)


def _start(account: Account) -> list[datetime]:
    spans = _spans(account)
    hour = max(0, min((since for since, _ in spans), default=0))
    return [datetime.combine(day, time(int(hour))) for day in _read(account, "date")]


def _end_of_day(article: Article) -> datetime:
    day: date = article.date_publish.date() if article.date_publish else local_day(article.date_download)
    return datetime.combine(day, time.max)


def _is_near_midnight(side: Side) -> bool:
    spans = [span for a in side for span in a.clues.hours or a.clues.periods]
    return any(until >= _MIDNIGHT_HOURS[0] or since < _MIDNIGHT_HOURS[1] for since, until in spans)


def _place(one: Side, other: Side) -> Iterator[str]:
    words = _each(one, other, lambda a: a.clues.words)
    for name, read in (("locality", _locality), ("street", lambda a: a.clues.particulars.addresses[0])):
        ours, theirs = ([found for a in side if (found := read(a))] for side in (one, other))
        is_told_by_both = any(a & b for a, b in product(ours, theirs))
        is_named = any(a <= words[1] for a in ours) or any(b <= words[0] for b in theirs)
        if ours and theirs and is_named and not is_told_by_both:
            yield f"{name} named in passing"  # the wider region, or the scene of another event
        elif is_told_by_both or is_named:
            yield "both in the centre" if ours[:1] + theirs[:1] == [{"centro"}] * 2 else f"same {name}"
        elif ours and theirs and not (name == "street" and _either_follows_up(one, other)):
            yield f"other {name}"


def _locality(account: Account) -> frozenset[str]:
    """Without one in its facts, the districts that a first report names."""
    named = frozenset() if account.facts.follow_up else account.clues.particulars.addresses[1]
    return (name_words([account.facts.locality or ""]) or named) - _VAGUE_LOCALITIES


def _road(one: Side, other: Side) -> Iterator[str]:
    ours, theirs = _each(one, other, lambda a: {road[-3:] for road in _read(a, "road")})
    if ours and theirs:
        yield "same road" if ours & theirs else "other road"
    marks = list(product(*_each(one, other, lambda a: a.clues.kilometres)))
    if marks and not any(abs(a - b) <= _SAME_KILOMETRES for a, b in marks):
        yield "other kilometre"
    elif marks and (ours & theirs or not (ours and theirs)):
        yield "same kilometre"


def _hour(one: Side, other: Side) -> Iterator[str]:
    if any(a.facts.kind == "desaparecimento" for a in (*one, *other)):
        return  # one report has the hour of leaving home, another that of the last message
    days, their_days = _each(one, other, lambda a: _read(a, "date"))
    # The small hours of a day are not its night, but they may be the night of the day before.
    shifts = (0,) if days and days == their_days else (-24, 0, 24)
    by_clock = list(product(*_each(one, other, lambda a: a.clues.hours)))
    if by_clock and min(_hours_apart(*pair, shifts) for pair in by_clock) <= _SAME_HOURS:
        yield "same hour"
        return
    spans = list(product(*_each(one, other, _spans)))
    if spans:
        apart = min(_hours_apart(*pair, shifts) for pair in spans)
        if apart > (_OTHER_HOURS if by_clock else _SAME_HOURS):
            yield from ["other hour", *["other hour, by the clock"] * bool(by_clock)]
        elif not by_clock:
            is_inside = any(_hours_apart(*pair, shifts) < 0 for pair in spans)
            yield "same part of the day" if is_inside else "next part of the day"


def _spans(account: Account) -> Collection[Hours]:
    """The hour in a follow-up is as likely to be the burial's or the arrest's."""
    return () if account.facts.follow_up else account.clues.hours or account.clues.periods


def _hours_apart(one: Hours, other: Hours, shifts: Iterable[int]) -> float:
    """Below zero where they overlap."""
    return min(max(one[0] - other[1] - shift, other[0] + shift - one[1]) for shift in shifts)


def _ages(one: Side, other: Side) -> Iterator[str]:
    ours, theirs = _each(one, other, lambda a: a.clues.ages)
    if ours & theirs:
        yield from ["same age"] * min(2, len(ours & theirs))
    elif any(abs(a - b) == 1 for a, b in product(ours, theirs)):
        yield "age off by one"
    elif ours and theirs:
        suspects, their_suspects = _each(one, other, lambda a: a.clues.suspects_ages)
        victims, their_victims = ours - suspects, theirs - their_suspects
        are_too_many = len(victims | their_victims) > _victim_count(one, other)
        if not ((suspects and their_suspects) or (victims and their_victims and are_too_many)):
            yield "ages of others, perhaps"
        else:
            yield "other ages, in a follow-up" if _either_follows_up(one, other) else "other ages"


def _victim_count(one: Side, other: Side) -> int:
    """Of several, each report may give the age of another. A follow-up may tell of just one."""
    whole = [side for side in (one, other) if not _only_follows_up(side)] or [one, other]
    return min(max(a.facts.dead + a.facts.injured for a in side) for side in whole)


def _names(one: Side, other: Side) -> Iterator[str]:
    words, their_words = _each(one, other, lambda a: a.clues.words)
    people, their_people = _each(one, other, lambda a: a.clues.people)
    shared_people = (people & their_words) | (their_people & words)
    if len(shared_people) > 1:
        yield "same person"
    elif people and their_people and not shared_people:
        yield "other people"
    names, their_names = _each(one, other, lambda a: a.clues.names)
    counted = set().union(*_each(one, other, _counted_apart))
    yield from ["same name"] * min(2, len(((names & their_words) | (their_names & words)) - counted))


def _counted_apart(account: Account) -> set[str]:
    clues = account.clues
    towns = " ".join((*clues.particulars.towns, name_key(account.article.portal))).split()
    return {*towns, *_locality(account), *clues.particulars.addresses[0], *clues.vehicles}


def _things(one: Side, other: Side) -> Iterator[str]:
    ours, theirs = _each(one, other, lambda a: a.clues.vehicles)
    if ours and theirs and not _are_two_sides_of_a_crash(one, other):
        yield "same vehicle" if ours & theirs else "other vehicle"
    kinds = {a.facts.kind for a in (*one, *other)}
    of_kinds = {group for kind in kinds for group in _GROUPS_OF_KIND.get(kind, ())}
    for group in sorted({"victim", *of_kinds}):
        ours, theirs = (
            {value for a in side for value in a.clues.groups.get(group, ())} for side in (one, other)
        )
        if ours and theirs:
            yield f"same {group}" if ours & theirs else f"other {group}"
            if group == "victim" and not ours & theirs and _has_one_victim((*one, *other)):
                yield "other victim, the only one"


def _are_two_sides_of_a_crash(one: Side, other: Side) -> bool:
    """Both tell of a motorcycle, and one gives only its model, the other only that of what it hit."""
    is_motorcycle = load_cues("clues")["motorcycle_model"].regex.fullmatch
    named = _each(one, other, lambda a: (bool(is_motorcycle(model)) for model in a.clues.vehicles))
    told = _each(one, other, lambda a: a.clues.groups.get("traffic", ()))
    return named[0].isdisjoint(named[1]) and "motorcycle" in told[0] & told[1]


def _has_one_victim(side: Side) -> bool:
    return max(account.facts.dead + account.facts.injured for account in side) == 1


def _amounts(one: Side, other: Side) -> Iterator[str]:
    weights = list(
        product(*_each(one, other, lambda a: {a.facts.drugs_kg, *a.clues.particulars.kilos} - {0}))
    )
    if weights:
        yield f"{_nearest(weights, _ROUNDED_AMOUNT)} weight"
    if sums := list(product(*_each(one, other, lambda a: a.clues.sums))):
        nearest = _nearest(sums, _REVISED_SUM)
        if nearest == "same" or all(a.facts.kind in _KINDS_WITH_A_LOSS for a in (*one, *other)):
            yield f"{nearest} sum"


def _nearest(pairs: Collection[tuple[float, float]], tolerance: float) -> str:
    """A round figure is an estimate, which an exact one may well miss; two exact ones should agree."""
    if any(math.isclose(*pair, rel_tol=_SAME_AMOUNT) for pair in pairs):
        return "same"
    near = [pair for pair in pairs if math.isclose(*pair, rel_tol=tolerance)]
    if any(amount == float(f"{amount:.2g}") for pair in near for amount in pair):
        return "rounded"
    return "near" if near else "other"


def _toll(one: Side, other: Side) -> Iterator[str]:
    earlier, later = sorted((one, other), key=_first_told)
    dead, dead_later = (max(a.facts.dead for a in side) for side in (earlier, later))
    if min(dead, dead_later) >= max(_LARGE_TOLL, max(dead, dead_later) / 2):
        yield "same large toll"
    elif dead and dead_later:
        yield (
            ("both with several dead" if dead > 1 else "both with a death")
            if dead == dead_later
            else "other toll"
        )
    elif not _only_follows_up(later) and dead != dead_later:
        yield "a death in only one"
    for name in ("injured", "arrested"):
        ours, theirs = ({getattr(a.facts, name) for a in side} - {0} for side in (one, other))
        if ours & theirs:
            yield from steps(f"same {name}", max(ours & theirs), (1, 2, 3))
        elif ours and theirs:
            yield f"other {name}"
        elif (ours or theirs) and not _only_follows_up(later):
            yield f"{name} in only one"


def _telling(one: Side, other: Side) -> Iterator[str]:
    later = max(other, one, key=_first_told)
    if _only_follows_up(later):
        yield "a follow-up"
    elif min(later, key=lambda a: a.article.timestamp).clues.tells_of_another:
        yield "other event, it says"


def _first_told(side: Side) -> datetime:
    return min(account.article.timestamp for account in side)


def _either_follows_up(one: Side, other: Side) -> bool:
    return _only_follows_up(one) or _only_follows_up(other)


def _only_follows_up(side: Side) -> bool:
    return all(account.facts.follow_up for account in side)


def _read(account: Account, name: str) -> list[Any]:
    """The fact as a list of one, or of none when it is unknown or guessed."""
    value = getattr(account.facts, name)
    return [value] if value and name not in account.facts.guessed else []


def _each(
    one: Side, other: Side, read: Callable[[Account], Iterable[_Value]]
) -> tuple[set[_Value], set[_Value]]:
    return {value for a in one for value in read(a)}, {value for a in other for value in read(a)}
