"""A report's opening as tokens that know their place in it. Chat and bulletins are careless of capitals."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from ir.enrich.facts.report import Report
from ir.enrich.frequencies import is_common
from ir.enrich.gazetteer import Gazetteer, Names, split_in_place
from ir.enrich.mentions import Mention, Passage, Use
from ir.enrich.words import word_set

_READ_CHARS = 1400  # the scene is told by then, and other places come after
_BEFORE_A_TOWN = word_set("em de para pra entre sentido")
_NUMBERS = word_set("dois tres quatro")
_BEFORE_A_SURE_TOWN = word_set("aqui la cidade municipio centro")
_CAPITAL_INSIDE_SENTENCE = re.compile(r"[a-zà-ú,] [A-ZÀ-Ú][a-zà-ú]")
_OF_ANOTHER_CAPITAL = ("ense", "ista", "ana", "eira", "ucha", "aba", "aia", "ina", "oca", "guar", "al")


class Wording(Passage):
    def __init__(self, report: Report, gazetteer: Gazetteer) -> None:
        end = report.sentences[report.sentence_at(_READ_CHARS)][1]
        self.text = report.text[: min(end, 2 * _READ_CHARS)]
        super().__init__(self.text)
        self.report, self._gazetteer = report, gazetteer
        self.is_caseless = not _CAPITAL_INSIDE_SENTENCE.search(self.text) or report.body[:1].islower()

    def span(self, first: int, end: int) -> tuple[int, int]:
        """Where these tokens start and end in the text."""
        return self.spans[first][0], self.spans[end - 1][1]

    def find(self, keys: tuple[str, ...]) -> Iterator[tuple[str, int, int]]:
        return _finder(keys).find(self.words)

    def nicknames(self) -> Iterator[tuple[Mention, str]]:
        """Each with its kind, which data/README.md explains."""
        nicknames = self._gazetteer.nicknames
        for key, start, end in self.find(tuple(nicknames)):
            entry, kind = nicknames[key]
            if kind == "demonym":
                use = Use.BARE
            elif kind in ("short", "shared"):
                use = self._use(entry, start, end)
            else:
                use = {"na": Use.LOCATED, "da": Use.LINKED}.get(self.word(start - 1), Use.OTHER_THING)
            if kind == "capital" and (self.is_capital(end) or self.word(end).endswith(_OF_ANOTHER_CAPITAL)):
                continue
            if kind != "shared" or self._may_be_short_for_a_town(start, end, use):
                yield Mention(entry, key, use, self._state(end), start, end), kind

    def _may_be_short_for_a_town(self, start: int, end: int, use: Use) -> bool:
        is_ordinary = end - start == 1 and is_common(self.words[start])
        is_name = self.is_capital(start) or (self.is_caseless and not is_ordinary)
        is_placed = use >= Use.LINKED or (use >= Use.BARE and self.word(start - 1) in ("(", ",", "-"))
        return is_name and is_placed and not self._is_name_part(end)

    def _split(self, text: str) -> list[str]:
        tokens, self.spans = split_in_place(text)
        return tokens

    def _is_written_as_state(self, start: int, end: int) -> bool:
        before, last = self.word(start - 1), self.word(end - 1)
        takes_a = last.endswith("a") and last != "catarina"  # "na Bahia"; but "na Sergipe" is a street
        is_street = before in ("na", "da", "pela") or (self.word(start - 2), before) == ("com", "a")
        if before in ("ruas", "avenidas") or (is_street and not takes_a):
            return False
        is_placed = before in ("em", "no", "na", "de", "do", "da")
        return self.is_capital(start) or (self.is_caseless and is_placed)

    def _is_written_as_name(self, start: int, end: int) -> bool:
        if super()._is_written_as_name(start, end):
            return True
        words, before = self.words[start:end], self.word(start - 1)
        entry = self._gazetteer.entries.get(" ".join(words))
        is_ordinary = all(map(is_common, words)) or words[0] in _NUMBERS  # "quatro barras de ouro"
        if entry is None:
            is_chat = self.report.body[:1].islower() or self.text.isupper()  # or else "incêndio em granja"
            return self.is_caseless and before == "em" and (len(words) > 1 or (is_chat and not is_ordinary))
        if "noun" in entry.traits:  # "incêndio em barracão"
            return self.is_caseless and before in ("em", "de") and self.word(start - 2) in _BEFORE_A_SURE_TOWN
        if not (is_ordinary or "word" in entry.traits):
            return self.is_caseless or not entry.is_ambiguous
        is_placed = before in _BEFORE_A_TOWN or (before in ("na", "da") and "article" in entry.traits)
        if len(words) > 1:
            return self.is_caseless and (is_placed or words[0] not in _NUMBERS)  # "dois vizinhos brigam"
        return self.is_caseless and is_placed and (before != "de" or not is_ordinary)


@lru_cache(maxsize=4)
def _finder(keys: tuple[str, ...]) -> Names:
    return Names(keys)
