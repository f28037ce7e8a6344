"""The kilograms of drugs seized: parts are summed, and a total or a rounded repeat is not added to them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from ir.enrich.facts.grammar import follows, precedes
from ir.enrich.facts.numerals import number_ending, value_of, words_before
from ir.enrich.facts.report import Found, Report
from ir.enrich.facts.scan import Hit, scan

_ANY = "drug"  # the cue for "droga" and "entorpecentes"
_THE_REST = (
    r" e (mei[oa]\b|(?:cem|[a-z]+entos|[1-9][05]0)(?= de |[,.]\s))"  # "um quilo e trezentos de maconha"
)
_AND_THE_REST = re.compile(_THE_REST)
_AND_A_NUMBER = re.compile(r" e (?:[a-z]+ ){1,5}| e [0-9]+ ?")
_NEXT_ITEM = re.compile(r"(?: [a-z]+){0,2}?(?:,| e) ([a-z0-9., ]{1,30}) de ")
_OF = re.compile(
    rf"\)?(?: \([a-z ]+\))?(?:{_THE_REST}| e| eram?| sao)? "
    r"(?:d[eao]s? [“\"'‘]?|em (?=drog|entorp|maconha|cocaina))"
)
_NAMED_WITHIN_CHARS = 55
_SAME_WITHIN = 0.03
_ROUNDED_WITHIN = 0.25


@dataclass(frozen=True, slots=True)
class _Weight:
    kg: float
    drug: str
    position: int
    sentence: int
    is_rounded: bool
    is_added: bool
    is_total: bool

    def repeats(self, kg: float, is_rounded: bool = False) -> bool:
        margin = _ROUNDED_WITHIN if self.is_rounded or is_rounded else _SAME_WITHIN
        return abs(self.kg - kg) <= margin * max(self.kg, kg)


def read_drugs(report: Report, text: str, is_seizure: bool) -> Found[float] | None:
    weights = _weights(report, text, is_seizure)
    headline = _distinct([weight for weight in weights if weight.sentence == 0])
    body = _distinct([weight for weight in weights if weight.sentence])
    if not weights:
        return None
    kg, announced = _sum(body), _sum(headline)
    if announced > kg * (1 + _ROUNDED_WITHIN):
        kg, body = announced, headline
    return Found(round(kg, 4), report.quote(max(body, key=lambda weight: weight.kg).position))


def _weights(report: Report, text: str, is_seizure: bool) -> list[_Weight]:
    hits = scan(text, "drugs")
    drugs = [hit for hit in hits if not hit.extra("kg")]
    weights: list[_Weight] = []
    carried = 0.0
    units = [hit for hit in hits if hit.extra("kg")] if drugs else []
    for unit, following in zip(units, [*units[1:], None], strict=False):
        words = words_before(text, unit.match.start("unit"))
        number = number_ending(words)
        if not number or not number[0]:
            continue
        more = _AND_THE_REST.match(text, unit.end) if unit.name != "grams" else None
        amount = number[0] + (_fraction(more[1]) if more else 0)
        kg, carried = carried + _in_kg(amount, words[-1], unit), 0.0
        if following and _goes_on(unit, following, text):
            carried = kg
            continue
        sentence = report.sentence_at(unit.start)
        drug = _drug_of(unit, drugs, text, report.sentences[sentence], is_seizure)
        if drug is None or follows("weight_of_each", text, unit.end + 1):
            continue
        before = " ".join(words[: -number[1]]) + " "
        is_rounded, is_added, is_total = (
            precedes(cue, before, len(before)) for cue in ("about", "besides", "in_all")
        )
        is_rounded = is_rounded or unit.name == "tonnes"
        weights.append(_Weight(kg, drug, unit.start, sentence, is_rounded, is_added, is_total))
        weights += _in_the_same_unit(weights[-1], unit, drugs, text)
    return weights


def _in_the_same_unit(first: _Weight, unit: Hit, drugs: Sequence[Hit], text: str) -> list[_Weight]:
    """The rest of "30 quilos de skunk, dois de crack e oito de haxixe"."""
    more: list[_Weight] = []
    for before, drug in pairwise(hit for hit in drugs if hit.start > unit.start):
        item = _NEXT_ITEM.fullmatch(text, before.end, drug.start)
        number = number_ending(item[1].split()) if item else None
        if not number or (not more and before.start > unit.end + _NAMED_WITHIN_CHARS):
            break
        more.append(replace(first, kg=number[0] * float(unit.extra("kg")), drug=drug.name, is_total=False))
    return more


def _fraction(written: str) -> float:
    value = value_of(written) or 0
    return value if value < 1 else value / 1000


def _goes_on(unit: Hit, following: Hit, text: str) -> bool:
    """As in "2 quilos e 300 gramas"."""
    is_smaller = float(following.extra("kg")) < float(unit.extra("kg"))
    return is_smaller and bool(_AND_A_NUMBER.fullmatch(text, unit.end, following.match.start("unit")))


def _in_kg(amount: float, written: str, unit: Hit) -> float:
    if unit.name == "tonnes" and re.fullmatch(r"\d+\.\d{3}", written):
        return amount  # "1.250 toneladas" is a tonne and a quarter
    if unit.name == "grams" and re.fullmatch(r"0[.,]\d{3}", written):
        return amount  # bulletins write "0,150 gramas" for what the scale shows in kilograms
    return amount * float(unit.extra("kg"))


def _drug_of(
    unit: Hit, drugs: Sequence[Hit], text: str, span: tuple[int, int], is_seizure: bool
) -> str | None:
    if of := _OF.match(text, unit.end):
        named = [hit for hit in drugs if of.end() <= hit.start < min(span[1], of.end() + _NAMED_WITHIN_CHARS)]
        is_wrapped = follows("before_a_drug", text, of.end())
        named = [hit for hit in named if hit.start == of.end() or is_wrapped]
        if not named:
            return _ANY if is_seizure and is_wrapped else None
        named = [hit for hit in drugs if named[0].start <= hit.start < min(span[1], named[0].end + 30)]
        if len(named) > 1 and text[named[0].end : named[1].start] in (" e ", ", "):
            return _ANY
        return next((hit.name for hit in named[:2] if hit.name != _ANY and hit.start < of.end() + 45), _ANY)
    earlier = [hit.name for hit in drugs if span[0] <= hit.start < unit.start]
    return earlier[-1] if earlier else _ANY if is_seizure else None


def _distinct(weights: Sequence[_Weight]) -> list[_Weight]:
    """Of two wordings of one weight, the more exact."""
    kept: list[_Weight] = []
    for weight in weights:
        for number, old in enumerate(kept):
            is_alike = weight.drug == old.drug or _ANY in (weight.drug, old.drug)
            is_repeat = is_alike and old.sentence != weight.sentence and not weight.is_added
            if is_repeat and old.repeats(weight.kg, weight.is_rounded) and not _has_parts(old, weights):
                if old.is_rounded or (not weight.is_rounded and weight.kg % 10):
                    kept[number] = replace(weight, is_total=old.is_total or weight.is_total)
                break
        else:
            kept.append(weight)
    return kept


def _has_parts(total: _Weight, weights: Sequence[_Weight]) -> bool:
    """Whether one sentence breaks it down into several."""
    for sentence in {weight.sentence for weight in weights}:
        parts = [weight.kg for weight in weights if weight.sentence == sentence and weight is not total]
        if len(parts) > 1 and total.drug == _ANY and total.repeats(sum(parts)):
            return True
    return False


def _sum(weights: Sequence[_Weight]) -> float:
    if len(weights) < 2:
        return sum(weight.kg for weight in weights)
    largest = max(weights, key=lambda weight: weight.kg)
    covered = [w for w in weights if w is not largest and (largest.drug in (_ANY, w.drug) or w.drug == _ANY)]
    others = sum(weight.kg for weight in weights if weight is not largest)
    parts = sum(weight.kg for weight in covered)
    if len(weights) > 2 and largest.repeats(others):
        return others
    if len(covered) > 1 and largest.repeats(parts):
        return others
    if largest.is_total or (largest.drug == _ANY and not any(weight.is_added for weight in covered)):
        return largest.kg + others - parts
    return largest.kg + others
