"""The districts and neighbourhoods that a report names."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ir.enrich.facts.cue import load_cues
from ir.enrich.facts.report import Report, plain
from ir.enrich.facts.roles import PASSING, Role, role_before
from ir.enrich.facts.scan import scan
from ir.enrich.facts.stages import Stage, Stages
from ir.enrich.facts.toponyms import Toponym
from ir.enrich.facts.wording import Wording
from ir.enrich.frequencies import is_common
from ir.enrich.localities import KINDS, LINKS, SHORT_WORDS, Localities, Locality
from ir.enrich.mentions import Use
from ir.enrich.words import word_set

CENTRE = "Centro"
_PREPOSITIONS = word_set("em no na nos nas do da de")
_ENDS_A_NAME = word_set("""
    em no na nos nas e a o as os ao por pelo pela com para pra que q onde quando apos foi foram tem ta esta
    deixa deixou termina um uma ontem hoje hj agr agora nesta neste nessa nesse essa perto proximo durante
    sem mas se ja so la aqui""")
_NUMERAL = re.compile(r"\d{1,2}|i{1,3}|iv|v")
_LONGEST_NAME = 6
_CARELESS_NAME = 3  # words, where no capital shows the end of a name


@dataclass(frozen=True, slots=True)
class Spot:
    start: int
    end: int
    name: str
    known: Sequence[Locality]  # what the tables have under this name
    has_head: bool  # "bairro" or the like says that it is one
    stage: Stage


def find_spots(
    wording: Wording, toponyms: Sequence[Toponym], table: Localities, stages: Stages
) -> list[Spot]:
    """In the order of the text, but for where somebody lives, was going or was taken."""
    report, spots = wording.report, list[Spot]()
    for start, end, name, has_head in sorted(_Finder(wording, toponyms, table).find()):
        if spots and start < spots[-1].end:
            continue
        if role_before(report, start) not in (*PASSING, Role.FORCE):
            spots.append(Spot(start, end, name, table.named(name), has_head, stages.at(start, end)))
    return spots


def town_after(report: Report, spot: Spot, toponyms: Sequence[Toponym]) -> Toponym | None:
    """The town that the text puts it in."""
    following = next((toponym for toponym in toponyms if toponym.start >= spot.end), None)
    return following if following and not following.is_wide and lies_in(report, spot.end, following) else None


def lies_in(report: Report, end: int, town: Toponym) -> bool:
    """Whether what ends here is said to be in that town, as in "Caiobá, em Matinhos"."""
    between = report.plain[end : town.start]
    if len(between) > 40 or "\n" in between:
        return False
    words = between.strip(" ,-–(/")
    return bool(load_cues("setting")["within"].regex.fullmatch(words)) if words else bool(between.strip())


class _Finder:
    def __init__(self, wording: Wording, toponyms: Sequence[Toponym], table: Localities) -> None:
        self._wording, self._table, self._toponyms = wording, table, toponyms
        self._starts = [start for start, _ in wording.spans]
        self._towns = {t.start: t for t in toponyms if t.town or t.is_qualified}
        self._other_thing = load_cues("setting")["not_a_locality"].regex

    def find(self) -> Iterator[tuple[int, int, str, bool]]:
        """(start, end, name, whether it has a head)"""
        wording = self._wording
        for hit in scan(wording.report.plain, "locality"):
            if hit.name == "centre":
                yield hit.end - 1, hit.end, CENTRE, True
            elif found := self._after_head(hit.start, hit.end, bool(hit.match["kept"])):
                yield found
        for at, word in enumerate(wording.words[:-1], 1):
            is_name = word in _PREPOSITIONS and (wording.is_caseless or wording.tokens[at][0].isupper())
            if is_name and (found := self._without_head(at)):
                yield found

    def _after_head(self, start: int, head_end: int, is_kept: bool) -> tuple[int, int, str, bool] | None:
        wording, head = self._wording, bisect_left(self._starts, start)
        first = bisect_left(self._starts, head_end)
        end = self._name_end(first + (is_kept and self._word(first) in LINKS))
        kind, town = self._word(head), self._towns.get(self._starts[first]) if end else None
        if not end or (is_kept and self._word(head - 1) in ("rua", "avenida", "av")):
            return None
        if self._word(first - 1) == "de" and town and town.end >= wording.spans[end - 1][1]:
            # "Distrito de Irati" is in Irati, but "distrito de Floresta, em Maringá" is one.
            if not any(
                t.start > town.end
                and t.start - town.end <= 5
                and "em" in wording.report.plain[town.end : t.start]
                for t in self._toponyms
            ):
                return None
        name_from = head if is_kept else first
        known_end = self._known_end(name_from, end)
        is_plain_word = wording.tokens[first].islower() or not wording.has_telling_case(first)
        if kind in ("regiao", "ilha", "praia", "parque", "linha", "comunidade", "conjunto", "residencial"):
            if not known_end and (
                is_plain_word or kind == "regiao" or (wording.tokens[head].islower() and kind != "comunidade")
            ):
                return None
        if (
            not known_end
            and kind != "bairro"
            and self._other_thing.match(wording.report.plain, self._starts[first])
        ):
            return None
        end = known_end if known_end and is_plain_word else end
        return start, wording.spans[end - 1][1], self._written(name_from, end), True

    def _without_head(self, first: int) -> tuple[int, int, str, bool] | None:
        wording, start = self._wording, self._starts[first]
        town = self._towns.get(start)
        end = self._name_end(first)
        if not end or (town and town.use >= Use.LINKED) or self._word(first) in KINDS:
            return None
        before = self._word(first - 1)
        known_end = self._known_end(first, end)
        is_careless = wording.tokens[first].islower() or not wording.has_telling_case(first)
        if known_end and (known_end == end or is_careless):
            is_ordinary = all(map(is_common, wording.words[first:known_end]))
            is_telling = any(known.is_telling for known in self._table.named(self._written(first, known_end)))
            is_of_a_name = before in LINKS and self._is_capital(first - 2) and not is_telling
            if is_of_a_name or ((before == "de" or (is_careless and is_ordinary)) and not is_telling):
                return None
            return start, wording.spans[known_end - 1][1], self._written(first, known_end), False
        # An unknown name counts where a town follows it: "no Lagoão, em Palmas".
        is_placed = self._word(end) == "," and self._word(end + 1) == "em" and end + 2 < len(self._starts)
        if not is_placed or before in LINKS or is_careless or self._starts[end + 2] not in self._towns:
            return None
        if self._other_thing.match(wording.report.plain, start) or wording.tokens[first].isupper():
            return None
        return start, wording.spans[end - 1][1], self._written(first, end), False

    def _name_end(self, first: int) -> int | None:
        """After the run of capitals that starts here, short of the town in "Vila Nova de Irati"."""
        wording, end = self._wording, None
        is_careless = first < len(wording.tokens) and (
            (wording.is_caseless and wording.tokens[first].islower()) or not wording.has_telling_case(first)
        )
        at = first
        while at < min(len(wording.words), first + (_CARELESS_NAME + 1 if is_careless else _LONGEST_NAME)):
            word = wording.words[at]
            if word in LINKS and at + 1 < len(self._starts):
                town = self._towns.get(self._starts[at + 1])
                if word == "de" and town:
                    break
            elif word == "-" and end == at and at + 1 < len(self._starts) and self._is_joined(at):
                end = at + 2 if self._starts[at + 1] not in self._towns else end
                at += 1
            elif _NUMERAL.fullmatch(word) and (end or word.isdigit()):
                end = at + 1
                if self._word(end) != "de":
                    break
            elif word.isalpha() and (word not in _ENDS_A_NAME if is_careless else self._is_capital(at)):
                end = at + 1
            else:
                break
            at += 1
        return end

    def _known_end(self, first: int, end: int) -> int | None:
        ends = (at for at in range(end, first, -1) if self._word(at - 1) not in LINKS | KINDS)
        return next((at for at in ends if self._table.named(" ".join(self._wording.words[first:at]))), None)

    def _written(self, first: int, end: int) -> str:
        """With "Jardim" for "Jd.", and in capitals only at the start of each word."""
        spans = self._wording.spans
        words = self._wording.report.text[spans[first][0] : spans[end - 1][1]].replace(".", ". ").split()
        return " ".join(_spelled(word.rstrip("."), at == 0) for at, word in enumerate(words))

    def _word(self, at: int) -> str:
        return self._wording.words[at] if 0 <= at < len(self._starts) else ""

    def _is_capital(self, at: int) -> bool:
        return 0 <= at < len(self._starts) and self._wording.tokens[at][0].isupper()

    def _is_joined(self, at: int) -> bool:
        spans = self._wording.spans
        return spans[at - 1][1] + 1 == spans[at + 1][0]


def _spelled(word: str, is_first: bool) -> str:
    folded = plain(word)
    if folded in LINKS and not is_first:
        return folded
    if _NUMERAL.fullmatch(folded) or folded == "cic":
        return word.upper()
    return SHORT_WORDS.get(folded) or (word.capitalize() if word.isupper() or word.islower() else word)
