"""The topics as the desk edits them."""

from __future__ import annotations

import re

from atalaia.config.topic_editing import with_topic, written_topics
from dashboards.desk.administration.contract import Entry, Refusal, Values, stamp_of
from ir.analysis.words import fold

_NAME = "topics.yaml"


class TopicEntries:
    def entries(self, text: str) -> list[Entry]:
        return [
            Entry(slug, keys, stamp_of((slug, keys))) for slug, keys in written_topics(text, _NAME).items()
        ]

    def edited(self, text: str, old: Entry | None, number: int, values: Values | None) -> str:
        """A topic keeps its slug under a new label, since stored articles and saved searches hold that."""
        listed = written_topics(text, _NAME)
        if values is None:
            return with_topic(text, _NAME, list(listed)[number], None)
        keys = {**(old.values if old else {}), **values}
        slug = old.key if old else _free_slug(keys["label"], set(listed))
        if any(fold(topic["label"]) == fold(keys["label"]) for each, topic in listed.items() if each != slug):
            raise Refusal(f"Outro tema já se chama “{keys['label']}”.", "label")
        return with_topic(text, _NAME, slug, keys)


def _free_slug(label: str, taken: set[str]) -> str:
    slug = "_".join(re.findall("[a-z0-9]+", fold(label)))[:40]
    slug = slug if slug[:1].isalpha() else f"tema_{slug}"
    return next(s for s in (slug, *(f"{slug}_{n}" for n in range(2, len(taken) + 3))) if s not in taken)
