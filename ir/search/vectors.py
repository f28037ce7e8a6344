"""The engine's term vectors, with the words that the stems came from."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ir.article import Document
from ir.engine import Engine


@dataclass(frozen=True, slots=True)
class Stem:
    words: Counter[str]  # how often the text spells it each way
    documents: int  # how many indexed articles hold it
    out_of: int

    @property
    def idf(self) -> float:
        return math.log(
            1 + (max(self.out_of, self.documents) - self.documents + 0.5) / (self.documents + 0.5)
        )


def term_vectors(engine: Engine, field: str, texts: Sequence[str]) -> list[dict[str, Stem]]:
    """Each text as the articles index would analyze it in that field, with the index's statistics."""
    if not texts:
        return []
    options = {"fields": [field], "term_statistics": True, "positions": False, "payloads": False}
    # One routing value sends all of them to the same shard, so that their statistics agree.
    docs = [{"doc": {field: text}, "routing": "0", **options} for text in texts]
    replies = engine.client.mtermvectors(index=engine.alias("articles"), body={"docs": docs})["docs"]
    return [
        _stems(text, r.get("term_vectors", {}).get(field)) for text, r in zip(texts, replies, strict=True)
    ]


def readable(words: Counter[str]) -> str:
    """The commonest spelling, in lower case unless it is never written so, as with names and acronyms."""
    lowered: Counter[str] = Counter()
    for word, count in words.items():
        lowered[word.lower()] += count
    best = max(sorted(lowered), key=lowered.__getitem__)
    if any(word.islower() for word in words):
        return best
    spellings = [word for word, _ in words.most_common() if word.lower() == best]
    return next((word for word in spellings if not word.isupper()), spellings[0])


def _stems(text: str, vector: Document | None) -> dict[str, Stem]:
    if not vector:
        return {}
    units = text.encode("utf-16-le", "surrogatepass")  # the engine counts offsets in UTF-16
    total = vector.get("field_statistics", {}).get("doc_count", 0)
    stems = {}
    for stem, term in vector["terms"].items():
        spans = (units[2 * token["start_offset"] : 2 * token["end_offset"]] for token in term["tokens"])
        words = Counter(span.decode("utf-16-le", "replace") for span in spans)
        stems[stem] = Stem(words, term.get("doc_freq", 0), total)
    return stems
