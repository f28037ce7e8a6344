"""Text as a list of words, in the forms that enrichment compares."""

from __future__ import annotations

import re
import sys
import unicodedata
from functools import lru_cache

from ir.analysis.words import fold
from ir.enrich.memo import Memo

# News says what and where at the start, and stopping here bounds the cost of any article.
MAX_TEXT_CHARS = 12_000
MAX_TITLE_CHARS = 400
STOP = "."  # the form of whatever ends a sentence or a paragraph

LETTERS = "A-Za-zÀ-ÖØ-öø-ɏ"  # spelled out, the class is matched twice as fast as \w
_TOKEN = re.compile(rf"[{LETTERS}]{{1,40}}|[.!?;\n]|[0-9]{{1,20}}(?:[.,][0-9]{{1,3}}){{0,5}}")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200d\u2060\ufeff]")
_PLURALS = (("oes", "ao"), ("aes", "ao"), ("ais", "al"), ("eis", "el"), ("ois", "ol"), ("ns", "m"))
_PLURALS_IN_ES = ("res", "zes")
_STEM_LETTERS = 6
_NOT_PLAIN_PLURALS = {"maes": "mae", "civis": "civil", "fuzis": "fuzil", "pms": "pm", "reus": "reu"}
_NOT_PLURALS = frozenset({"mais", "pais", "dois", "pois", "depois", "seis", "apos", "tres", "deus"})


def clean(text: str, limit: int) -> str:
    """The start of the text, with accents joined to their letters and nothing invisible inside words."""
    return _INVISIBLE.sub("", unicodedata.normalize("NFC", text[:limit]))


@lru_cache(maxsize=4)  # topics and places ask for the same texts in turn
def tokenize(text: str) -> tuple[str, ...]:
    """Words in Latin letters, numbers and sentence ends, as written."""
    return tuple(_TOKEN.findall(text))


FOLDED: Memo[str] = Memo(lambda token: sys.intern(token.lower() if token.isascii() else fold(token)))


def base_form(token: str) -> str:
    """Lower case, unaccented and singular. It only has to be the same for a word and its plural."""
    if not token[0].isalnum():
        return STOP
    word = FOLDED[token] or STOP
    if word in _NOT_PLAIN_PLURALS:
        return _NOT_PLAIN_PLURALS[word]
    if len(word) <= 3 or word in _NOT_PLURALS:
        return word
    if word.endswith(("re", "ze")):  # "cadáver-es" and "árvore-s" cannot be told apart, so both lose the e
        return word[:-1]
    if word[-1] != "s":
        return word
    if word.endswith(_PLURALS_IN_ES):
        return word[:-2]
    for plural, singular in _PLURALS:
        if word.endswith(plural):
            return word.removesuffix(plural) + singular
    return word[:-1]


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def stem(form: str) -> str:
    """A base form cut short, so that "apreendeu" meets "apreendida". Crude, but quick and enough here."""
    if form[0].isdigit() or len(form) <= 4:
        return form
    return form[:_STEM_LETTERS] if len(form) > _STEM_LETTERS else form.rstrip("aeo") or form
