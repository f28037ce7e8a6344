"""Plain comparisons of Portuguese text."""

from __future__ import annotations

import html
import re
import unicodedata

from crawler.extract.tables import Tables
from ir.analysis.words import fold as fold
from ir.decoding import undo_double_encoding

_WORD = re.compile(r"[^\W_]+")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x9f\xad\u200b\u200c\u200e\u200f\u2060\ufeff]")
_ENTITY = re.compile(
    r"&(?:[a-zA-Z](?:acute|grave|tilde|circ|cedil|uml)|[lr][sda]quo|[mn]dash|ord[fm]|deg|hellip|sup[23]|sect"
    r"|nbsp|quot|apos|amp|#\d{2,4}|#x[\da-fA-F]{2,4});"
)
_SENTENCE_END = re.compile(r"[.!?…][\"'”’»)\]]*$")
_REPORTING = Tables(__name__).pattern("reporting")
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_LOWER_CASE_WORD = re.compile(" [a-zà-ú]{4}")  # longer than any particle
_OPENING_CHARS = 500  # a report says when and who in its first sentences
_NAME_WORDS, _CAPITALS_NAME_WORDS = 5, 3  # capitals hide the verb, so only a very short line is a name


def tidy(text: str) -> str:
    if "&" in text:
        text = _ENTITY.sub(lambda match: html.unescape(match[0]), text)  # escaped twice
    if "Ã" in text:
        text = undo_double_encoding(text)  # entities and JSON's escapes hid it when the page was decoded
    if not text.isascii() or not text.isprintable():
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return " ".join(text.split())


def words(text: str) -> list[str]:
    return _WORD.findall(fold(text))


def word_count(text: str) -> int:
    """Of tidy text."""
    return text.count(" ") + 1


def key(text: str) -> str:
    """Equal for texts that differ only in case, accents and punctuation."""
    return " ".join(words(text))


def ends_sentence(text: str) -> bool:
    return _SENTENCE_END.search(text[-6:]) is not None


def is_reporting(text: str) -> bool:
    """Says when something happened, or what was done to someone, as a news report opens."""
    return _REPORTING.search(fold(text[:_OPENING_CHARS])) is not None


def is_name_like(text: str) -> bool:
    """A few capitalised words, as in "Ana Maria dos Reis". A headline has a verb, or is longer."""
    most = _CAPITALS_NAME_WORDS if text.isupper() else _NAME_WORDS
    return word_count(text) <= most and not _LOWER_CASE_WORD.search(text)


def is_proper_name(text: str) -> bool:
    """Of any length: every word but the particles is capitalised."""
    return not text.isupper() and not _LOWER_CASE_WORD.search(text)


def plain(value: object, max_chars: int = 2000) -> str:
    """A metadata value as text. Publishing systems often escape it twice, or leave tags in."""
    if not isinstance(value, str):
        return ""
    text = value[:max_chars].encode(errors="replace").decode()
    return tidy(_TAG.sub(" ", html.unescape(html.unescape(text))))
