"""One article that news-please stored under unlike addresses: an AMP page, a comment link, a new slug."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from atalaia.archive.records import Record
from ir.article import Article, Document
from ir.engine import Engine
from ir.search.execution import run_searches
from ir.urls import host_of

# Shorter texts are captions and notices, which different articles share.
_MIN_CHARS = 200
_MAX_CANDIDATES = 2_000
_COMPARED = ("id", "url", "title", "maintext", "date_publish", "date_precision", "date_download")


def with_twins_joined(engine: Engine, records: Sequence[Record]) -> list[Record]:
    """In the same order. A twin of a stored article or of an earlier record takes that one's id."""
    doubtful = [r.article for r in records if r.from_news_please and len(r.article.maintext) >= _MIN_CHARS]
    known: dict[tuple[str, str], list[Article]] = {}
    for article in _candidates(engine, doubtful) if doubtful else ():
        known.setdefault(_key(article), []).append(article)
    ids = {}
    for article in sorted(doubtful, key=lambda a: (a.date_download, len(a.url))):
        alike = known.setdefault(_key(article), [])
        twins = [other.id for other in alike if _is_same_report(article, other)]
        if not twins:
            alike.append(article)
        elif article.id not in twins:
            ids[article.id] = twins[0]
    return [
        replace(r, article=replace(r.article, id=ids[r.article.id])) if r.article.id in ids else r
        for r in records
    ]


def _key(article: Article) -> tuple[str, str]:
    return host_of(article.url).removeprefix("www."), " ".join(article.maintext.split())


def _is_same_report(one: Article, other: Article) -> bool:
    """The same text is not enough: a failed extraction gives a whole portal its cookie notice as text."""
    if one.date_publish != other.date_publish:
        return False
    if one.title == other.title:
        return True
    words, other_words = (set(re.findall(r"\w+", article.title.casefold())) for article in (one, other))
    differing = words ^ other_words
    is_reworded = len(differing) <= len(words & other_words) and not any(map(str.isdigit, differing))
    return one.date_precision == "minute" and is_reworded


def _candidates(engine: Engine, articles: Sequence[Article]) -> list[Article]:
    by_host: dict[str, list[Article]] = {}
    for article in articles:
        by_host.setdefault(article.source_domain.removeprefix("www."), []).append(article)
    searches: list[Document] = []
    for host, group in by_host.items():
        minutes = [
            a.date_publish.isoformat() for a in group if a.date_publish and a.date_precision == "minute"
        ]
        query = {
            "filter": {"terms": {"source_domain": [host, f"www.{host}"]}},
            "should": [
                {"terms": {"title.keyword": [a.title for a in group]}},
                {"terms": {"date_publish": minutes}},
            ],
            "minimum_should_match": 1,
        }
        size = min(_MAX_CANDIDATES, 50 + 10 * len(group))
        searches.append({"query": {"bool": query}, "size": size, "_source": _COMPARED})
    replies = run_searches(engine, ["articles"], searches)
    return [Article.from_document(hit["_source"]) for reply in replies for hit in reply["hits"]["hits"]]
