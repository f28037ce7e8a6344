"""The towns, states and countries that a report names, and which of them are in our state."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ir.enrich.facts.roles import PASSING, Role, roles_of
from ir.enrich.facts.scan import scan
from ir.enrich.facts.wording import Wording
from ir.enrich.gazetteer import Entry, name_key, places_abroad, states_by_name
from ir.enrich.mentions import ABROAD, Mention, Use
from ir.enrich.municipalities import STATES, Municipality
from ir.enrich.places import states_in_address
from ir.enrich.rules import Rules

_QUALIFIER_TOKENS = 8
_LEAD_SENTENCES = 4
_STATE_KEYS = frozenset(map(name_key, STATES.values())) - {"sao paulo", "rio de janeiro"}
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


class Sign(NamedTuple):
    """Of another state, or ABROAD."""

    state: str
    start: int
    end: int
    kind: str


def _is_a_state(mention: Mention) -> bool:
    """Small towns are called Paraná and Mato Grosso."""
    return mention.entry is None and mention.key in _STATE_KEYS


class Toponyms:
    def __init__(self, wording: Wording, places: Sequence[Municipality], rules: Rules) -> None:
        self._wording, self._places, self._localities = wording, places, rules.localities
        self.gazetteer = gazetteer = rules.gazetteer
        report = wording.report
        self._state = gazetteer.state
        self.portal_town = gazetteer.town_called(report.portal_city)
        filed = states_in_address(report.url)
        self.filed_elsewhere = set() if self._state in filed else filed

        mentions = [mention for mention in wording.mentions(gazetteer) if not _is_a_state(mention)]
        nicknames = list(wording.nicknames())
        towns_at = {mention.start for mention in mentions if mention.entry and not mention.state}
        states = [state for state in wording.state_mentions() if state[1] not in towns_at]  # "Califórnia"
        # Many a surname is a town somewhere, and needs no role.
        telling = [m for m in mentions if m.entry or m.state or m.use >= Use.BARE or m.key in places_abroad()]
        spans = {(m.start, m.end) for m in (*telling, *(m for m, _ in nicknames))} | {s[1:] for s in states}
        roles = roles_of(report, sorted(wording.span(*tokens) for tokens in spans))
        self._roles = {first: roles[wording.spans[first][0]] for first, _ in spans}
        settings = [(state, at) for state, at in self._settings(mentions, states) if state != self._state]
        self._later_states = {state for state, _ in settings}
        # Those named on their own, as in "a polícia do Ceará", and not only after another town.
        self._named_states = {state for state, first, _ in states if self._role(first) not in PASSING}
        self._named_states -= {mention.state for mention in mentions}
        lead = (state for state, at in settings if self._is_in_lead(at))
        self.other_states = self.filed_elsewhere | set(lead)
        self.names_our_state = bool(
            places
            or self.portal_town
            or (wording.is_caseless and not settings and not self.filed_elsewhere)  # chat is about home
            or self._state in (*filed, *(state for state, _, _ in states))
            or any(self.gazetteer.signs.find(wording.words))
        )
        self.is_set_elsewhere = bool(self.filed_elsewhere or (self.other_states and not self.names_our_state))
        self._is_any_state_loose = bool(self.other_states - {mention.state for mention in mentions})
        self._names_only_ours = not states and all(m.entry or m.use < Use.NAMESAKE for m in mentions)
        self.signs = [sign for sign in self._find_signs(mentions, states) if sign.state != self._state]
        self.all = sorted(self._find(mentions, nicknames), key=lambda toponym: toponym.start)

    def _find_signs(self, mentions: list[Mention], states: list[tuple[str, int, int]]) -> Iterator[Sign]:
        wording = self._wording
        for hit in scan(wording.report.plain[: len(wording.text)], "elsewhere"):
            yield Sign(hit.extra("state") or hit.match["state"].upper(), hit.start, hit.end, hit.name)
        for state, first, end in states:
            if not wording.words[first].endswith(("ense", "ista")):  # those are among the cues
                yield Sign(state, *wording.span(first, end), "name")
        for mention in mentions:
            its_states = states_by_name().get(mention.key, ABROAD).split()
            is_theirs = not (mention.entry or self._localities.named(mention.key)) and len(its_states) == 1
            if is_theirs and mention.use >= Use.LINKED:
                yield Sign(its_states[0], *wording.span(mention.start, mention.end), "town")

    def signs_against(self, toponym: Toponym) -> list[Sign]:
        """Those of the states that have a town of this name too."""
        key = name_key(self._written(toponym))
        entry = self.gazetteer.entries.get(key)
        states = {*states_by_name().get(key, "").split()}
        states |= {ABROAD} if entry and "abroad" in entry.traits else set()
        return [sign for sign in self.signs if sign.state in states]

    def _written(self, toponym: Toponym) -> str:
        return self._wording.report.text[toponym.start : toponym.end]

    def namesake_of(self, toponym: Toponym) -> Municipality | None:
        """Our town of that name, when it was taken for another's with no sign of a state that has one."""
        entry = self.gazetteer.entries.get(name_key(self._written(toponym)))
        if not entry or toponym.town or toponym.is_qualified or self.filed_elsewhere:
            return None
        return None if self.signs_against(toponym) else entry.municipality

    def landmarks(self) -> Iterator[tuple[str, Municipality, int, int]]:
        """The name of each, its town, and where it starts and ends."""
        for key, first, end in self._wording.find(tuple(self.gazetteer.landmarks)):
            yield *self.gazetteer.landmarks[key], *self._wording.span(first, end)

    def _settings(
        self, mentions: list[Mention], states: list[tuple[str, int, int]]
    ) -> Iterator[tuple[str, int]]:
        """The states that the story is set in, and not those that something only came from or went to."""
        wording = self._wording
        as_places = {first for _, first, _ in wording.states_as_places()}
        for state, first, _ in states:
            qualified = (m for m in mentions if m.state == state and 0 <= first - m.end < _QUALIFIER_TOKENS)
            town = next(qualified, None)
            role = self._role(town.start if town else first)
            if role in PASSING or wording.words[first] in _NEIGHBOURS or wording.is_adjective(first):
                continue
            if town:  # "apoio de Mafra (SC)" sets Mafra apart from the rest
                is_setting = town.use == Use.LOCATED and self._is_in_lead(town.start)
            else:  # but not "o carro é de SP"
                is_of_a_thing = wording.word(first - 1) in ("de", "do", "da") and not wording.is_capital(
                    first - 2
                )
                is_setting = first in as_places or role == Role.FORCE or not is_of_a_thing
            if is_setting:
                yield state, first
        for mention in mentions:
            is_scene = mention.use == Use.LOCATED and self._role(mention.start) not in PASSING
            is_unknown = not (mention.entry or mention.state or self._localities.named(mention.key))
            if is_scene and is_unknown and mention.key not in self.gazetteer.nicknames:
                yield from ((state, mention.start) for state in states_by_name().get(mention.key, "").split())

    def _find(self, mentions: list[Mention], nicknames: list[tuple[Mention, str]]) -> Iterator[Toponym]:
        named = {mention.entry.municipality for mention in mentions if mention.entry}
        covered = {at: mention for mention in mentions for at in range(mention.start, mention.end)}
        for nickname, kind in nicknames:
            rival = covered.get(nickname.start)
            is_inside = rival and (rival.end > nickname.end or rival.start < nickname.start)
            if rival and rival.entry and nickname.entry:  # "Rondon" is a town, and short for a larger one
                is_inside = is_inside or nickname.entry.municipality not in (*named, self.portal_town)
            if nickname.entry and not is_inside and self._is_nickname_ours(nickname, kind, named):
                covered |= dict.fromkeys(range(nickname.start, nickname.end), nickname)
                yield self._ours(nickname, nickname.entry, is_demonym=kind == "demonym")
        for mention in mentions:
            if covered[mention.start] is not mention:
                continue
            if mention.entry and self._is_only_a_noun(mention, mention.entry):
                continue
            if mention.entry and not self._is_namesake_elsewhere(mention, mention.entry):
                yield self._ours(mention, mention.entry, self._is_doubtful(mention, mention.entry, mentions))
            elif self._is_foreign(mention):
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
            is_ours = self.names_our_state or self._names_only_ours
            return is_ours and not (self.other_states or self._later_states)
        if mention.entry and mention.entry.municipality in (*named, self.portal_town):
            return True
        if kind == "shared" and self._wording.word(mention.start - 2) != "aqui":
            if mention.state or self.other_states:
                return bool(mention.state)
            is_borne_out = self.names_our_state or bool(named)
            return is_borne_out or bool(
                mention.entry and self._names_a_locality_of(mention.entry.municipality)
            )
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
        if entry.other_states & self._later_states:
            return True
        if entry.other_states & self._named_states and not self.names_our_state:
            return True
        if "famous" in entry.traits:
            return bool(self.other_states)
        # A state that is written after another town, as in "Ourinhos (SP)", says nothing of this one.
        is_loose = mention.use < Use.OWNER or ("place" in entry.traits and self._is_any_state_loose)
        return is_loose and bool(self.other_states) and not self.names_our_state

    def _is_only_a_noun(self, mention: Mention, entry: Entry) -> bool:
        """As in "INCÊNDIO EM BARRACÃO", where the text goes on to speak of one."""
        wording = self._wording
        is_in_capitals = wording.is_capital(mention.start) and not wording.has_telling_case(mention.start)
        return is_in_capitals and "noun" in entry.traits and entry.municipality.name.lower() in wording.tokens

    def _is_foreign(self, mention: Mention) -> bool:
        if mention.state or mention.key in places_abroad():
            return mention.state != self._state
        # In a report that names no other state, "em Ipanema" is more likely our beach than a town of Minas.
        is_local = not (self.other_states or self._later_states) and self._localities.named(mention.key)
        return mention.use >= Use.SUBJECT and not (is_local and self.names_our_state and not mention.entry)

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
            name += f" ({min(likely).replace(ABROAD, 'exterior')})" if len(likely) == 1 else ""
        return Toponym(start, end, mention.use, self._role(mention.start), None, name, False, bool(state))

    def _is_in_lead(self, at: int) -> bool:
        return self._wording.report.sentence_at(self._wording.spans[at][0]) < _LEAD_SENTENCES

    def _names_a_locality_of(self, town: Municipality) -> bool:
        wording = self._wording
        names = (
            wording.words[at : at + size]
            for at in range(len(wording.words))
            for size in (1, 2)
            if wording.is_capital(at)
        )
        return any(
            k.town == town.name and k.is_telling
            for name in names
            for k in self._localities.named(" ".join(name))
        )

    def _role(self, first: int) -> Role | None:
        role = self._roles.get(first)
        return None if role == Role.DEMONYM else role
