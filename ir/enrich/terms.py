"""The terms of topics.yaml: their syntax, and finding all of them in a text in one pass."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from ir.analysis.words import fold
from ir.enrich.words import STOP, base_form, clean, tokenize

GAP = "..."
GAP_WORDS = 5
MAX_TERM_WORDS = 12
MAX_TERM_CHARS = 2000
MAX_GAPS = 3
_MIN_PREFIX_LETTERS = 3
_ANY_NUMBER = "NUM"
_WORD = re.compile(r"[^\W_]+(?:[-'’.,][^\W_]+)*")

Choice = frozenset[str]  # base forms, prefixes ending in "*", or NUM: any one of them fills the place


@dataclass(frozen=True, slots=True)
class Step:
    choice: Choice
    may_skip: int = 0  # how many other words may come before it


Term = tuple[Step, ...]


def parse_term(text: str, lists: Mapping[str, Choice]) -> Term:
    """Raises ValueError, saying what is wrong."""
    if len(text) > MAX_TERM_CHARS:
        raise ValueError(f"a term may have at most {MAX_TERM_CHARS} characters")
    spaced = clean(text, MAX_TERM_CHARS).replace("…", GAP).replace(GAP, f" {GAP} ")
    parts = "|".join(side.strip() for side in spaced.split("|")).split()
    if not parts:
        raise ValueError("the term is empty")
    if GAP in (parts[0], parts[-1]) or parts.count(GAP) > MAX_GAPS:
        raise ValueError(f"'{GAP}' goes between two words, at most {MAX_GAPS} times in a term")
    steps: list[Step] = []
    may_skip = 0
    for part in parts:
        if part == GAP:
            may_skip = GAP_WORDS
            continue
        is_plain = _WORD.fullmatch(part.removesuffix("*")) and part != _ANY_NUMBER
        for piece in _pieces(part) if is_plain else [part]:
            steps.append(Step(parse_choice(piece.split("|"), lists), may_skip))
            may_skip = 0
    if len(steps) > MAX_TERM_WORDS:
        raise ValueError(f"a term may have at most {MAX_TERM_WORDS} words")
    return tuple(steps)


def _pieces(word: str) -> list[str]:
    """A compound such as "ex-marido" or "BR-277", cut as it is cut in articles."""
    *first, last = tokenize(word) or [word]
    return [piece for piece in first if piece != STOP] + [last + "*" * word.endswith("*")]


def parse_choice(words: Sequence[str], lists: Mapping[str, Choice]) -> Choice:
    choice: set[str] = set()
    for word in words:
        stem = word.removesuffix("*")
        if word.startswith("$"):
            if word[1:] not in lists:
                raise ValueError(f"there is no list named '{word[1:]}' under 'lists'")
            choice |= lists[word[1:]]
        elif word == _ANY_NUMBER:
            choice.add(word)
        elif not word:
            raise ValueError("'|' goes between two words")
        elif not _WORD.fullmatch(stem):
            raise ValueError(f"'{word}' is not a word; use letters and digits, with '*' only at the end")
        elif len(tokenize(stem)) != 1:
            raise ValueError(f"'{word}' counts as several words, so it needs a term of its own")
        elif stem == word:
            choice.add(base_form(word))
        elif len(stem) < _MIN_PREFIX_LETTERS:
            raise ValueError(f"'{word}' needs at least {_MIN_PREFIX_LETTERS} letters before '*'")
        else:
            choice.add(fold(word))
    return frozenset(choice)


class TermFinder:
    """Looks each word up once, so a longer vocabulary costs little more."""

    def __init__(self, terms: Sequence[Term]) -> None:
        self._terms = terms
        self._known = {entry for term in terms for step in term for entry in step.choice}
        self._openers: dict[str, list[int]] = defaultdict(list)
        for number, term in enumerate(terms):
            for entry in term[0].choice:
                self._openers[entry].append(number)
        self._look_up = lru_cache(maxsize=40_000)(self._describe)

    def find(self, tokens: Sequence[str]) -> Iterator[tuple[int, int, int]]:
        """(the term's number, its first token, the token after its last), in the order of the text."""
        described = list(map(self._look_up, tokens))
        entries = [entry for entry, _ in described]
        present = frozenset().union(*entries)
        possible: dict[int, bool] = {}
        for start, (_, opened) in enumerate(described):
            for number in opened:
                term = self._terms[number]
                if number not in possible:
                    possible[number] = not any(present.isdisjoint(step.choice) for step in term)
                if possible[number] and (end := _follow(term, 1, entries, start + 1)):
                    yield number, start, end

    def _describe(self, token: str) -> tuple[tuple[str, ...], tuple[int, ...]]:
        """The vocabulary's entries that the token fills, and the terms that it can open."""
        form, folded = base_form(token), fold(token)
        if form == STOP:
            return (STOP,), ()
        ends = range(_MIN_PREFIX_LETTERS, len(folded) + 1)
        guesses = {form, *(f"{word[:end]}*" for word in (form, folded) for end in ends)}
        if token[0].isdigit():
            guesses.add(_ANY_NUMBER)
        entries = tuple(guesses & self._known)
        return entries, tuple(sorted({n for entry in entries for n in self._openers.get(entry, ())}))


def _follow(term: Term, done: int, entries: Sequence[tuple[str, ...]], position: int) -> int | None:
    if done == len(term):
        return position
    step = term[done]
    for at in range(position, min(position + step.may_skip + 1, len(entries))):
        if STOP in entries[at]:
            break
        if not step.choice.isdisjoint(entries[at]) and (end := _follow(term, done + 1, entries, at + 1)):
            return end
    return None
