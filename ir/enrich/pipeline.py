"""Tags one article. Pure: the same article and rules always give the same tags."""

from __future__ import annotations

from dataclasses import replace

from ir.article import Article
from ir.enrich.rules import Rules
from ir.enrich.words import MAX_TEXT_CHARS, MAX_TITLE_CHARS, clean


def enrich(article: Article, rules: Rules) -> Article:
    """Replaces earlier tags, and leaves `story_id` and `copy_of` as they are."""
    title, text = clean(article.title, MAX_TITLE_CHARS), clean(article.maintext, MAX_TEXT_CHARS)
    found = rules.classifier.classify(title, text)
    return replace(
        article,
        security=found.security,
        security_score=found.security_score,
        topics=tuple(found.evidence),
        topic_evidence=found.evidence,
        rules_version=rules.version,
    )
