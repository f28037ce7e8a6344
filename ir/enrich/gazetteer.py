"""The names of Brazil's municipalities, and what else each of one state's names can mean."""

from __future__ import annotations

import hashlib
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import compress, count

from ir.enrich.municipalities import DATA, STATES, Municipality, load_municipalities, read_rows
from ir.enrich.words import FOLDED, LETTERS

_EMOJI_AFTER_A_WORD = r"(?<=\w )[\u2600-\u27bf\U0001f300-\U0001faff]"  # which ends a name, as a stop would
_TOKEN = re.compile(rf"[{LETTERS}0-9]{{1,40}}|[-–—,.;:!?|/()\[\]\"“”@#\n]|{_EMOJI_AFTER_A_WORD}")
_MAX_NAME_TOKENS = 9
_WEST = re.compile(r"\bd ?oeste\b")  # written "d'Oeste", "D’Oeste", "Doeste" and "do Oeste"
_SHORT_FORMS = {
    "S": "São", "Sto": "Santo", "Sta": "Santa", "Mal": "Marechal", "Cel": "Coronel", "Cap": "Capitão",
    "Gen": "General", "Alm": "Almirante", "Pres": "Presidente", "Eng": "Engenheiro", "Dr": "Doutor",
}  # fmt: skip
_SHORT_FORM = re.compile(rf" ({'|'.join(_SHORT_FORMS)})\. ?(?=[A-ZÀ-Ý]\w)")
_DOTTED = "|".join(form for short in _SHORT_FORMS for form in (short, short.upper()))
_CARELESS_SHORT_FORM = re.compile(rf" (?:([Ss]t[ao]|{_DOTTED})\.|([Ss]t[ao]|ST[AO]|Mal(?= [A-Z]))(?= ))")


@dataclass(frozen=True, slots=True)
class Entry:
    """`traits` are those of data/ambiguous-XX.csv; data/README.md explains them."""

    municipality: Municipality
    traits: frozenset[str]
    other_states: frozenset[str]  # where a municipality has the same name

    @property
    def is_also_elsewhere(self) -> bool:
        return bool(self.other_states) or not self.traits.isdisjoint(("place", "famous", "alias"))

    @property
    def is_ambiguous(self) -> bool:
        return self.is_also_elsewhere or not self.traits.isdisjoint(("word", "person"))


def split(text: str) -> list[str]:
    """Words and punctuation marks, as written."""
    return _TOKEN.findall(text)


def split_in_place(text: str) -> tuple[list[str], list[tuple[int, int]]]:
    """As `split`, with "Sta." and "Mal" spelled out, and where each token starts and ends."""
    tokens, spans = _TOKEN.findall(text), list(map(re.Match.span, _TOKEN.finditer(text)))
    for short in _CARELESS_SHORT_FORM.finditer(text):
        at = bisect_left(spans, (short.start(), 0))
        with_its_dot = slice(at, at + 1 + bool(short[1]))
        tokens[with_its_dot] = [_SHORT_FORMS[(short[1] or short[2]).title()]]
        spans[with_its_dot] = [(short.start() + 1, short.end())]
    return tokens, spans


def spell_out(text: str) -> str:
    """With "em São José" for "em S. José"."""
    return _SHORT_FORM.sub(lambda match: f" {_SHORT_FORMS[match[1]]} ", text)


def name_key(name: str) -> str:
    return _WEST.sub("do oeste", " ".join(FOLDED[token] for token in split(name) if token.isalnum()))


class Names:
    """Finds names in a list of folded tokens; of two that overlap, the longer."""

    def __init__(self, keys: Sequence[str]) -> None:
        self._keys: dict[str, str] = {}
        self._beginnings: set[str] = set()
        for key in keys:
            for spelling in {key, key.replace(" do oeste", " d oeste"), key.replace(" do oeste", " doeste")}:
                self._keys[spelling] = key
                words = spelling.split()
                self._beginnings.update(" ".join(words[:length]) for length in range(1, len(words)))
        self._firsts = {spelling.partition(" ")[0] for spelling in self._keys}

    def find(self, words: Sequence[str]) -> Iterator[tuple[str, int, int]]:
        """(the name's key, its first token, the token after its last)"""
        free_from = 0
        for start in compress(count(), map(self._firsts.__contains__, words)):
            if start < free_from:
                continue
            if match := self._longest_at(words, start):
                key, free_from = match
                yield key, start, free_from

    def at(self, words: Sequence[str], start: int) -> str | None:
        match = self._longest_at(words, start)
        return match[0] if match else None

    def _longest_at(self, words: Sequence[str], start: int) -> tuple[str, int] | None:
        found, name = None, ""
        for end, word in enumerate(words[start : start + _MAX_NAME_TOKENS], start + 1):
            if word == "-":  # "Ji-Paraná"
                continue
            name = f"{name} {word}" if name else word
            if name in self._keys:
                found = self._keys[name], end
            if name not in self._beginnings:
                break
        return found


@cache
def states_by_name() -> dict[str, str]:
    """Every municipality's key, with the states that have one of that name: "cascavel" -> "CE PR"."""
    return {_WEST.sub("do oeste", name): states for name, states in read_rows("brazil.csv")}


@cache
def places_abroad() -> dict[str, tuple[str, str]]:
    """(name, country) by key. Being longer, "Salto del Guairá" is found instead of Guaíra."""
    return {name_key(name): (name, country) for name, country in read_rows("abroad.csv")}


@cache
def national_names() -> Names:
    return Names(list(states_by_name()))


@dataclass(frozen=True, slots=True)
class Gazetteer:
    state: str
    entries: dict[str, Entry]  # the state's own names, by key
    names: Names  # those and the rest of the country's
    signs: Names  # regions, roads and bodies that only this state has
    digest: str
    _words_by_first: dict[str, list[frozenset[str]]]
    nicknames: dict[str, tuple[Entry, str]] = field(default_factory=dict)  # with their kind, by key
    landmarks: dict[str, tuple[str, Municipality]] = field(default_factory=dict)  # name and town, by key

    def town_called(self, city: str | None) -> Municipality | None:
        """Admins write "Toledo", "Toledo (PR)" or "toledo/pr"."""
        key = name_key(spell_out(f" {city or ''}"))
        states = f" {self.state.lower()}", f" {name_key(STATES[self.state])}"
        keys = key, *(key.removesuffix(state) for state in states)
        return next((self.entries[key].municipality for key in keys if key in self.entries), None)

    def may_be_named(self, words: set[str]) -> bool:
        """A quick first look at a text's folded words, which most news from elsewhere fails."""
        firsts = self._words_by_first.keys() & words
        return any(name <= words for first in firsts for name in self._words_by_first[first])


@cache
def load_gazetteer(state: str) -> Gazetteer:
    municipalities = load_municipalities(state)
    state = state.strip().upper()
    ambiguous, aliases, signs, nicknames, landmarks = (
        _optional_rows(f"{table}-{state}.csv")
        for table in ("ambiguous", "aliases", "signs", "nicknames", "landmarks")
    )
    traits = {name: frozenset(listed.split()) for name, listed in ambiguous}
    entries = {}
    for municipality in municipalities:
        key = name_key(municipality.name)
        # Where nobody has listed a state's ambiguous names, any of them may be a word or a surname.
        unlisted = frozenset(() if ambiguous else ("person",) if " " in key else ("person", "word"))
        others = frozenset(states_by_name().get(key, "").split()) - {state}
        entries[key] = Entry(municipality, traits.get(municipality.name, unlisted), others)
    for alias, name in aliases:
        entries[name_key(alias)] = replace(entries[name_key(name)], traits=frozenset({"alias"}))
    tables = municipalities, ambiguous, aliases, signs, places_abroad(), nicknames, landmarks
    digest = hashlib.sha256(repr(tables).encode()).hexdigest()
    words_by_first: dict[str, list[frozenset[str]]] = {}
    for key in entries:
        words = key.removesuffix(" do oeste").split()
        words_by_first.setdefault(words[0], []).append(frozenset(words))
    names = Names([*states_by_name(), *places_abroad(), *entries])
    sign_names = Names([name_key(row[0]) for row in signs])
    by_nickname = {name_key(name): (entries[name_key(town)], kind) for name, town, kind in nicknames}
    by_landmark = {name_key(name): (name, entries[name_key(town)].municipality) for name, town in landmarks}
    return Gazetteer(state, entries, names, sign_names, digest, words_by_first, by_nickname, by_landmark)


def _optional_rows(table: str) -> list[list[str]]:
    return read_rows(table) if (DATA / table).exists() else []
