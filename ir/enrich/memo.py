"""A cache for what is worked out once per word and looked up millions of times."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TypeVar

_Value = TypeVar("_Value")

_MAX_WORDS = 60_000  # about 5 MB; the words of several thousand articles


class Memo(dict[str, _Value]):
    """A hit is a plain dict's, half the cost of `lru_cache`. When full, it starts again."""

    def __init__(self, compute: Callable[[str], _Value]) -> None:
        super().__init__()
        self._compute = compute

    def __missing__(self, word: str) -> _Value:
        if len(self) >= _MAX_WORDS:
            self.clear()
        value = self[word] = self._compute(word)
        return value

    def of_each(self, words: Iterable[str]) -> list[_Value]:
        return list(map(self.__getitem__, words))
