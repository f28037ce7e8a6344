"""Gives new articles their story, and marks republished copies."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ir.article import Article
from ir.engine import Engine
from ir.enrich.options import EnrichOptions


def link(engine: Engine, articles: Sequence[Article], options: EnrichOptions) -> list[Article]:
    """Each article opens a story of its own."""
    return [replace(article, story_id=article.id) for article in articles]
