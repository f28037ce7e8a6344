"""The names of Brazil's municipalities, and what else each of one state's names can mean."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from ir.analysis.words import fold
from ir.enrich.municipalities import DATA, Municipality, load_municipalities, read_rows

_TOKEN = re.compile(r"[^\W_]{1,40}|[^\w\s'’´`]|\n")
_WEST = re.compile(r"\bd ?oeste\b")  # written "d'Oeste", "D’Oeste", "Doeste" and "do Oeste"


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


folded = lru_cache(maxsize=40_000)(fold)


def name_key(name: str) -> str:
    return _WEST.sub("do oeste", " ".join(folded(token) for token in split(name) if token.isalnum()))


class Names:
    """Finds names in a list of folded tokens; of two that overlap, the longer."""

    def __init__(self, keys: Sequence[str]) -> None:
        self._keys: dict[str, str] = {}
        self._longest: dict[str, int] = {}
        for key in keys:
            for spelling in {key, key.replace(" do oeste", " d oeste"), key.replace(" do oeste", " doeste")}:
                self._keys[spelling] = key
                words = spelling.split()
                self._longest[words[0]] = max(len(words), self._longest.get(words[0], 0))

    def find(self, words: Sequence[str]) -> Iterator[tuple[str, int, int]]:
        """(the name's key, its first token, the token after its last)"""
        free_from = 0
        for start in [at for at, word in enumerate(words) if word in self._longest]:
            if start < free_from:
                continue
            # One more token than words leaves room for the hyphen of "Ji-Paraná".
            for end in range(min(start + self._longest[words[start]] + 1, len(words)), start, -1):
                if key := self._keys.get(" ".join(words[start:end]).replace(" - ", " ")):
                    yield key, start, end
                    free_from = end
                    break


@cache
def states_by_name() -> dict[str, str]:
    """Every municipality's key, with the states that have one of that name: "cascavel" -> "CE PR"."""
    return {_WEST.sub("do oeste", name): states for name, states in read_rows("brazil.csv")}


@cache
def national_names() -> Names:
    return Names(list(states_by_name()))


@dataclass(frozen=True, slots=True)
class Gazetteer:
    state: str
    entries: dict[str, Entry]  # the state's own names, by key
    names: Names  # those and the rest of the country's
    digest: str


@cache
def load_gazetteer(state: str) -> Gazetteer:
    municipalities = load_municipalities(state)
    state = state.strip().upper()
    ambiguous, aliases = (_optional_rows(f"{table}-{state}.csv") for table in ("ambiguous", "aliases"))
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
    digest = hashlib.sha256(repr((municipalities, ambiguous, aliases)).encode()).hexdigest()
    return Gazetteer(state, entries, Names([*states_by_name(), *entries]), digest)


def _optional_rows(table: str) -> list[list[str]]:
    return read_rows(table) if (DATA / table).exists() else []
