"""A spreadsheet with a column of towns, as people save it: with titles, codes and merged cells."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from atalaia.config.delimited import Row, readings, refuse_workbook
from atalaia.config.text import ConfigError
from atalaia.config.towns import Towns
from ir.enrich.gazetteer import name_key
from ir.enrich.municipalities import STATES, Municipality
from ir.enrich.words import word_set
from ir.errors import InputError

_TOWN_WORDS = word_set("municipio municipios cidade cidades municipality town towns city mun munic ibge")
_CODE_WORDS = word_set("cod codigo code cd id ibge geocodigo")
_STATE_WORDS = word_set("uf estado state")
_LONGEST_HEADING = 5  # words
_ROWS_ABOVE_HEADINGS = 20
_SAMPLE_ROWS = 200
_SHOWN_PROBLEMS = 20


@dataclass(frozen=True, slots=True)
class TownRow:
    line: int
    label: str  # what the other column of interest says
    towns: tuple[Municipality, ...]


class TownTable:
    def __init__(self, text: str, name: str, towns: Towns, label_words: Collection[str]) -> None:
        """`label_words` are those that may head the column which goes with the towns."""
        refuse_workbook(text, name)
        self.name, self._towns, self._label_words = name, towns, label_words
        rows = max(readings(text, name), key=self._plausibility)
        rows = [row for row in rows if not row[1][0].startswith(("#", "sep="))]
        at = self._heading_row(rows)
        self.headings = [] if at is None else rows[at][1]
        self._rows = [row for row in rows[0 if at is None else at + 1 :] if row[1] != self.headings]
        self.width = max((len(cells) for _, cells in self._rows), default=0)
        self.town_column = self._find_town_column()
        self.lines_elsewhere: list[int] = []  # those that `rows` left out, as of other states

    def __bool__(self) -> bool:
        return bool(self._rows)

    def heading(self, column: int) -> str:
        return _cell(self.headings, column)

    def is_headed_as_label(self, column: int) -> bool:
        return self._has(column, self._label_words)

    def label_columns(self) -> list[int]:
        """Those that may hold the labels: by their heading, or else all that have words and are no towns."""
        others = [at for at in range(self.width) if at != self.town_column and any(self._column(at))]
        others = [at for at in others if not self._has(at, _STATE_WORDS) and not self._repeats_the_towns(at)]
        named = [at for at in others if not self._has(at, _CODE_WORDS)]
        headed = list(filter(self.is_headed_as_label, named))
        worded = [at for at in named if not self._has(at, _TOWN_WORDS) and not self._is_numeric(at)]
        return headed or worded or (others if len(others) == 1 and not self.headings else [])

    def rival_town_columns(self) -> list[int]:
        """Others that are headed as towns and name different ones, such as a battalion's seat."""
        headed = (at for at in range(self.width) if at != self.town_column and self._has(at, _TOWN_WORDS))
        own = [self._towns.find(cell) for cell in self._column(self.town_column)]
        found = {at: list(map(self._towns.find, self._column(at))) for at in headed}
        return [
            at
            for at, towns in found.items()
            if not self.is_headed_as_label(at)
            and not self._is_numeric(at)
            and any(town not in (None, other) for town, other in zip(towns, own, strict=True))
        ]

    def rows(self, label_column: int | None) -> list[TownRow]:
        """Raises InputError with every line whose town is unknown. Rows of other states are left out."""
        found, problems = [], []
        for line, label, written in self._filled(label_column):
            towns = {name: self._towns.find(name) for name in self._towns.split(written)}
            unknown = [self._towns.complaint(name) for name, town in towns.items() if not town]
            if not towns:
                unknown.append(f"{label!r} has no town beside it")
            problems += [ConfigError(self.name, line, complaint) for complaint in unknown]
            found.append(TownRow(line, label, tuple(filter(None, towns.values()))))
        if problems:
            more = [f"and {len(problems) - _SHOWN_PROBLEMS} more"] * (len(problems) > _SHOWN_PROBLEMS)
            raise InputError("\n".join([*map(str, problems[:_SHOWN_PROBLEMS]), *more]))
        return found

    def _filled(self, label_column: int | None) -> Iterator[tuple[int, str, str]]:
        """(line, label, towns). A merged cell is saved in its first row only, and stands to the left."""
        is_label_first = label_column is not None and label_column < self.town_column
        state_column = next((at for at in range(self.width) if self._has(at, _STATE_WORDS)), None)
        code_columns, self.lines_elsewhere = self._code_columns(), []
        label_above = towns_above = ""
        for line, cells in self._rows:
            label, towns = " ".join(_cell(cells, label_column).split()), _cell(cells, self.town_column)
            if self._is_note(cells, towns, label) or not (label or towns):
                continue
            if is_label_first:
                label = label_above = label or label_above
            else:
                towns = towns_above = towns or towns_above
            if self._is_of_another_state(_cell(cells, state_column), [_cell(cells, c) for c in code_columns]):
                self.lines_elsewhere.append(line)
            else:
                yield line, label, towns

    def _is_note(self, cells: Sequence[str], towns: str, label: str) -> bool:
        """A title, a source or a total."""
        first = name_key(next(filter(None, cells))).partition(" ")[0]
        if first in ("total", "fonte", "nota", "obs", "source"):
            return self._towns.find(towns) is None
        is_alone = sum(map(bool, cells)) == 1 and self.width > 1 and len(name_key(label or towns).split()) > 3
        return is_alone and not self.headings and cells is self._rows[0][1]

    def _code_columns(self) -> list[int]:
        """One must give some row's own town, since a "População do município" has six digits too."""
        own = list(map(self._towns.find, self._column(self.town_column)))
        return [
            at
            for at in range(self.width)
            if at != self.town_column
            and self._has(at, _TOWN_WORDS)
            and any(t and t == self._towns.find(cell) for t, cell in zip(own, self._column(at), strict=True))
        ]

    def _is_of_another_state(self, state: str, codes: Sequence[str]) -> bool:
        others = {
            name_key(name) for code in STATES if code != self._towns.state for name in (code, STATES[code])
        }
        return name_key(state) in others or any(map(self._towns.is_another_states_code, codes))

    def _plausibility(self, rows: list[Row]) -> tuple[int, int, int]:
        """The right separator sets the headings apart, and cuts most rows into the same number of cells."""
        headings = max((self._heading_score(cells) for _, cells in rows[:_ROWS_ABOVE_HEADINGS]), default=0)
        widths = Counter(len(cells) for _, cells in rows[:_SAMPLE_ROWS] if len(cells) > 1)
        with_towns = sum(any(map(self._towns.find, cells)) for _, cells in rows[:_SAMPLE_ROWS])
        return min(headings, 2), max(widths.values(), default=0) * bool(with_towns or headings), with_towns

    def _heading_row(self, rows: list[Row]) -> int | None:
        first_town = next(
            (at for at, (_, cells) in enumerate(rows) if any(map(self._towns.find, cells))), len(rows)
        )
        scores = [self._heading_score(cells) for _, cells in rows[: min(first_town, _ROWS_ABOVE_HEADINGS)]]
        # Of a title and headings that score alike, the headings come later.
        best = max(range(len(scores)), key=lambda at: (scores[at], at), default=None)
        return best if best is not None and scores[best] else None

    def _heading_score(self, cells: Sequence[str]) -> int:
        headings = [name_key(cell).split() for cell in cells]
        headings = [words for words in headings if len(words) <= _LONGEST_HEADING]
        known = [
            words for words in headings if any(w in _TOWN_WORDS or w in self._label_words for w in words)
        ]
        # "Cidade Industrial" and "Bairro Alto" are no headings: one of them must be about the towns only.
        is_sure = any(words[0] in _TOWN_WORDS | _CODE_WORDS | {"nome", "nm", "name"} for words in known)
        return len(known) * is_sure

    def _find_town_column(self) -> int:
        """Names rather than codes. A region may be named after a town, so headings go first."""

        def likelihood(at: int) -> tuple[bool, bool, int, int]:
            towns = {
                self._towns.find(name) for cell in self._column(at) for name in self._towns.split(cell)
            } - {None}
            is_headed = self._has(at, _TOWN_WORDS) and not self._has(at, self._label_words)
            return is_headed and bool(towns), bool(towns) and not self._is_numeric(at), len(towns), is_headed

        return max(range(self.width), key=likelihood, default=0)

    def _column(self, at: int) -> list[str]:
        return [_cell(cells, at) for _, cells in self._rows]

    def _repeats_the_towns(self, at: int) -> bool:
        """As the names beside their codes do."""
        pairs = zip(self._column(at), self._column(self.town_column), strict=True)
        return not self.is_headed_as_label(at) and all(
            self._towns.find(a) == self._towns.find(b) is not None for a, b in pairs
        )

    def _is_numeric(self, at: int) -> bool:
        return not any(character.isalpha() for cell in self._column(at) for character in cell)

    def _has(self, column: int, words: Collection[str]) -> bool:
        return any(word in words for word in name_key(self.heading(column)).split())


def _cell(cells: Sequence[str], at: int | None) -> str:
    return cells[at] if at is not None and at < len(cells) else ""
