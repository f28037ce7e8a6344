"""Everything that decides an article's tags, and the stamp that tells which rules tagged it."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ir.enrich.gazetteer import Gazetteer, load_gazetteer
from ir.enrich.localities import Localities, Locality
from ir.enrich.options import EnrichOptions
from ir.enrich.steps import steps_version
from ir.enrich.topics import Classifier
from ir.enrich.vocabulary import Vocabulary, parse_vocabulary

# Raise this with a change of code, outside the steps, that changes what `enrich` returns.
_METHOD = 3


@dataclass(frozen=True, slots=True, eq=False)
class Rules:
    version: str
    topic_labels: dict[str, str]
    classifier: Classifier
    gazetteer: Gazetteer
    localities: Localities = field(default_factory=lambda: Localities(state=""))


def load_rules(topics_text: str, source_name: str, options: EnrichOptions) -> Rules:
    """Raises InputError, naming `source_name` and the line."""
    vocabulary = parse_vocabulary(topics_text, source_name)
    labels = {slug: topic.label for slug, topic in vocabulary.topics.items()}
    gazetteer = load_gazetteer(options.state)
    localities = Localities(gazetteer.state)
    version = _version(vocabulary, gazetteer.digest + localities.digest)
    return Rules(version, labels, Classifier(vocabulary), gazetteer, localities)


def with_localities(rules: Rules, added: Sequence[Locality]) -> Rules:
    """The same rules, knowing an admin's table too."""
    if not added:
        return rules
    localities = Localities(rules.gazetteer.state, added)
    return replace(rules, version=_stamp(rules.version, localities.digest), localities=localities)


def _version(vocabulary: Vocabulary, places: str) -> str:
    """Comments, layout, order and labels change no tag, so they leave the version alone."""
    cues = sorted(
        repr((cue.role, cue.topic, cue.weight, [(sorted(step.choice), step.may_skip) for step in cue.term]))
        for cue in vocabulary.cues
    )
    kinds = sorted((slug, topic.is_security) for slug, topic in vocabulary.topics.items())
    return _stamp(cues, kinds, places, steps_version())


def _stamp(*parts: object) -> str:
    return f"{_METHOD}-{hashlib.sha256(repr(parts).encode()).hexdigest()[:12]}"
