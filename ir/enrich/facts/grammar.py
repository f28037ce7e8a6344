"""Small questions about the words around a place in a `plain` text. The words are in cues/grammar.yaml."""

from __future__ import annotations

import re

from ir.enrich.facts.cue import load_cues

_LOOK_BACK_CHARS = 60
_PAST_TENSE = re.compile(
    r"\b(?!seu\b|meu\b|pneu\b|museu\b)(?:foi|foram|era|eram|teve|tinha|fez|[a-z]{2,}(?:ou|eu|iu|[aei]ram|avam?))\b"
)


def precedes(cue: str, text: str, position: int, sentence_start: int = 0) -> bool:
    before = text[max(sentence_start, position - _LOOK_BACK_CHARS) : position]
    return bool(load_cues("grammar")[cue].regex.search(f"{before}#"))


def follows(cue: str, text: str, position: int) -> bool:
    """From there, or after one space."""
    return bool(load_cues("grammar")[cue].regex.match(text, position + text.startswith(" ", position)))


def is_a(cue: str, word: str) -> bool:
    return bool(load_cues("grammar")[cue].regex.fullmatch(word))


def is_denied(text: str, position: int, sentence_start: int) -> bool:
    """Whether what stands here is denied, feared or only supposed."""
    return precedes("denial", text, position, sentence_start)


def has_verb(text: str) -> bool:
    return bool(_PAST_TENSE.search(text))
