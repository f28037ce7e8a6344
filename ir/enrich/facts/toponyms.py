"""The towns, states and countries that a report names, and which of them are in our state."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ir.enrich.facts.roles import PASSING, Role, roles_of
from ir.enrich.facts.wording import Wording
from ir.enrich.gazetteer import Entry, places_abroad, states_by_name
from ir.enrich.mentions import ABROAD, Mention, Use
from ir.enrich.municipalities import STATES, Municipality
from ir.enrich.places import states_in_address
from ir.enrich.rules import Rules

_QUALIFIER_TOKENS = 8
_NEIGHBOURS = ("paraguai", "argentina")  # in the news of every border town of ours


@dataclass(frozen=True, slots=True)
class Toponym:
    start: int
    end: int
    use: Use
    role: Role | None
    town: Municipality | None  # None for a place outside our state
    name: str
    is_wide: bool = False  # a state or a country
    is_qualified: bool = False  # its state or country is written after it
    is_doubtful: bool = False  # it may as well be a word or a surname


class Toponyms:
    def __init__(self, wording: Wording, places: Sequence[Municipality], rules: Rules) -> None:
        self._wording, self._places, self._rules = wording, places, rules
        gazetteer, report = rules.gazetteer, wording.report
        self._state = gazetteer.state
        self.portal_town = gazetteer.town_called(report.portal_city)
        filed = states_in_address(report.url)
        self.filed_elsewhere = set() if self._state in filed else filed

        mentions, nicknames = wording.mentions(gazetteer), list(wording.nicknames())
        states = list(wording.state_mentions())
        spans = {(m.start, m.end) for m in (*mentions, *(m for m, _ in nicknames))} | {s[1:] for s in states}
        roles = roles_of(report, sorted(wording.span(*tokens) for tokens in spans))
        self._roles = {first: roles[wording.spans[first][0]] for first, _ in spans}
        # The states that the story is set in, and not those that something only came from or went to.
        self.other_states = self.filed_elsewhere | set(self._settings(mentions, states)) - {self._state}
        self.names_our_state = bool(
            places
            or self.portal_town
            or self._state in (*filed, *(state for state, _, _ in states))
            or any(gazetteer.signs.find(wording.words))
        )
        self.all = sorted(self._find(mentions, nicknames), key=lambda toponym: toponym.start)

    def _settings(self, mentions: list[Mention], states: list[tuple[str, int, int]]) -> Iterator[str]:
        wording = self._wording
        for state, first, _ in states:
            town = next(
                (m for m in mentions if m.state == state and 0 <= first - m.end < _QUALIFIER_TOKENS), None
            )
            is_aside = (
                town and town.use != Use.LOCATED
            )  # "apoio de Mafra (SC)" sets Mafra apart from the rest
            role = self._roles[town.start if town else first]
            if not is_aside and role not in PASSING and wording.words[first] not in _NEIGHBOURS:
                yield state
        for mention in mentions:
            is_scene = mention.use == Use.LOCATED and self._roles[mention.start] not in PASSING
            if is_scene and not (mention.entry or mention.state or self._rules.localities.named(mention.key)):
                yield from states_by_name().get(mention.key, "").split()

    def _find(self, mentions: list[Mention], nicknames: list[tuple[Mention, str]]) -> Iterator[Toponym]:
        named = {mention.entry.municipality for mention in mentions if mention.entry}
        covered = {at: mention for mention in mentions for at in range(mention.start, mention.end)}
        for nickname, kind in nicknames:
            rival = covered.get(nickname.start)
            is_inside = rival and (rival.end > nickname.end or rival.start < nickname.start or rival.entry)
            if nickname.entry and not is_inside and self._is_nickname_ours(nickname, kind, named):
                covered |= dict.fromkeys(range(nickname.start, nickname.end), nickname)
                yield self._ours(nickname, nickname.entry, is_demonym=kind == "demonym")
        for mention in mentions:
            if covered[mention.start] is not mention:
                continue
            if mention.entry and not self._is_namesake_elsewhere(mention, mention.entry):
                yield self._ours(mention, mention.entry, self._is_doubtful(mention, mention.entry, mentions))
            elif mention.use >= Use.SUBJECT or mention.state or mention.key in places_abroad():
                if mention.state != self._state:
                    yield self._foreign(mention)
        for state, first, end in self._wording.states_as_places():
            if state != self._state and first not in covered:
                start, last = self._wording.span(first, end)
                name = STATES.get(state) or self._wording.report.text[start:last].title()
                yield Toponym(start, last, Use.LOCATED, self._role(first), None, name, True, True)

    def _is_nickname_ours(self, mention: Mention, kind: str, named: set[Municipality]) -> bool:
        if mention.state not in (None, self._state):
            return False
        if kind == "capital":
            return not self.other_states
        if mention.entry and mention.entry.municipality in (*named, self.portal_town):
            return True
        if kind == "shared":
            return bool(mention.state or ((self.names_our_state or named) and not self.other_states))
        return not self.filed_elsewhere and (self.names_our_state or not self.other_states)

    def _is_namesake_elsewhere(self, mention: Mention, entry: Entry) -> bool:
        if mention.state:
            is_theirs = mention.state in entry.other_states or entry.municipality not in self._places
            return mention.state != self._state and entry.is_ambiguous and is_theirs
        if not entry.is_ambiguous or entry.municipality == self.portal_town:
            return False
        if self.filed_elsewhere:
            return True
        if entry.municipality in self._places:
            return False
        if "abroad" in entry.traits and not set(_NEIGHBOURS).isdisjoint(self._wording.words):
            return True
        if self.other_states and not self.names_our_state:
            return True
        return bool(
            entry.other_states & self.other_states or ("famous" in entry.traits and self.other_states)
        )

    def _is_doubtful(self, mention: Mention, entry: Entry, mentions: list[Mention]) -> bool:
        if entry.municipality in self._places or mention.use >= Use.OWNER:
            return False
        if entry.traits.isdisjoint(("word", "person", "famous")):
            return False
        is_surname = any(other.entry is entry and other.use == Use.NAMESAKE for other in mentions)
        return is_surname or mention.use < Use.SUBJECT

    def _ours(
        self, mention: Mention, entry: Entry, is_doubtful: bool = False, is_demonym: bool = False
    ) -> Toponym:
        role, town = self._role(mention.start), entry.municipality
        if is_demonym:  # "bairro curitibano", but "jovem curitibano"
            role = Role.SCENE if self._roles[mention.start] == Role.DEMONYM else Role.HOME
        start, end = self._wording.span(mention.start, mention.end)
        return Toponym(
            start, end, mention.use, role, town, town.name, False, bool(mention.state), is_doubtful
        )

    def _foreign(self, mention: Mention) -> Toponym:
        start, end = self._wording.span(mention.start, mention.end)
        name, state = self._wording.report.text[start:end], mention.state
        name = name.title() if name.isupper() or name.islower() else name
        if mention.key in places_abroad():
            name, state = "{} ({})".format(*places_abroad()[mention.key]), ABROAD
        else:
            states = set(states_by_name().get(mention.key, "").split()) - {self._state}
            likely = (
                {state} if state else states & self.other_states or (set() if self.other_states else states)
            )
            name += f" ({likely.pop()})" if len(likely) == 1 and ABROAD not in likely else ""
        return Toponym(start, end, mention.use, self._role(mention.start), None, name, False, bool(state))

    def _role(self, first: int) -> Role | None:
        role = self._roles.get(first)
        return None if role == Role.DEMONYM else role
