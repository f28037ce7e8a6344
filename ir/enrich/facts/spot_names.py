"""Finds the names of districts and neighbourhoods in a report, and where each ends."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import compress, count
from typing import NamedTuple

from ir.enrich.facts.cue import load_cues
from ir.enrich.facts.scan import Hit, scan
from ir.enrich.facts.toponyms import Toponym
from ir.enrich.facts.wording import Wording
from ir.enrich.frequencies import is_common
from ir.enrich.gazetteer import name_key
from ir.enrich.localities import KINDS, LINKS, NUMERAL, SHORT_WORDS, Localities, spelled
from ir.enrich.mentions import Use
from ir.enrich.municipalities import STATES
from ir.enrich.words import word_set

CENTRE = "Centro"
_BEFORE_A_NAME = word_set("em no na nos nas do da de , - – : .") | {"\n"}
_LARGER_PLACES = frozenset(map(name_key, ("Brasil", *STATES.values())))
_HEADS = KINDS | {short for short, word in SHORT_WORDS.items() if word.lower() in KINDS}
_PERSON_HAS = word_set("morte corpo prisao defesa familia casa carro mae pai filho filha irmao irma")
_STREETS = word_set("rua avenida av travessa")
_ENDS_A_NAME = word_set("""
    em no na nos nas e a o as os ao por pelo pela com c para pra p que q onde quando apos foi foram tem ta
    esta deixa deixou termina um uma ontem hoje hj agr agora nesta neste nessa nesse essa perto proximo
    durante sem mas se ja so la aqui""")
_SHORTEST_BARE_NAME = 3  # letters; Vila C is never just "C"
_LONGEST_NAME = 6  # words
_LONGEST_CARELESS_NAME = 4  # where no capital shows its end


class SpotName(NamedTuple):
    start: int
    end: int
    name: str
    has_head: bool  # "bairro" or the like says that it is one


class SpotNames:
    def __init__(self, wording: Wording, toponyms: Sequence[Toponym], table: Localities) -> None:
        self._wording, self._table = wording, table
        self._starts = [start for start, _ in wording.spans]
        self._places = {self._token_at(toponym.start): toponym for toponym in toponyms}
        self._towns = {at: place for at, place in self._places.items() if place.town or place.is_qualified}

    def find(self) -> Iterator[SpotName]:
        """They may overlap."""
        wording = self._wording
        for hit in scan(wording.report.plain, "locality"):
            if hit.end > len(wording.text):
                break
            if hit.name == "centre":
                yield SpotName(hit.end - 1, hit.end, CENTRE, True)
            elif found := self._after_head(hit):
                yield found
        for first in compress(count(1), map(_BEFORE_A_NAME.__contains__, wording.words[:-1])):
            if (wording.is_caseless or wording.tokens[first][0].isupper()) and (
                found := self._without_head(first)
            ):
                yield found

    def _after_head(self, hit: Hit) -> SpotName | None:
        wording, head, first = self._wording, self._token_at(hit.start), self._token_at(hit.end)
        end = self._name_end(first)
        if not end or wording.word(head - 1) in _STREETS or self._is_town_itself(first, end):
            return None
        if (town := self._places.get(head)) and (town.use >= Use.LINKED or town.is_qualified):
            return None  # "em Jardim Alegre"
        name_from = head if hit.extra("kept") else first
        known_end, is_careless = self._known_end(name_from, end), self._is_careless(first)
        if known_end:
            end = known_end if is_careless else end
        else:
            has_what_it_needs = {
                "": not is_careless or not is_common(wording.word(first)) or bool(hit.extra("kept")),
                "capital_name": not is_careless,
                "capital_head": not is_careless and wording.is_capital(head),
                "known_name": False,
            }
            if not has_what_it_needs[hit.extra("needs")] or (
                wording.word(head) != "bairro" and self._is_other_thing(first)
            ):
                return None
        return SpotName(hit.start, wording.spans[end - 1][1], self._written(name_from, end), True)

    def _without_head(self, first: int) -> SpotName | None:
        wording, town = self._wording, self._towns.get(first)
        if wording.word(first) in _HEADS or (town and (town.use >= Use.LINKED or not town.is_doubtful)):
            return None
        if not (end := self._name_end(first)) or " ".join(wording.words[first:end]) in _LARGER_PLACES:
            return None
        before, is_careless = wording.word(first - 1), self._is_careless(first)
        is_placed = (
            before not in LINKS
            and wording.word(end) in (",", "-", "–")
            and (end + 1 + (wording.word(end + 1) == "em") in self._towns)
        )
        known_end = self._known_end(first, end)
        if known_end and (known_end == end or is_careless):
            words = wording.words[first:known_end]
            if len("".join(words)) < _SHORTEST_BARE_NAME:
                return None
            is_telling = any(known.is_telling for known in self._table.named(" ".join(words)))
            may_be_surname = wording.is_capital(first - 2) or wording.word(first - 2) in _PERSON_HAS
            # Without a capital, it may be any ordinary word.
            is_likely = before in ("em", "no", "na", "nos", "nas") and not (
                is_careless and all(map(is_common, words))
            )
            is_likely |= before in ("do", "da") and not is_careless and not wording.is_capital(first - 2)
            is_likely |= (
                is_telling and (before.isalpha() or len(words) > 1) and (before != "de" or not may_be_surname)
            )
            end = known_end
        else:  # an unknown name counts where a town follows it: "no Lagoão, em Palmas"
            is_placed = is_placed and before in ("em", "no", "na") and not is_careless
            is_placed = is_placed and not self._is_other_thing(first) and not wording.tokens[first].isupper()
            is_likely = False
        return (
            SpotName(*wording.span(first, end), self._written(first, end), False)
            if is_likely or is_placed
            else None
        )

    def _name_end(self, first: int) -> int | None:
        """After the run of capitals that starts here, short of the town in "Vila Nova de Irati"."""
        wording, end = self._wording, None
        is_careless = self._is_careless(first)
        for at in range(first, first + (_LONGEST_CARELESS_NAME if is_careless else _LONGEST_NAME)):
            word = wording.word(at)
            if word in LINKS or (word == "-" and self._is_hyphen(at)):
                if word in ("de", "-") and at + 1 in self._towns:
                    break
            elif NUMERAL.fullmatch(word) and (end or word.isdigit()):
                end = at + 1
                if wording.word(end) != "de":
                    break
            elif not word.isalpha():
                break
            elif wording.word(at - 1) == "-" or (
                word not in _ENDS_A_NAME if is_careless else wording.is_capital(at)
            ):
                end = at + 1
            else:
                break
        return end

    def _known_end(self, first: int, end: int) -> int | None:
        words = self._wording.words
        ends = (
            at for at in range(end, first, -1) if words[at - 1] not in LINKS and words[at - 1] not in KINDS
        )
        return next((at for at in ends if self._table.named(" ".join(words[first:at]))), None)

    def _is_town_itself(self, first: int, end: int) -> bool:
        """ "Distrito de Irati" is some district of Irati, but "distrito de Floresta, em Maringá" is named."""
        wording, town = self._wording, self._towns.get(first)
        if wording.word(first - 1) != "de" or not town or town.end < wording.spans[end - 1][1]:
            return False
        return not (wording.word(end + 1) == "em" and end + 2 in self._towns)

    def _written(self, first: int, end: int) -> str:
        return spelled(self._wording.report.text[slice(*self._wording.span(first, end))])

    def _is_careless(self, at: int) -> bool:
        wording = self._wording
        return (wording.is_caseless and not wording.is_capital(at)) or not wording.has_telling_case(at)

    def _is_other_thing(self, at: int) -> bool:
        return bool(
            load_cues("setting")["not_a_locality"].regex.match(self._wording.report.plain, self._starts[at])
        )

    def _is_hyphen(self, at: int) -> bool:
        spans = self._wording.spans
        return 0 < at < len(spans) - 1 and spans[at - 1][1] + 1 == spans[at + 1][0]

    def _token_at(self, position: int) -> int:
        return bisect_left(self._starts, position)
