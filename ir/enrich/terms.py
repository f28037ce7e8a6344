"""The terms of topics.yaml: their syntax, and finding all of them in a text in one pass."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import compress, count
from operator import or_

from ir.analysis.words import fold
from ir.enrich.memo import Memo
from ir.enrich.words import FOLDED, STOP, base_form, clean, tokenize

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
    *first, last = tokenize(word) or (word,)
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
        elif word.endswith((",", ";")):
            raise ValueError("write one term a line, or put the list in [brackets]")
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


@dataclass(frozen=True, slots=True, eq=False)
class _Word:
    fills: int  # one bit for each choice that the word is among
    opens: tuple[int, ...] = ()  # the terms that can start with it


_UNKNOWN, _SENTENCE_END = _Word(0), _Word(0)


class TermFinder:
    """Looks each word up once, so a longer vocabulary costs little more."""

    def __init__(self, terms: Sequence[Term]) -> None:
        choices = dict.fromkeys(step.choice for term in terms for step in term)
        bits = {choice: 1 << number for number, choice in enumerate(choices)}
        self._steps = [[(bits[step.choice], step.may_skip) for step in term] for term in terms]
        self._needs = [sum({bit for bit, _ in steps}) for steps in self._steps]
        self._fills: dict[str, int] = defaultdict(int)
        for choice, bit in bits.items():
            for entry in choice:
                self._fills[entry] |= bit
        self._openers: dict[str, list[int]] = defaultdict(list)
        for number, term in enumerate(terms):
            for entry in term[0].choice:
                self._openers[entry].append(number)
        self._prefixes: dict[str, list[str]] = defaultdict(list)
        for entry in self._fills:
            if entry.endswith("*"):
                self._prefixes[entry[:_MIN_PREFIX_LETTERS]].append(entry[:-1])
        self._words = Memo(self._describe)

    def find(self, tokens: Sequence[str]) -> Iterator[tuple[int, int, int]]:
        """(the term's number, its first token, the token after its last), in the order of the text."""
        words = self._words.of_each(tokens)
        distinct = set(words)
        filled = reduce(or_, [word.fills for word in distinct], 0)
        needs = self._needs
        possible = {
            word: numbers
            for word in distinct
            if (numbers := [n for n in word.opens if needs[n] & filled == needs[n]])
        }
        for start in compress(count(), map(possible.__contains__, words)):
            for number in possible[words[start]]:
                if end := _follow(self._steps[number], 1, words, start + 1):
                    yield number, start, end

    def _describe(self, token: str) -> _Word:
        form = base_form(token)
        if form == STOP:
            return _SENTENCE_END
        guesses = [form, _ANY_NUMBER] if token[0].isdigit() else [form]
        for prefix in self._prefixes.get(FOLDED[token][:_MIN_PREFIX_LETTERS], ()):
            if form.startswith(prefix) or FOLDED[token].startswith(prefix):
                guesses.append(f"{prefix}*")
        if not (entries := [entry for entry in guesses if entry in self._fills]):
            return _UNKNOWN
        opens = {number for entry in entries for number in self._openers.get(entry, ())}
        return _Word(reduce(or_, map(self._fills.__getitem__, entries)), tuple(sorted(opens)))


def _follow(steps: Sequence[tuple[int, int]], done: int, words: Sequence[_Word], position: int) -> int | None:
    if done == len(steps):
        return position
    bit, may_skip = steps[done]
    for word in words[position : position + may_skip + 1]:
        position += 1
        if word is _SENTENCE_END:
            break
        if word.fills & bit and (end := _follow(steps, done + 1, words, position)):
            return end
    return None
