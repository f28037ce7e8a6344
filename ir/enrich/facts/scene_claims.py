"""What the rules make of each place that a report names or implies, and which they take for the scene."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ir.enrich.facts.cue import load_cues
from ir.enrich.facts.days import Day
from ir.enrich.facts.report import Report, plain
from ir.enrich.facts.roles import Role
from ir.enrich.facts.spots import Spot, lies_in
from ir.enrich.facts.stages import OF_THE_EVENT, Stage, Stages
from ir.enrich.facts.toponyms import Toponym, Toponyms
from ir.enrich.mentions import Use
from ir.enrich.municipalities import Municipality

# What a mention is worth, before its stage and its place in the text are counted.
_EXACT = 6.0  # "no km 12, em Irati"
_SAID = 5.0  # "em Irati"
_DATELINE = 4.0  # may be the newsroom's town
_WIDE = 3.0  # "no Paraguai"
_TRACED = 3.5  # by a locality
_IMPLIED = 3.0  # "mercado de Irati", "Irati registra…"
_BARE = 2.0
_HEADLINE = 0.6  # is taken off, since a headline may give the nearest large town
_PER_SENTENCE = (0.5, 0.2)  # in a first report, and in a follow-up, which comes to the event late
_DATED = (1.0, 2.0)  # is added beside the event's day
_BESIDE_CHARS = 60
_FARTHEST = 3.0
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
class PlaceClaim:
    town: Municipality | None
    name: str
    worth: float
    start: int
    note: str = ""  # why, when the words alone do not show it
    is_guessed: bool = False


def find_claims(
    toponyms: Toponyms, named: Sequence[Toponym], spots: Sequence[Spot], stages: Stages, days: Sequence[Day]
) -> list[PlaceClaim]:
    claims = [*_said(named, spots, stages), *_traced(spots, named, toponyms, stages)]
    return [replace(claim, worth=claim.worth + _standing(claim.start, days, stages)) for claim in claims]


def by_the_rules(
    claims: Sequence[PlaceClaim], named: Sequence[Toponym], toponyms: Toponyms, stages: Stages
) -> PlaceClaim | None:
    return _best(claims) or _hinted(named, toponyms, stages)


def towns_proper(toponyms: Toponyms, spots: Sequence[Spot], report: Report) -> list[Toponym]:
    """Without the districts that share a town's name."""
    towns = {town.name for town in (*(t.town for t in toponyms.all), toponyms.portal_town) if town}

    def is_district(toponym: Toponym, following: Toponym | None) -> bool:
        is_before_town = following and following.town and following.town != toponym.town
        if following and is_before_town and toponym.use == following.use == Use.LOCATED:
            return lies_in(report, toponym.end, following)  # "em Santa Rita, distrito de Toledo"
        spot = next((spot for spot in spots if spot.start <= toponym.start < spot.end), None)
        if spot is None or spot.has_head or spot.town:
            return spot is not None
        return not toponyms.filed_elsewhere and any(known.town in towns for known in spot.known)

    pairs = zip(toponyms.all, [*toponyms.all[1:], None], strict=False)
    return [
        toponym for toponym, following in pairs if toponym.is_qualified or not is_district(toponym, following)
    ]


def _said(named: Sequence[Toponym], spots: Sequence[Spot], stages: Stages) -> Iterator[PlaceClaim]:
    report = stages.report
    addresses = {spot.town for spot in spots if not spot.is_passing}
    # Once a town is told to be the victim's, or the nearest large one, a looser mention of it means that.
    explained = {t.name for t in named if t.role in (Role.HOME, Role.CARE, Role.WARD)}
    nearby = {t.name for t in named if t.use == Use.OTHER_THING and _has_cue("region", report, t.start)}
    for toponym in named:
        if toponym.role is None and toponym.use != Use.LOCATED and is_dateline(report, toponym):
            yield PlaceClaim(toponym.town, toponym.name, _DATELINE + (not stages.follow_up), toponym.start)
            continue
        stage = stages.at(toponym.start, toponym.end)
        worth = _worth(toponym, stage, toponym in addresses, report)
        if stages.is_of_subject(
            toponym.start, [t.start for t in named if t.use == Use.LOCATED and not t.role]
        ):
            worth = min(worth, _IMPLIED)
        if toponym.name in nearby and _is_in_headline(report, toponym.start):
            worth = min(worth, _BARE)
        is_explained = toponym.name in explained and toponym.role is None and worth <= _IMPLIED
        if worth and not is_explained and not stages.is_sequel(stage):
            yield PlaceClaim(toponym.town, toponym.name, worth + stages.worth(stage), toponym.start)


def _worth(toponym: Toponym, stage: Stage, is_address: bool, report: Report) -> float:
    """Nothing for a mention that does not tell where anything was."""
    role, start = toponym.role, toponym.start
    if role in (Role.WARD, Role.FORCE):  # but "o furto aconteceu no hospital de Irati"
        is_inside = (
            role == Role.WARD and _has_cue("inside", report) and not _has_cue("handed_over", report, start)
        )
        return _IMPLIED if is_inside or stage == Stage.ORIGIN else 0
    if role == Role.HOME:  # but "furtado de uma família de Irati"
        return _BARE if stage in OF_THE_EVENT and _has_cue("robbed", report, start) else 0
    if role in (Role.CARE, Role.WAY, Role.NEAR):
        return 0
    if toponym.is_wide:
        is_told = stage != Stage.UNTOLD and report.sentence_at(start) < _LEAD_SENTENCES
        return _WIDE if is_told or stage == Stage.ORIGIN or _is_in_headline(report, start) else 0
    if role == Role.SCENE or is_address:
        return _EXACT
    if toponym.use == Use.LOCATED:
        return _SAID
    if toponym.is_doubtful or toponym.use <= Use.NAMESAKE or not (toponym.town or toponym.is_qualified):
        return 0
    return _BARE if toponym.use == Use.BARE else _IMPLIED


def _traced(
    spots: Sequence[Spot], named: Sequence[Toponym], toponyms: Toponyms, stages: Stages
) -> Iterator[PlaceClaim]:
    """A locality stands for the town that has it: one that the text names, the portal's, or the only one."""
    if toponyms.is_set_elsewhere:
        return
    in_text = {toponym.name for toponym in named if toponym.town}
    portals = {toponyms.portal_town.name} if toponyms.portal_town else set()
    for spot in spots:
        stage = stages.at(spot.start, spot.end)
        towns = {known.town for known in spot.known}
        telling = {known.town for known in spot.known if known.is_telling}
        worth = _TRACED
        if spot.town:  # it needs no tracing, but for a short name: "Porto Mendes, em Rondon"
            likely, worth = {town for town in telling if town.endswith(f" {spot.town.name}")}, _EXACT + 1
        else:
            likely = (telling & in_text) or (towns & portals) or (towns & in_text) or telling
        if not may_tell_its_town(spot, toponyms, stages.report):
            likely &= in_text | portals
        if len(likely) != 1 or spot.is_passing or stages.is_sequel(stage):
            continue
        if town := toponyms.gazetteer.town_called(min(likely)):
            is_telling, note = town.name in telling, f"{spot.name} fica em {town.name}"
            worth += stages.worth(stage) - (not is_telling)
            yield PlaceClaim(
                town, town.name, worth, spot.start, note, is_guessed=not is_telling or len(towns) > 1
            )


def may_tell_its_town(spot: Spot, toponyms: Toponyms, report: Report) -> bool:
    """Whether it can stand for a town that the text does not name.

    People live "no Tóquio" when it is Jardim Tóquio; "em Tóquio" is the city. And far down a text with no
    sign of our state, any such short name is likelier the famous place.
    """
    if toponyms.is_set_elsewhere:
        return False
    if spot.has_head or any(plain(known.name) in report.plain for known in spot.known):
        return True
    is_local = toponyms.names_our_state or report.sentence_at(spot.start) < _LEAD_SENTENCES
    return is_local and not report.plain.endswith((" em ", " de "), 0, spot.start)


def _standing(position: int, days: Sequence[Day], stages: Stages) -> float:
    """What a mention gains or loses for its place in the text."""
    report, follow_up = stages.report, stages.follow_up
    if _is_in_headline(report, position):
        return -_HEADLINE
    sentence = report.sentence_at(position)
    is_dated = any(
        day.start - _BESIDE_CHARS < position < day.end + _BESIDE_CHARS
        and report.sentence_at(day.start) == sentence
        and stages.at(day.start, day.end) == stages.at(position, position)
        for day in days
    )
    return _DATED[follow_up] * is_dated - min(_FARTHEST, _PER_SENTENCE[follow_up] * (sentence - 1))


def _best(claims: Sequence[PlaceClaim]) -> PlaceClaim | None:
    by_place: dict[str, list[PlaceClaim]] = defaultdict(list)
    for claim in sorted(claims, key=lambda claim: -claim.worth):
        if claim.worth >= _ENOUGH:
            by_place[claim.name].append(claim)
    if not by_place:
        return None
    best = max(
        by_place.values(), key=lambda same: same[0].worth + _REPEATED * sum(c.worth for c in same[1:3])
    )
    return min(best, key=lambda claim: (claim.is_guessed, bool(claim.note)))


def _hinted(named: Sequence[Toponym], toponyms: Toponyms, stages: Stages) -> PlaceClaim | None:
    report = stages.report
    towns = [t for t in named if not t.is_wide and not (t.town and toponyms.other_states)]
    is_only_one = len({t.name for t in named if t.use >= Use.BARE and not t.is_wide}) == 1
    is_funeral = _has_cue("funeral", report)

    def is_likely(toponym: Toponym) -> bool:
        stage = stages.at(toponym.start, toponym.end)
        if stage == Stage.ASIDE:
            return False
        if toponym.role == Role.HOME:
            is_victim = not (stages.follow_up and stage == Stage.ARREST) and not is_funeral
            return is_victim and (_has_cue("at_home", report) or not _has_cue("away", report))
        if toponym.role is None:
            return is_only_one and bool(toponym.town) and toponym.use >= Use.LINKED and not is_funeral
        return not _has_cue("handed_over", report, toponym.start)

    for role, note in _HINTS.items():
        hints = [toponym for toponym in towns if toponym.role == role and is_likely(toponym)]
        if role == Role.NEAR and len({toponym.town is None for toponym in hints}) > 1:
            return None  # between a town of ours and one across the border
        if hints:
            hint = hints[-1] if role == Role.NEAR and _has_cue("the_latter", report) else hints[0]
            return PlaceClaim(hint.town, hint.name, 0, hint.start, note, is_guessed=True)
    return None


def is_dateline(report: Report, toponym: Toponym) -> bool:
    """As in "SARANDI - Na data de ontem", "Irati, 14/11, 22h" and "1º BPM - Homicídio - Ponta Grossa"."""
    before = report.plain[max(0, toponym.start - 3) : toponym.start]
    is_set_apart = _BEFORE_DATELINE.search(before) and _AFTER_DATELINE.match(report.plain, toponym.end)
    return bool(is_set_apart) and report.sentence_at(toponym.start) <= _LEAD_SENTENCES


def _has_cue(name: str, report: Report, before: int | None = None) -> bool:
    """In the whole report, or in one sentence up to a position."""
    start = 0 if before is None else report.sentences[report.sentence_at(before)][0]
    return bool(load_cues("setting")[name].regex.search(report.plain, start, before or len(report.plain)))


def _is_in_headline(report: Report, position: int) -> bool:
    """Some pages repeat it as their first line."""
    return report.text[slice(*report.sentences[report.sentence_at(position)])].strip() in report.title
