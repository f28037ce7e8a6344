"""Whether an edit may have changed what a text says. In doubt it has: a spare version costs little."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from difflib import SequenceMatcher

from ir.analysis.words import fold
from ir.enrich.frequencies import is_common
from ir.enrich.words import base_form, stem

# A figure is whole, with its sign and separators: 1.500 is not 1,500.
_WORD = re.compile(r"(?:(?<!\S)-)?\d+(?:[.,]\d+)*|[^\W\d_]+|[%$€?]")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n")
_ARTICLES = frozenset(("o", "a", "os", "as"))
# Copy-editing leaves most sentences alone, and comparing takes the square of what it does not.
_MOST_WORDS_COMPARED = 2000
# Among shorter words, a slip too often makes another word.
_FEWEST_LETTERS = 6
_SOUNDS = [
    (re.compile(spelling), sound)
    for spelling, sound in (
        (r"(?<=[aeiou])s(?=[aeiou])", "z"),  # "casado" is not "cassado"
        (r"ss|[sx]?c(?=[ei])|(?<![aeiou])z|z$", "s"),
        (r"g(?=[ei])", "j"),
        (r"ch", "x"),
        (r"m(?=[pb])", "n"),
        (r"([^r])\1", r"\1"),
    )
]


def may_change_meaning(before: str, after: str) -> bool:
    """Markup, case, accents, punctuation other than "?", the order of sentences and plain typos do not."""
    if before == after:
        return False
    old, new = _edited_words(before, after)
    old_keys, new_keys = ([fold(word) for word in words] for words in (old, new))
    if any({a.lower()[:3], b.lower()[:3]} == {"avô", "avó"} for a, b in zip(old, new, strict=False)):
        return True  # grandfather and grandmother: the one accent that tells who it was
    if old_keys == new_keys:
        return False
    if max(len(old), len(new)) > _MOST_WORDS_COMPARED:
        return True
    return not all(
        tag == "equal" or _is_copy_editing(old[i:j], new[k:m], old_keys[i - 1 : i] + old_keys[j : j + 1])
        for tag, i, j, k, m in SequenceMatcher(None, old_keys, new_keys, autojunk=False).get_opcodes()
    )


def _edited_words(before: str, after: str) -> tuple[list[str], list[str]]:
    """On each side, those of the sentences that the other side lacks."""
    old, new = _sentences(before), _sentences(after)
    kept = Counter(old) & Counter(new)

    def without_kept(sentences: list[tuple[str, ...]]) -> list[str]:
        return [word for sentence in (Counter(sentences) - kept).elements() for word in sentence]

    return without_kept(old), without_kept(new)


def _sentences(text: str) -> list[tuple[str, ...]]:
    """In lower case, but for what may be names."""
    found = []
    for sentence in _SENTENCE_END.split(unicodedata.normalize("NFC", text)):
        words = _WORD.findall(sentence)
        if words and (is_common(words[0]) or words[0].lower() in _ARTICLES):
            words[0] = words[0].lower()
        found.append(tuple(word if word.istitle() else word.lower() for word in words))
    return found


def _is_copy_editing(old: list[str], new: list[str], neighbours: list[str]) -> bool:
    old_keys, new_keys = ([fold(word) for word in words] for words in (old, new))
    if not "".join(old + new).isalpha():
        return False
    if not (old and new):  # a missing article, or a word typed twice
        return _ARTICLES.issuperset(old + new) or (len(old) == 1 and old_keys[0] in neighbours)
    if len(old) != len(new):  # a space, but not one that parts a prefix such as the "a" of "anormal"
        return "".join(old_keys) == "".join(new_keys) and not is_common(min(old, new, key=len)[0])
    return all(map(_is_mended_typo, old, new))


def _is_mended_typo(old: str, new: str) -> bool:
    if old.istitle() or new.istitle():
        return False  # Souza and Sousa may be two people
    if is_common(old) and is_common(new) and stem(base_form(old)) != stem(base_form(new)):
        return False  # two words, such as "aprendeu" and "apreendeu"
    is_mended = is_common(new) and not is_common(old)
    if _sound_of(old) == _sound_of(new):
        return min(len(old), len(new)) >= _FEWEST_LETTERS or is_mended
    return len(new) >= _FEWEST_LETTERS and _is_swap(fold(old), fold(new)) and is_mended


def _sound_of(word: str) -> str:
    spelt = fold(word.replace("ç", "ss"))
    for spelling, sound in _SOUNDS:
        spelt = spelling.sub(sound, spelt)
    return spelt


def _is_swap(old: str, new: str) -> bool:
    """Two letters that traded places, the first excepted.

    A letter more, fewer or different too often makes another word, as "furar" is to "furtar" and "delatou"
    to "relatou". Being rare does not make the old word a typo.
    """
    at = next((n for n, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), len(old))
    return at > 0 and old[at:] == new[at : at + 2][::-1] + new[at + 2 :]
