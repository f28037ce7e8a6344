"""The town where it happened, of all those that a report names or implies."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

from ir.enrich.choosing import Choose, Option, each, ruled_first, steps
from ir.enrich.facts.days import Day
from ir.enrich.facts.report import Found, Report
from ir.enrich.facts.roles import Role
from ir.enrich.facts.scene_claims import (
    PlaceClaim,
    by_the_rules,
    find_claims,
    is_dateline,
    may_tell_its_town,
    towns_proper,
)
from ir.enrich.facts.spots import Spot
from ir.enrich.facts.stages import Stages
from ir.enrich.facts.surroundings import SENTENCES, surroundings
from ir.enrich.facts.toponyms import Toponym, Toponyms
from ir.enrich.mentions import ABROAD, Use
from ir.enrich.municipalities import STATES, Municipality

ELSEWHERE = ""  # the answer of every place outside our state

_ARTICLE = re.compile(r"\b(?:[nd]?[oa]|pel[oa]|ao) $")
_WORTHS = (0.1, 2, 4, 6, 8, 10)
_MOST_MENTIONS = 25
_LIKELIEST = "O texto não diz com clareza onde foi; é o lugar mais provável"


@dataclass(frozen=True, slots=True)
class Scene:
    municipality: Found[Municipality] | None = None
    elsewhere: Found[str] | None = None

    @property
    def name(self) -> str | None:
        if self.municipality:
            return self.municipality.value.name
        return self.elsewhere.value if self.elsewhere else None


class _Mention(NamedTuple):
    claim: PlaceClaim  # of no worth, and a guess, where the rules make none
    end: int
    traits: list[object]


def read_scene(
    toponyms: Toponyms, spots: Sequence[Spot], stages: Stages, days: Sequence[Day], choose: Choose
) -> Scene:
    """`days` are where the report tells the event's day, which it tends to do beside its place."""
    report = stages.report
    named = towns_proper(toponyms, spots, report)
    claims = find_claims(toponyms, named, spots, stages, days)
    claimed = {(claim.start, claim.name): claim for claim in claims}
    ruled = by_the_rules(claims, named, toponyms, stages)
    found = chain(
        _named(toponyms, named, spots, report),
        _implied(toponyms, named, spots, report),
        _pointed_to(toponyms, named),
        _landmarks(toponyms) if ruled is None or ruled.is_guessed else (),
    )
    mentions = [m._replace(claim=claimed.get((m.claim.start, m.claim.name), m.claim)) for m in found]
    mentions = sorted(mentions, key=lambda mention: mention.claim.start)[:_MOST_MENTIONS]
    options = _options(ruled, mentions, named, toponyms, stages, days)
    best = choose("scene", ruled_first(options))
    best = best or (ruled if ruled and not ruled.town else None)  # another state's town says more than none
    best = best and _narrowed(best, mentions, report)
    unnamed = _unnamed(toponyms, named, stages.follow_up)
    # The notes that the weights were learnt from have no portal's town to set against a mere guess.
    if best is None or (unnamed.municipality and not best.worth and best is not ruled):
        return unnamed
    evidence = f"{best.note}: {report.quote(best.start)}" if best.note else report.quote(best.start)
    if best.town:
        return Scene(municipality=Found(best.town, evidence, best.is_guessed))
    return Scene(elsewhere=Found(best.name, evidence, best.is_guessed))


def _narrowed(claim: PlaceClaim, mentions: Sequence[_Mention], report: Report) -> PlaceClaim:
    """The weights take all places elsewhere for one answer, but a state's town says more than the state."""
    within = tuple(f" ({code})" for code, name in STATES.items() if name == claim.name and not claim.town)
    towns = (mention.claim for mention in mentions if mention.claim.name.endswith(within))
    return next((t for t in towns if report.sentence_at(t.start) == report.sentence_at(claim.start)), claim)


def _named(
    toponyms: Toponyms, named: Sequence[Toponym], spots: Sequence[Spot], report: Report
) -> Iterator[_Mention]:
    for toponym in named:
        # "No União da Vitória" is a neighbourhood, and "na Pernambuco" a street.
        is_another = toponym.is_doubtful or _ARTICLE.search(
            report.plain, max(0, toponym.start - 6), toponym.start
        )
        if toponym.use <= (Use.NAMESAKE if is_another else Use.OTHER_THING) and not toponym.role:
            continue
        use = toponym.use.name.lower()
        traits: list[object] = [
            *(use, f"role {toponym.role}", f"{use}, role {toponym.role}"),
            not toponym.town and f"elsewhere, {use}",
            toponym.is_wide and "wide",
            toponym.is_qualified and "qualified",
            toponym.is_doubtful and "doubtful",
            is_dateline(report, toponym) and "dateline",
            any(spot.town == toponym for spot in spots) and "address",
        ]
        claim = PlaceClaim(toponym.town, toponym.name, 0, toponym.start, _LIKELIEST, True)
        signs = toponyms.signs_against(toponym) if toponym.town and not toponym.is_qualified else []
        yield _Mention(claim, toponym.end, [*traits, signs and "has a namesake there"])
        if signs:
            sign = min(signs, key=lambda sign: abs(sign.start - toponym.start))
            is_beside = report.sentence_at(sign.start) == report.sentence_at(toponym.start)
            name = f"{report.text[toponym.start : toponym.end]} ({sign.state.replace(ABROAD, 'exterior')})"
            theirs = [*traits[:3], "their namesake", f"their namesake, {sign.kind}, beside {is_beside}"]
            yield _Mention(replace(claim, town=None, name=name), toponym.end, theirs)
        if town := toponyms.namesake_of(toponym):
            yield _Mention(replace(claim, town=town, name=town.name), toponym.end, [*traits[:3], "namesake"])


def _implied(
    toponyms: Toponyms, named: Sequence[Toponym], spots: Sequence[Spot], report: Report
) -> Iterator[_Mention]:
    """The towns of its localities."""
    if toponyms.filed_elsewhere:
        return
    in_text = {toponym.name for toponym in named}
    likely = in_text | ({toponyms.portal_town.name} if toponyms.portal_town else set())
    for spot in spots:
        towns = {known.town for known in spot.known}
        telling = {known.town for known in spot.known if known.is_telling}
        possible = (towns & likely) | (telling if may_tell_its_town(spot, toponyms, report) else set())
        for town in filter(None, map(toponyms.gazetteer.town_called, sorted(possible))):
            traits: list[object] = [
                *("spot", f"spot, telling {town.name in telling}, named {town.name in in_text}"),
                spot.is_passing and "spot, passing",
                spot.has_head and "spot, headed",
                spot.town and f"spot, placed there {spot.town.name == town.name}",
                len(towns) > 1 and "spot, shared",
                toponyms.is_set_elsewhere and "spot, set elsewhere",
            ]
            claim = PlaceClaim(town, town.name, 0, spot.start, f"{spot.name} fica em {town.name}", True)
            yield _Mention(claim, spot.end, traits)


def _landmarks(toponyms: Toponyms) -> Iterator[_Mention]:
    for name, town, start, end in () if toponyms.is_set_elsewhere else toponyms.landmarks():
        claim = PlaceClaim(town, town.name, 0, start, f"{name} fica em {town.name}", True)
        yield _Mention(claim, end, ["landmark"])


def _pointed_to(toponyms: Toponyms, named: Sequence[Toponym]) -> Iterator[_Mention]:
    """The states and countries that are only hinted at, as by "a polícia paulista"."""
    for sign in toponyms.signs:
        if not any(toponym.start <= sign.start < toponym.end for toponym in named):
            claim = PlaceClaim(None, STATES.get(sign.state, "Exterior"), 0, sign.start, _LIKELIEST, True)
            yield _Mention(claim, sign.end, ["sign", f"sign {sign.kind}"])


def _options(
    ruled: PlaceClaim | None,
    mentions: Sequence[_Mention],
    named: Sequence[Toponym],
    toponyms: Toponyms,
    stages: Stages,
    days: Sequence[Day],
) -> Iterator[Option[PlaceClaim | None]]:
    report, telling = stages.report, stages.telling
    places = list(dict.fromkeys(mention.claim.name for mention in mentions))
    rivals = "alone" if len(places) == 1 else "rivals"
    sure = "ruled none" if ruled is None else "ruled guess" if ruled.is_guessed else "ruled sure"
    other_days = [day for day in stages.of_days if day.date and day not in days]
    states = f"other states {bool(toponyms.other_states)}, our state {toponyms.names_our_state}"
    yield Option(
        None, None, each(["none", *(f"none, {n}" for n in (sure, telling, rivals)), not ruled and "ruled"])
    )
    for claim, end, traits in mentions:
        stage, sentence = stages.at(claim.start, end), report.sentence_at(claim.start)
        beside = [day for day in (*days, *other_days) if report.sentence_at(day.start) == sentence]
        nearest = min(beside, key=lambda day: abs(day.start - claim.start), default=None)
        dated = "undated" if nearest is None else "event's day" if nearest in days else "another day"
        again = [t for t in named if t.name == claim.name and t.start != claim.start]
        is_ruled = ruled is not None and ruled.name == claim.name
        names = [
            *(*traits, rivals, *(f"{trait}, {rivals}" for trait in traits if trait)),
            *(("ruled", f"{sure}, {telling}") if is_ruled else ()),
            *(f"{stage}", f"{stage}, {telling}", f"{stage}, {rivals}"),
            *(dated, f"{dated}, several days {bool(other_days)}", f"{dated}, {stage}"),
            *steps("worth", claim.worth, _WORTHS),
            *steps(f"{telling}, sentence", sentence, SENTENCES),
            *steps(f"{telling}, place", places.index(claim.name), (0, 1, 2)),
            claim.name == places[-1] and f"last place, {telling}",
            *(f"also role {toponym.role}" for toponym in again),
            *(f"also {stages.at(toponym.start, toponym.end)}" for toponym in again),
            f"ours {bool(claim.town)}, {states}",
            *steps(f"ours {bool(claim.town)}, signs", len(toponyms.signs), (1, 2, 3)),
            claim.town and toponyms.filed_elsewhere and "ours, filed elsewhere",
        ]
        features = each(names) | surroundings(report, claim.start, end)
        yield Option(claim.town.name if claim.town else ELSEWHERE, ruled if is_ruled else claim, features)


def _unnamed(toponyms: Toponyms, named: Sequence[Toponym], follow_up: bool) -> Scene:
    # The state that a follow-up names may be only where the suspect was caught.
    is_unsure = toponyms.names_our_state or follow_up
    others = toponyms.filed_elsewhere or (set() if is_unsure else toponyms.other_states)
    if len(others) == 1 and (state := STATES.get(min(others))):
        evidence = "O texto não diz a cidade; o estado é o que a notícia ou o seu endereço cita"
        return Scene(elsewhere=Found(state, evidence, is_guessed=True))
    # A local portal leaves its own town unsaid, but names it when it is only the victim's or the hospital's.
    town = toponyms.portal_town
    places = (t for t in named if t.role or t.use > Use.OTHER_THING)  # and not "Rua Curitiba"
    if town and not toponyms.other_states and all(t.role == Role.WAY and t.town != town for t in places):
        return Scene(Found(town, "O texto não diz a cidade; é a do portal que publicou", is_guessed=True))
    return Scene()
