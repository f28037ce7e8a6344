"""Reads the topics of topics.yaml as they are written, and adds, changes and removes one."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import yaml

from atalaia.config.round_trip import edited, mapping_of, put
from ir.enrich.vocabulary import WEIGHTS, parse_vocabulary

TERM_KEYS = (*WEIGHTS, "ignore")
_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def written_topics(text: str, name: str) -> dict[str, dict[str, Any]]:
    """By slug: the label, `security`, and each list of terms."""
    topics = parse_vocabulary(text, name).topics
    written = yaml.load(text, _Loader)["topics"]
    return {
        slug: {"label": topic.label, "security": topic.is_security}
        | {key: _terms(written[slug].get(key)) for key in TERM_KEYS}
        for slug, topic in topics.items()
    }


def with_topic(text: str, name: str, slug: str, keys: Mapping[str, Any] | None) -> str:
    """`keys` are as `written_topics` gives them. None removes the topic."""
    before = written_topics(text, name)
    wanted = {slug: topic for slug, topic in (before | {slug: keys}).items() if topic is not None}

    def change(root: Any) -> None:
        topics = root["topics"] = root["topics"] or mapping_of({})
        if keys is None:
            del topics[slug]
            return
        topic = topics.setdefault(slug, mapping_of({}))
        for key, value in keys.items():
            if value != before.get(slug, {}).get(key):
                put(topic, key, None if value is True else value, inline=False)

    def is_right(result: str) -> bool:
        return written_topics(result, name) == wanted

    return edited(text, name, change, is_right, apart=f" *{slug}:")


def _terms(written: str | list[str] | None) -> list[str]:
    if isinstance(written, list):
        return [term.strip() for term in written]
    return [written.strip()] if written and written not in ("~", "null") else []
