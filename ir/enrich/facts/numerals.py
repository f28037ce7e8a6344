"""Numbers as Brazilians write them: "1.137", "18,2", "07", "vinte e sete", "meio", "2 mil", "02 (dois)"."""

from __future__ import annotations

import re
from collections.abc import Sequence

_UP_TO_19 = (
    "zero um dois tres quatro cinco seis sete oito nove dez onze doze treze quatorze quinze dezesseis "
    "dezessete dezoito dezenove"
)
_TENS = "vinte trinta quarenta cinquenta sessenta setenta oitenta noventa"
_HUNDREDS = "duzent trezent quatrocent quinhent seiscent setecent oitocent novecent"
_VALUES: dict[str, float] = {
    **{word: value for value, word in enumerate(_UP_TO_19.split())},
    **{word: 10 * value for value, word in enumerate(_TENS.split(), 2)},
    **{stem + end: 100 * value for value, stem in enumerate(_HUNDREDS.split(), 2) for end in ("os", "as")},
    "uma": 1,
    "duas": 2,
    "catorze": 14,
    "cem": 100,
    "cento": 100,
    "meio": 0.5,
    "meia": 0.5,
}
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:\.[0-9]{3}){1,2}(?:,[0-9]{1,3})?")
_DECIMAL = re.compile(r"[0-9]{1,9}(?:[.,][0-9]{1,4})?")
_TOKEN = re.compile(r"[0-9]+(?:[.,:/][0-9]+)*(?:h[0-9]*|[ºª°])?|[a-z]+|[,;:.!?\n—–$]")
_REPEATED_IN_WORDS = re.compile(r"(?<=[0-9]) \([a-z ]+\)")
_LOOK_BACK_CHARS = 70


def value_of(word: str) -> float | None:
    if not word[:1].isdigit():
        return _VALUES.get(word)
    if _THOUSANDS.fullmatch(word):
        return float(word.replace(".", "").replace(",", "."))
    return float(word.replace(",", ".")) if _DECIMAL.fullmatch(word) else None


def words_before(text: str, position: int) -> list[str]:
    """The last few words, numbers and marks of the `plain` text up to there."""
    start = max(0, position - _LOOK_BACK_CHARS)
    before = text[start:position].replace(" + ", " e ")
    if "(" in before:
        before = _REPEATED_IN_WORDS.sub("", before)
    return _TOKEN.findall(before)[1 if start else 0 :]


def number_ending(words: Sequence[str]) -> tuple[float, int] | None:
    """The number that these words end with, and how many of them spell it."""
    total, used = _below_thousand(words)
    rest = list(words[: len(words) - used])
    if used == 1 and rest[-1:] == ["virgula"] and (whole := number_ending(rest[:-1])):
        return float(f"{whole[0]:.0f}.{total:.0f}"), whole[1] + 2
    link = 1 if used and rest and rest[-1] == "e" else 0
    if len(rest) > link and rest[-1 - link] == "mil":
        thousands, more = _below_thousand(rest[: -1 - link])
        return (thousands if more else 1) * 1000 + total, used + link + 1 + more
    return (total, used) if used else None


def _below_thousand(words: Sequence[str]) -> tuple[float, int]:
    total = value_of(words[-1]) if words else None
    if total is None:
        return 0, 0
    used = 1
    while len(words) >= used + 2 and words[-used - 1] == "e" and words[-1] in _VALUES:
        larger = _VALUES.get(words[-used - 2], 0)
        if larger < 20 or larger % 10 or total >= (100 if larger >= 100 else 10):
            break
        total, used = total + larger, used + 2
    return total, used
