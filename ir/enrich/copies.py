"""Whether one article republishes another, and which came first."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime, timedelta

from ir.article import Article
from ir.enrich.words import FOLDED, MAX_TEXT_CHARS, clean, tokenize
from ir.facts import Facts

_RUN_WORDS = 4
_MIN_RUNS = 8  # a shorter text is the same by chance, or a placeholder
# A copy may be cut short or gain a footer, but a report that quotes a short note is no copy of it.
_LONGER_TEXT_SHARE = 0.5
_SPANS = {"day": timedelta(days=1), "hour": timedelta(hours=1)}


@dataclass(frozen=True, slots=True)
class Wording:
    runs: frozenset[int]  # of consecutive words; comparable only within one process
    details: frozenset[str]  # names and numbers


def wording_of(article: Article) -> Wording:
    tokens = tokenize(clean(article.maintext, MAX_TEXT_CHARS))
    words = [word for word in FOLDED.of_each(tokens) if word.isalnum()]
    runs = zip(*(words[offset:] for offset in range(_RUN_WORDS)), strict=False)
    details = (FOLDED[token] for token in set(tokens) if token[0].isupper() or token[0].isdigit())
    return Wording(frozenset(map(hash, runs)), frozenset(details))


def is_same_text(one: Wording, other: Wording, min_overlap: float) -> bool:
    shorter, longer = sorted((one, other), key=lambda wording: len(wording.runs))
    shared = len(shorter.runs & longer.runs)
    return (
        len(shorter.runs) >= _MIN_RUNS
        and shared >= min_overlap * len(shorter.runs)
        and shared >= min_overlap * _LONGER_TEXT_SHARE * len(longer.runs)
        # A form filled in anew, such as each day's lottery, keeps its words and changes its details.
        and len(shorter.details & longer.details) >= min_overlap * len(shorter.details)
    )


def tell_other_events(one: Wording, other: Wording, facts: Facts | None, others: Facts | None) -> bool:
    """A bulletin filled in for another event changes only a word or two, but its facts change with them.

    A day alone does not tell: a copy's "hoje" is read against its own date.
    """
    if not (facts and others):
        return False

    def differ(name: str) -> bool:
        values = getattr(facts, name), getattr(others, name)
        return all(values) and values[0] != values[1]

    own = one.details - other.details, other.details - one.details
    has_other_numbers = all(any(detail[0].isdigit() for detail in details) for details in own)
    return (all(own) and (differ("locality") or differ("road"))) or (has_other_numbers and differ("date"))


def is_surely_earlier(one: Article, other: Article) -> bool:
    """False where the dates cannot tell: the same day with no hour, or no date at all."""
    return other.date_publish is not None and latest_possible(one) < other.date_publish


def latest_possible(article: Article) -> datetime:
    """The last instant at which it can have been published."""
    if article.date_publish is None:
        return article.date_download
    span = _SPANS.get(article.date_precision or "")
    if span is None:
        return article.date_publish
    until_found = max(article.date_download - article.date_publish, timedelta(0))
    return article.date_publish + min(span - timedelta(seconds=1), until_found)
