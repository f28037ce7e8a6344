"""Everything that decides an article's tags, and the stamp that tells which rules tagged it."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass

from ir.enrich.gazetteer import Gazetteer, load_gazetteer
from ir.enrich.options import EnrichOptions
from ir.enrich.topics import Classifier
from ir.enrich.vocabulary import Vocabulary, parse_vocabulary

# Raise this with any change of code that changes what `enrich` returns.
_METHOD = 2


@dataclass(frozen=True, slots=True, eq=False)
class Rules:
    version: str
    topic_labels: dict[str, str]
    classifier: Classifier
    gazetteer: Gazetteer


def load_rules(topics_text: str, source_name: str, options: EnrichOptions) -> Rules:
    """Raises InputError, naming `source_name` and the line."""
    vocabulary = parse_vocabulary(topics_text, source_name)
    labels = {slug: topic.label for slug, topic in vocabulary.topics.items()}
    gazetteer = load_gazetteer(options.state)
    return Rules(_version(vocabulary, gazetteer.digest), labels, Classifier(vocabulary), gazetteer)


def _version(vocabulary: Vocabulary, places: str) -> str:
    """Comments, layout, order and labels change no tag, so they leave the version alone."""
    cues = sorted(
        repr((cue.role, cue.topic, cue.weight, [(sorted(step.choice), step.may_skip) for step in cue.term]))
        for cue in vocabulary.cues
    )
    kinds = sorted((slug, topic.is_security) for slug, topic in vocabulary.topics.items())
    return f"{_METHOD}-{hashlib.sha256(repr((cues, kinds, places)).encode()).hexdigest()[:12]}"
