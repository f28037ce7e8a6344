"""Chooses among the answers that a reader finds possible, by weights learnt from labelled notes.

Each question has a table in weights/, of features and what each is worth. `python -m training` makes them.
"""

from __future__ import annotations

import hashlib
import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import repeat
from operator import mul
from pathlib import Path
from typing import Generic, Protocol, TypeVar

WEIGHTS = Path(__file__).parent / "weights"
SCALE = 100  # weights are kept as whole hundredths

_Value = TypeVar("_Value")
Features = Mapping[str, float]


@dataclass(frozen=True, slots=True)
class Option(Generic[_Value]):
    answer: object  # as a label would give it; two options may give the same
    value: _Value
    features: Features


class Choose(Protocol):
    def __call__(self, question: str, options: Sequence[Option[_Value]]) -> _Value:
        """The first option is the one that the rules would take by themselves."""


def choose(question: str, options: Sequence[Option[_Value]]) -> _Value:
    return likeliest(options, weights_of(question))


def ruled_first(options: Iterable[Option[_Value]]) -> list[Option[_Value]]:
    """In the order that `Choose` expects."""
    return sorted(options, key=lambda option: "ruled" not in option.features)


def likeliest(options: Sequence[Option[_Value]], weights: Features) -> _Value:
    """The best option of the answer whose options are likeliest together."""
    scores = [points(option.features, weights) for option in options]
    top = max(scores)
    odds: dict[object, float] = defaultdict(float)
    for option, score in zip(options, scores, strict=True):
        odds[option.answer] += math.exp(score - top)
    return options[max(range(len(options)), key=lambda at: (odds[options[at].answer], scores[at]))].value


def points(features: Features, weights: Features) -> float:
    total: float = sum(map(mul, map(weights.get, features, repeat(0.0)), features.values()))
    return total


def each(names: Iterable[object], value: float = 1.0) -> dict[str, float]:
    """As features. What is no string is left out, so that `is_so and "name"` can be listed."""
    return {name: value for name in names if isinstance(name, str) and name}


def steps(name: str, value: float, marks: Iterable[float]) -> list[str]:
    """One feature for each mark that the value reaches, so that its worth need not grow evenly."""
    return [f"{name} from {mark}" for mark in marks if value >= mark]


@cache
def weights_of(question: str) -> Features:
    rows = (line.rpartition("\t") for line in table_of(question))
    return {name: int(weight) / SCALE for name, _, weight in rows}


def table_of(name: str) -> list[str]:
    return (WEIGHTS / f"{name}.tsv").read_text(encoding="utf-8").splitlines()


def weights_digest() -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(WEIGHTS.iterdir()))).hexdigest()[:12]
