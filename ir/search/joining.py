"""Whether words that stand side by side make up a synonym of several words, such as "polícia militar"."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from elasticsearch import ApiError

from ir.engine import Engine

MayJoin = Callable[[str], bool]


def assume_joined(text: str) -> bool:
    """Always right, and about twice as slow to search with."""
    return True


def ask_engine(engine: Engine) -> MayJoin:
    """For one search: the synonyms may change before the next."""

    @cache
    def may_join(text: str) -> bool:
        body = {"analyzer": "pt_search", "text": text}
        try:
            tokens = engine.client.indices.analyze(index=engine.alias("articles"), body=body)["tokens"]
        except ApiError:  # the search itself waits for a closed index, and reports anything else
            return True
        units = text.encode("utf-16-le")  # as the engine counts offsets
        spans = (units[2 * token["start_offset"] : 2 * token["end_offset"]] for token in tokens)
        return any(" " in span.decode("utf-16-le", errors="ignore") for span in spans)

    return may_join
