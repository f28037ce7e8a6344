"""A town as an admin writes it: by name, whatever its accents and case, or by IBGE code."""

from __future__ import annotations

import re
from difflib import get_close_matches

from ir.analysis.words import fold
from ir.enrich.gazetteer import load_gazetteer, name_key, states_by_name
from ir.enrich.municipalities import STATES, Municipality

# A spreadsheet may give a code thousands separators or decimals, and some tables drop its check digit.
_CODE = re.compile(r"(\d{6})\d?|(\d[., ]?\d{3}[., ]?\d{2})\d(?:[.,]0+)?")


class Towns:
    def __init__(self, state: str) -> None:
        self._gazetteer = gazetteer = load_gazetteer(state)
        self.state = gazetteer.state
        self._by_key = {key: entry.municipality for key, entry in gazetteer.entries.items()}
        self._by_code = {town.code[:6]: town for town in self._by_key.values()}

    def find(self, written: str) -> Municipality | None:
        if code := _code(written):
            return self._by_code.get(code)
        return self._gazetteer.town_called(written)

    def is_another_states_code(self, written: str) -> bool:
        code = _code(written)
        return code is not None and code[:2] != next(iter(self._by_code))[:2]

    def complaint(self, written: str) -> str:
        """Why `find` gave nothing, with the likely name."""
        if _code(written):
            return f"{written} is not the IBGE code of a town of {STATES[self.state]}"
        key = name_key(written).removesuffix(f" {self.state.lower()}")
        starts = [known for known in self._by_key if known.startswith(f"{key} ")]
        likely = starts[:3] or get_close_matches(key, self._by_key, n=1, cutoff=0.7)
        unknown = f"{written!r} is not a town of {STATES[self.state]}"
        if others := states_by_name().get(key):
            unknown += f" but of {others.replace(' ', ', ')}"
        names = dict.fromkeys(repr(self._by_key[known].name) for known in likely)
        return f"{unknown}; did you mean {' or '.join(names)}?" if names else unknown

    def split(self, written: str) -> list[str]:
        """Several may share a cell, as in "Castro, Carambeí e Tibagi"."""
        if _code(written):
            return [written]
        parts = (part.strip(" .") for part in re.split(r"[,;|\n]| [eE] | / ", written))
        return [part for part in parts if part and part.upper() != self.state]


def _code(written: str) -> str | None:
    match = _CODE.fullmatch(fold(written).strip())
    return match and re.sub(r"\D", "", match[1] or match[2])
