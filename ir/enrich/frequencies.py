"""How common each ordinary word is in Brazilian news; scripts/build-word-frequencies writes the table."""

from __future__ import annotations

from functools import cache

from ir.enrich.municipalities import DATA
from ir.enrich.words import base_form, stem

TABLE = DATA / "word-rarity.txt"
RAREST = 7.0  # that of a word too rare for the table, which holds those in one article of 700 or more


@cache
def rarities() -> dict[str, float]:
    """stem -> the natural logarithm of one over the share of articles that have it"""
    table: dict[str, float] = {}
    for line in TABLE.read_text(encoding="utf-8").splitlines():
        rarity, *stems = line.split()
        table |= dict.fromkeys(stems, float(rarity))
    return table


def is_common(word: str) -> bool:
    return bool(word) and stem(base_form(word)) in rarities()
