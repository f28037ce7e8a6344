"""Which of the state's municipalities an article reports on."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass

from ir.enrich.gazetteer import Entry, Gazetteer, name_key, spell_out, states_by_name
from ir.enrich.mentions import ABROAD, Mention, Passage, Use
from ir.enrich.municipalities import STATES, Municipality
from ir.enrich.words import FOLDED, tokenize, word_set

# Clubs carry their town's name, so a report of a match must say "em" or "de" to mean the town.
_SPORT = word_set("""
    gol gols rodada campeonato placar torcida zagueiro atacante goleiro futsal futebol empate empata empatam
    time clube partida elenco tabela treinador jogadores vence venceu goleia basquete volei
""")
_SPORT_WORDS_NEEDED = 2
_STATE_BY_SLUG = {
    slug: code for code, name in STATES.items() for slug in (code.lower(), name_key(name).replace(" ", "-"))
}


@dataclass(frozen=True, slots=True)
class _Setting:
    """What the whole article says about where it is."""

    names_state: bool  # its text or address names our state, a town that can only be ours, or two of ours
    other_states: frozenset[str]
    portal_town: Municipality | None
    is_sport: bool


def find_places(
    title: str, text: str, url: str, portal_city: str | None, gazetteer: Gazetteer
) -> list[Municipality]:
    """The scene first, as far as it can be told: then in the order of the text."""
    title, text = spell_out(title), spell_out(text)
    words = set(FOLDED.of_each({*tokenize(title), *tokenize(text)}))
    if not gazetteer.may_be_named(words):
        return []
    passages = Passage(title), Passage(text)
    mentions = _mentions(passages, gazetteer)
    by_entry: dict[Entry, list[Mention]] = defaultdict(list)
    for mention in mentions:
        if mention.entry:
            by_entry[mention.entry].append(mention)
    if not by_entry:
        return []

    states = _states(passages, mentions, url, gazetteer)
    towns = {m.entry.municipality for m in mentions if m.entry and m.use >= Use.OWNER}
    if any(not entry.is_ambiguous for entry in by_entry) or (len(towns) > 1 and not states):
        states.add(gazetteer.state)
    setting = _Setting(
        names_state=gazetteer.state in states,
        other_states=frozenset(states - {gazetteer.state}),
        portal_town=gazetteer.town_called(portal_city),
        is_sport=len(words & _SPORT) >= _SPORT_WORDS_NEEDED,
    )
    meant = {entry for entry, uses in by_entry.items() if _is_meant(entry, uses, setting, gazetteer.state)}
    ordered = sorted(mentions, key=lambda mention: mention.use != Use.LOCATED)
    return list(dict.fromkeys(m.entry.municipality for m in ordered if m.entry and m.entry in meant))


def _mentions(passages: tuple[Passage, ...], gazetteer: Gazetteer) -> list[Mention]:
    """Without "INCÊNDIO EM BARRACÃO" where the text goes on to speak of a "barracão"."""
    written = {token for passage in passages for token in passage.tokens}
    return [
        mention
        for passage in passages
        for mention in passage.mentions(gazetteer)
        if not (mention.entry and "word" in mention.entry.traits)
        or passage.has_telling_case(mention.start)
        or mention.entry.municipality.name.lower() not in written
    ]


def _is_meant(entry: Entry, mentions: list[Mention], setting: _Setting, state: str) -> bool:
    usable = [mention for mention in mentions if mention.use >= Use.BARE]
    if not usable:
        return False
    use = max(mention.use for mention in usable)
    has_namesake = any(mention.use == Use.NAMESAKE for mention in mentions)
    stated = {mention.state for mention in usable if mention.state}
    if state in stated and (use > Use.BARE or not has_namesake):
        return True
    if use < Use.LINKED and (has_namesake or setting.is_sport):
        return False
    if not entry.is_ambiguous:
        return True
    if stated & entry.other_states or (stated and entry.is_also_elsewhere and not entry.other_states):
        return False
    if (stated and "famous" in entry.traits) or (ABROAD in stated and entry.is_also_elsewhere):
        return False
    if (
        "abroad" in entry.traits
        and ABROAD in setting.other_states
        and entry.municipality != setting.portal_town
    ):
        return False
    if use < Use.OWNER and has_namesake and "person" in entry.traits:
        return False
    if entry.municipality == setting.portal_town:
        return use > Use.BARE or "word" not in entry.traits

    if entry.other_states & setting.other_states and ("famous" in entry.traits or not setting.names_state):
        return False
    if setting.names_state or setting.portal_town:
        if "famous" in entry.traits:
            return use >= Use.OWNER or (use == Use.SUBJECT and not setting.other_states)
        if "alias" in entry.traits:
            return use >= Use.OWNER or (use >= Use.SUBJECT and not setting.other_states)
        return use > Use.BARE or entry.traits.isdisjoint(("word", "person"))
    rivals = setting.other_states if "place" in entry.traits else setting.other_states - {ABROAD}
    if "famous" in entry.traits or (entry.is_also_elsewhere and rivals):
        return False
    return use >= Use.OWNER or (use == Use.SUBJECT and not setting.other_states)


def _states(
    passages: tuple[Passage, ...], mentions: list[Mention], url: str, gazetteer: Gazetteer
) -> set[str]:
    own = gazetteer.state
    states = {state for passage in passages for state in passage.states(own)}
    if any(any(gazetteer.signs.find(passage.words)) for passage in passages):
        states.add(own)
    if any(not {f"PM{own}", f"PC{own}"}.isdisjoint(passage.tokens) for passage in passages):
        states.add(own)
    for mention in mentions:
        if mention.entry is None and mention.use == Use.LOCATED:
            states.update(states_by_name().get(mention.key, ABROAD).split())
    return states | states_in_address(url)


def states_in_address(url: str) -> set[str]:
    """National portals file regional news under /pr/ or /parana/, and state bodies are at pr.gov.br."""
    parts = set(re.split(r"[/.]", url.lower()))
    return {_STATE_BY_SLUG[part] for part in parts & _STATE_BY_SLUG.keys()}
