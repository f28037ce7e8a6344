"""Stories counted by topic and municipality, and by headline word."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection

from ir.article import Document

Pair = tuple[str, str]  # a topic and a municipality

_STORIES: Document = {"stories": {"cardinality": {"field": "story_key", "precision_threshold": 500}}}
_TOWNS: Document = {"towns": {"terms": {"field": "municipalities", "size": 1000}, "aggs": _STORIES}}
BY_PAIR: Document = {"topics": {"terms": {"field": "topics", "size": 200}, "aggs": _TOWNS}}


def any_pair(pairs: Collection[Pair]) -> Document:
    towns: dict[str, list[str]] = defaultdict(list)
    for topic, town in pairs:
        towns[topic].append(town)
    either = [
        {"bool": {"filter": [{"term": {"topics": topic}}, {"terms": {"municipalities": names}}]}}
        for topic, names in towns.items()
    ]
    return {"bool": {"should": either}} if either else {"match_none": {}}


def read_pairs(reply: Document) -> Counter[Pair]:
    topics = reply["aggregations"]["topics"]["buckets"]
    return Counter(
        {(t["key"], town["key"]): town["stories"]["value"] for t in topics for town in t["towns"]["buckets"]}
    )


def by_word(stems: Collection[str]) -> Document:
    filters = {stem: {"term": {"title": stem}} for stem in stems}
    return {"words": {"filters": {"filters": filters}, "aggs": _STORIES}} if filters else {}


def any_word(stems: Collection[str]) -> Document:
    return {"terms": {"title": list(stems)}}


def read_words(reply: Document) -> Counter[str]:
    buckets = reply.get("aggregations", {}).get("words", {}).get("buckets", {})
    return Counter({stem: bucket["stories"]["value"] for stem, bucket in buckets.items()})
