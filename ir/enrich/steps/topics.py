"""Whether it is security news, and of which kinds."""

from __future__ import annotations

from dataclasses import replace

from ir.enrich.rules import Rules
from ir.enrich.steps import Source, Step, Tags


def _classify(source: Source, tags: Tags, rules: Rules) -> Tags:
    found = rules.classifier.classify(source.title, source.text)
    return replace(tags, security_score=found.security_score, topic_evidence=found.evidence)


STEP = Step(order=10, version="1", apply=_classify)
