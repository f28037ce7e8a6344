"""The town where it happened, of all those that a report names or implies."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ir.enrich.facts.cue import load_cues
from ir.enrich.facts.report import Found, Report
from ir.enrich.facts.roles import Role
from ir.enrich.facts.spots import Spot, lies_in
from ir.enrich.facts.stages import Stage, Stages
from ir.enrich.facts.toponyms import Toponym, Toponyms
from ir.enrich.gazetteer import Gazetteer
from ir.enrich.mentions import Use
from ir.enrich.municipalities import STATES, Municipality

# What a mention is worth, before its stage and its place in the text are counted.
_EXACT = 6.0  # "no km 12, em Irati"
_SAID = 5.0  # "em Irati"
_DATELINE = 4.0  # may be the newsroom's town
_WIDE = 3.0  # "no Paraguai"
_TRACED = 3.5  # by a locality
_IMPLIED = 3.0  # "mercado de Irati", "Irati registra…"
_BARE = 2.0
_HEADLINE = 0.6  # is taken off, since a headline may give the nearest large town
_PER_SENTENCE = 0.3
_FARTHEST = 2.0
_REPEATED = 0.1  # the share that each further mention adds
_ENOUGH = 1.5
_LEAD_SENTENCES = 3
# With nothing better, the first of these that is there is the guess.
_HINTS = {
    Role.NEAR: "O texto só diz perto de onde foi",
    Role.HOME: "O texto não diz a cidade; é a de quem mora ali",
    Role.FORCE: "O texto não diz a cidade; é a de quem atendeu a ocorrência",
    None: "O texto não diz onde foi o fato; é a única cidade que ele cita",
}
_AFTER_DATELINE = re.compile(r" ?(?:[(/-] ?[a-z][a-z]\b\)?)? ?(?:[-–—:|\])]|, ?\d|\n|\.? ?$|[^\w\s,.;(])")
_BEFORE_DATELINE = re.compile(r"(?:^|\n|[^\w\s,.;]) ?$")


@dataclass(frozen=True, slots=True)
class Scene:
    municipality: Found[Municipality] | None = None
    elsewhere: Found[str] | None = None

    @property
    def name(self) -> str | None:
        if self.municipality:
            return self.municipality.value.name
        return self.elsewhere.value if self.elsewhere else None


@dataclass(frozen=True, slots=True)
class _Claim:
    town: Municipality | None
    name: str
    worth: float
    start: int
    note: str = ""  # why, when the words alone do not show it
    is_guessed: bool = False


def read_scene(toponyms: Toponyms, spots: Sequence[Spot], stages: Stages, gazetteer: Gazetteer) -> Scene:
    report = stages.report
    named = _towns_proper(toponyms, spots, report)
    claims = [*_said(named, spots, stages), *_traced(spots, named, toponyms, stages, gazetteer)]
    best = _best(claims) or _hinted(named, toponyms, stages)
    if best is None:
        return _unnamed(toponyms, named)
    evidence = f"{best.note}: {report.quote(best.start)}" if best.note else report.quote(best.start)
    if best.town:
        return Scene(municipality=Found(best.town, evidence, best.is_guessed))
    return Scene(elsewhere=Found(best.name, evidence, best.is_guessed))


def _towns_proper(toponyms: Toponyms, spots: Sequence[Spot], report: Report) -> list[Toponym]:
    """Without the districts that share a town's name, and the state that only says where a town is."""
    towns = {town.name for town in (*(t.town for t in toponyms.all), toponyms.portal_town) if town}

    def is_district(toponym: Toponym, following: Toponym | None) -> bool:
        if following and following.town and following.town != toponym.town:
            if toponym.use == following.use == Use.LOCATED and lies_in(report, toponym.end, following):
                return True  # "em Santa Rita, distrito de Toledo"
        spot = next((spot for spot in spots if spot.start <= toponym.start < spot.end), None)
        if spot is None or spot.has_head:
            return spot is not None
        return not toponyms.filed_elsewhere and any(known.town in towns for known in spot.known)

    proper: list[Toponym] = []
    for toponym, following in zip(toponyms.all, [*toponyms.all[1:], None], strict=False):
        if (
            toponym.is_wide
            and proper
            and proper[-1].is_qualified
            and lies_in(report, proper[-1].end, toponym)
        ):
            continue
        if toponym.is_qualified or not is_district(toponym, following):
            proper.append(toponym)
    return proper


def _said(named: Sequence[Toponym], spots: Sequence[Spot], stages: Stages) -> Iterator[_Claim]:
    report = stages.report
    explained = {toponym.name for toponym in named if toponym.role in (Role.HOME, Role.CARE)}
    for toponym in named:
        stage = stages.at(toponym.start, toponym.end)
        is_address = any(spot.end <= toponym.start and lies_in(report, spot.end, toponym) for spot in spots)
        worth = _worth(toponym, stage, is_address, report)
        if toponym.role is None and toponym.use != Use.LOCATED and _is_dateline(report, toponym):
            yield _Claim(toponym.town, toponym.name, _DATELINE + (not stages.follow_up), toponym.start)
        elif (
            worth
            and not stages.is_sequel(stage)
            and (worth > _IMPLIED or toponym.role or toponym.name not in explained)
        ):
            worth += stages.worth(stage) - _distance(report, toponym.start)
            yield _Claim(toponym.town, toponym.name, worth, toponym.start)


def _worth(toponym: Toponym, stage: Stage, is_address: bool, report: Report) -> float:
    """Nothing for a mention that does not tell where anything was."""
    if toponym.role in (Role.CARE, Role.FORCE):  # but "o furto aconteceu no hospital de Irati"
        return _BARE if stage == Stage.ORIGIN else 0
    if toponym.role == Role.HOME:  # but "furtado de uma família de Irati"
        is_robbed = stage in (Stage.EVENT, Stage.LOOT) and _has_cue("robbed", report, toponym.start)
        return _BARE if is_robbed else 0
    if toponym.role in (Role.WAY, Role.NEAR):
        return 0
    if toponym.is_wide:
        return _WIDE if stage == Stage.ORIGIN or report.sentence_at(toponym.start) < _LEAD_SENTENCES else 0
    if toponym.role == Role.SCENE or is_address:
        return _EXACT
    if toponym.use == Use.LOCATED:
        return _SAID
    if toponym.is_doubtful or toponym.use <= Use.NAMESAKE or not (toponym.town or toponym.is_qualified):
        return 0
    return _BARE if toponym.use == Use.BARE else _IMPLIED


def _traced(
    spots: Sequence[Spot], named: Sequence[Toponym], toponyms: Toponyms, stages: Stages, gazetteer: Gazetteer
) -> Iterator[_Claim]:
    """A locality stands for the town that has it: one that the text names, the portal's, or the only one."""
    if toponyms.filed_elsewhere or (toponyms.other_states and not toponyms.names_our_state):
        return
    report, in_text = stages.report, {toponym.name for toponym in named if toponym.town}
    for spot in spots:
        if stages.is_sequel(spot.stage) or any(
            t.start >= spot.end and lies_in(report, spot.end, t) for t in named
        ):
            continue
        towns = {known.town for known in spot.known}
        telling = {known.town for known in spot.known if known.is_telling}
        portals = towns & {toponyms.portal_town.name} if toponyms.portal_town else set()
        likely = (telling & in_text) or portals or (towns & in_text) or telling
        if len(likely) == 1 and (town := gazetteer.town_called(likely.pop())):
            worth = (
                _TRACED
                - (town.name not in telling)
                + stages.worth(spot.stage)
                - _distance(report, spot.start)
            )
            is_guessed = town.name not in telling or len(towns) > 1
            yield _Claim(town, town.name, worth, spot.start, f"{spot.name} fica em {town.name}", is_guessed)


def _best(claims: Sequence[_Claim]) -> _Claim | None:
    by_place: dict[str, list[_Claim]] = defaultdict(list)
    for claim in sorted(claims, key=lambda claim: -claim.worth):
        if claim.worth >= _ENOUGH:
            by_place[claim.name].append(claim)
    if not by_place:
        return None
    best = max(
        by_place.values(), key=lambda same: same[0].worth + _REPEATED * sum(c.worth for c in same[1:3])
    )
    return min(best, key=lambda claim: (claim.is_guessed, bool(claim.note)))


def _hinted(named: Sequence[Toponym], toponyms: Toponyms, stages: Stages) -> _Claim | None:
    report = stages.report
    usable = [t for t in named if not t.is_wide and not (t.town and toponyms.other_states - {"abroad"})]
    towns = {t.name for t in named if not t.is_wide and not t.is_doubtful and t.role != Role.WAY}
    for hint, note in _HINTS.items():
        for toponym in (toponym for toponym in usable if toponym.role == hint):
            stage = stages.at(toponym.start, toponym.end)
            if hint == Role.HOME:
                is_likely = not stages.is_sequel(stage) or stage == Stage.LATER
                is_likely = is_likely and _has_cue("at_home", report)
            elif hint is None:
                is_likely = len(towns) == 1 and toponym.use >= Use.LINKED and not _has_cue("funeral", report)
            else:
                is_likely = stage != Stage.ASIDE and not _has_cue("handed_over", report, toponym.start)
            if is_likely:
                return _Claim(toponym.town, toponym.name, 0, toponym.start, note, is_guessed=True)
    return None


def _unnamed(toponyms: Toponyms, named: Sequence[Toponym]) -> Scene:
    others = toponyms.filed_elsewhere or (set() if toponyms.names_our_state else toponyms.other_states)
    if len(others) == 1 and (state := STATES.get(min(others))):
        evidence = "O texto não diz a cidade; o estado é o que a notícia ou o seu endereço cita"
        return Scene(elsewhere=Found(state, evidence, is_guessed=True))
    # A local portal leaves its own town unsaid, but names it when it is only the victim's or the hospital's.
    town = toponyms.portal_town
    if town and not toponyms.other_states and all(t.role == Role.WAY and t.town != town for t in named):
        return Scene(Found(town, "O texto não diz a cidade; é a do portal que publicou", is_guessed=True))
    return Scene()


def _is_dateline(report: Report, toponym: Toponym) -> bool:
    """As in "SARANDI - Na data de ontem", "Irati, 14/11, 22h" and "1º BPM - Homicídio - Ponta Grossa"."""
    before = report.plain[max(0, toponym.start - 3) : toponym.start]
    is_set_apart = _BEFORE_DATELINE.search(before) and _AFTER_DATELINE.match(report.plain, toponym.end)
    return bool(is_set_apart) and report.sentence_at(toponym.start) <= _LEAD_SENTENCES


def _has_cue(name: str, report: Report, before: int | None = None) -> bool:
    """In the whole report, or in one sentence up to a position."""
    start = 0 if before is None else report.sentences[report.sentence_at(before)][0]
    return bool(load_cues("setting")[name].regex.search(report.plain, start, before or len(report.plain)))


def _distance(report: Report, position: int) -> float:
    start, end = report.sentences[sentence := report.sentence_at(position)]
    if report.text[start:end].strip() in report.title:  # some pages repeat it as their first line
        return _HEADLINE
    return min(_FARTHEST, _PER_SENTENCE * (sentence - 1))
