"""Whether an article is public-security news, and of which kinds."""

from __future__ import annotations

import math
from collections import defaultdict
from dataclasses import dataclass

from ir.enrich.terms import TermFinder
from ir.enrich.vocabulary import WEIGHTS, Cue, Vocabulary
from ir.enrich.words import STOP, tokenize

SECURITY_SCORE = 0.5  # from here up, an article is security news

# News puts its subject first, so a term counts by where it stands.
_TITLE_FACTOR = 2.0
_LEAD_FACTOR = 1.0
_BODY_FACTOR = 0.5
_LEAD_WORDS = 70
_USUAL_BODY_WORDS = 200  # a longer body mentions more things in passing, and each counts for less
_MAX_WORDS = 1000
_REPEAT_FACTOR = 0.6  # each repetition of a term counts this much of the one before

_SECURITY_POINTS = 5.5  # where the score is 0.5
_SHORT_TEXT_SHARE = 0.58  # of those points; one medium term in a bare headline must still fall short
_FULL_TEXT_WORDS = 105
_SECURITY_SPREAD = 2.0
_TOPIC_POINTS = 3.0
_SOLE_TOPIC_POINTS = 1.5  # enough for the best topic of an article known to be security news
_SHARE_OF_BEST_TOPIC = 0.25
_MAX_EVIDENCE = 6


@dataclass(frozen=True, slots=True)
class Classification:
    security: bool
    security_score: float
    evidence: dict[str, list[str]]  # topic -> the words that matched; strongest first, both


@dataclass(frozen=True, slots=True)
class _Hit:
    cue: Cue
    start: int
    end: int
    points: float


class Classifier:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._finder = TermFinder([cue.term for cue in vocabulary.cues])

    def classify(self, title: str, text: str) -> Classification:
        tokens = [*tokenize(title), STOP]
        text_start = len(tokens)
        tokens += tokenize(text)[:_MAX_WORDS]
        hits = self._find(tokens, text_start)

        topics = self._vocabulary.topics
        by_topic: dict[str, list[_Hit]] = defaultdict(list)
        for hit in hits:
            if hit.cue.topic:
                by_topic[hit.cue.topic].append(hit)
        points = {slug: _total(found) for slug, found in by_topic.items()}
        of_security = {slug: value for slug, value in points.items() if topics[slug].is_security}

        in_favour = _total([h for h in hits if h.cue.role == "security" or h.cue.topic in of_security])
        against = _total([hit for hit in hits if hit.cue.role == "not_security"])
        # A headline and two lines have little room for evidence.
        room = min(1.0, len(tokens) / _FULL_TEXT_WORDS)
        needed = _SECURITY_POINTS * (_SHORT_TEXT_SHARE + (1 - _SHORT_TEXT_SHARE) * room)
        margin = (in_favour - against - needed) / _SECURITY_SPREAD
        score = round((1 + math.tanh(margin / 2)) / 2, 3)

        named = {hit.cue.topic for hit in hits if hit.cue.weight > WEIGHTS["weak"]}
        is_security = score >= SECURITY_SCORE
        chosen = _leading({s: v for s, v in of_security.items() if s in named}) if is_security else []
        chosen += [slug for slug in points if slug not in of_security and points[slug] >= _TOPIC_POINTS]
        chosen.sort(key=lambda slug: -points[slug])
        return Classification(is_security, score, {s: _evidence(by_topic[s], tokens) for s in chosen})

    def _find(self, tokens: list[str], text_start: int) -> list[_Hit]:
        cues = self._vocabulary.cues
        found = list(self._finder.find(tokens))
        hidden: dict[str | None, set[int]] = defaultdict(set)
        for number, start, end in found:
            if cues[number].role == "ignore":
                hidden[cues[number].topic].update(range(start, end))

        body_start = text_start + _LEAD_WORDS
        body_factor = _BODY_FACTOR * (_USUAL_BODY_WORDS / max(len(tokens) - body_start, _USUAL_BODY_WORDS))
        repeats: dict[int, int] = defaultdict(int)
        hits = []
        for number, start, end in found:
            cue = cues[number]
            ends = start, end - 1
            is_hidden = not (hidden[None].isdisjoint(ends) and hidden[cue.topic].isdisjoint(ends))
            if cue.role == "ignore" or (is_hidden and cue.role != "not_security"):
                continue
            place = (
                _TITLE_FACTOR if start < text_start else _LEAD_FACTOR if start < body_start else body_factor
            )
            hits.append(_Hit(cue, start, end, cue.weight * place * _REPEAT_FACTOR ** repeats[number]))
            repeats[number] += 1
        return sorted(hits, key=lambda hit: (-hit.points, hit.start - hit.end))


def _distinct(hits: list[_Hit]) -> list[_Hit]:
    """Words that several terms match count once, for the term that comes first."""
    taken: set[int] = set()
    kept = []
    for hit in hits:
        if hit.start not in taken and hit.end - 1 not in taken:
            taken.update((hit.start, hit.end - 1))
            kept.append(hit)
    return kept


def _total(hits: list[_Hit]) -> float:
    return sum(hit.points for hit in _distinct(hits))


def _leading(points: dict[str, float]) -> list[str]:
    best = max(points.values(), default=0.0)
    if best < _SOLE_TOPIC_POINTS:
        return []
    enough = min(best, max(_TOPIC_POINTS, best * _SHARE_OF_BEST_TOPIC))
    return [slug for slug, value in points.items() if value >= enough]


def _evidence(hits: list[_Hit], tokens: list[str]) -> list[str]:
    phrases = dict.fromkeys(" ".join(tokens[hit.start : hit.end]).lower() for hit in _distinct(hits))
    return list(phrases)[:_MAX_EVIDENCE]
