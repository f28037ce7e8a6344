"""Districts and neighbourhoods, and the towns that have one of each name."""

from __future__ import annotations

import hashlib
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from ir.enrich.gazetteer import name_key
from ir.enrich.municipalities import DATA, read_rows
from ir.enrich.words import word_set

SHORT_WORDS = {
    "jd": "Jardim", "jdm": "Jardim", "jard": "Jardim", "vl": "Vila", "pq": "Parque", "pque": "Parque",
    "cj": "Conjunto", "conj": "Conjunto", "res": "Residencial", "resid": "Residencial", "lot": "Loteamento",
    "hab": "Habitacional", "sta": "Santa", "sto": "Santo", "s": "São", "sra": "Senhora", "n": "Nossa",
}  # fmt: skip
# What kind of place it is, which people put in, leave out and swap.
KINDS = word_set("""
    bairro jardim vila parque conjunto habitacional residencial loteamento nucleo distrito localidade
    comunidade povoado patrimonio balneario moradias condominio linha colonia assentamento""")
LINKS = word_set("de do da dos das d")
NUMERAL = re.compile(r"\d{1,2}|i{1,3}|iv|v")
_SAME_WORDS = {short: name_key(word) for short, word in SHORT_WORDS.items()} | {
    "i": "1", "ii": "2", "iii": "3", "iv": "4", "v": "5", "um": "1", "dois": "2", "tres": "3", "quatro": "4",
    "cinco": "5", "seis": "6", "sete": "7", "oito": "8", "cic": "cidade industrial",
}  # fmt: skip
_SAME_LETTERS = str.maketrans("zy", "si")  # "Vila Izabel", "Vila Isabel"


@lru_cache(maxsize=4096)
def locality_key(name: str) -> str:
    """The same for "Jd. São Jorge", "Jardim São Jorge" and "bairro São Jorge"."""
    words = [_SAME_WORDS.get(word, word.lstrip("0")) for word in name_key(name).split() if word not in LINKS]
    while len(words) > 1 and words[0] in KINDS and not words[1].isdigit():
        del words[0]
    return " ".join(words).translate(_SAME_LETTERS)


def locality_pair(name: str, town: str) -> str:
    """As an article's `localities` hold it."""
    return f"{locality_key(name)}|{town}"


def spelled(name: str) -> str:
    """With "Jardim" for "Jd.", and with capitals only at the start of each word."""

    def word_spelled(at: int, word: str) -> str:
        key = word.lower()
        if key in LINKS and at:
            return key
        if NUMERAL.fullmatch(key) or key == "cic":
            return word.upper()
        return SHORT_WORDS.get(key) or (word.capitalize() if word.isupper() or word.islower() else word)

    return " ".join(word_spelled(*numbered) for numbered in enumerate(name.replace(".", " ").split()))


@dataclass(frozen=True, slots=True)
class Locality:
    name: str
    town: str  # its official name
    is_telling: bool = True  # the name alone says which town is meant, as "Jardim Primavera" does not


@dataclass(frozen=True, eq=False)
class Localities:
    """The packaged tables, which are read when first needed, under the rows that an admin added."""

    state: str
    added: Sequence[Locality] = ()

    def named(self, name: str) -> Sequence[Locality]:
        key = locality_key(name)
        return self._added_by_key.get(key) or _packaged(self.state).get(key, ())

    @cached_property
    def digest(self) -> str:
        tables = [(DATA / table).read_bytes() for table in _tables(self.state)]
        added = sorted({(row.name, row.town) for row in self.added})
        return hashlib.sha256(b"".join([*tables, repr(added).encode()])).hexdigest()

    @cached_property
    def _added_by_key(self) -> dict[str, list[Locality]]:
        """The admin's word settles whose a name is, though the other towns that have it are still known."""
        by_key: dict[str, list[Locality]] = defaultdict(list)
        for row in sorted(self.added, key=lambda row: (row.town, row.name)):
            by_key[locality_key(row.name)].append(row)
        for key, rows in by_key.items():
            rows += [Locality(row.name, row.town, False) for row in _packaged(self.state).get(key, ())]
        return dict(by_key)


def _tables(state: str) -> list[str]:
    tables = f"known-localities-{state}.csv", f"localities-{state}.csv"
    return [table for table in tables if (DATA / table).exists()]


@cache
def _packaged(state: str) -> dict[str, list[Locality]]:
    by_key: dict[str, list[Locality]] = defaultdict(list)
    for table in _tables(state):
        for name, town, telling in read_rows(table):
            by_key[locality_key(name)].append(Locality(name, town, bool(telling)))
    return dict(by_key)
