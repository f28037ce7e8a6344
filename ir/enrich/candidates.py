"""The few articles worth comparing with a new one: those near in time that share most of its keys."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import timedelta
from itertools import chain

from elastic_transport import TransportError

from ir.article import Article, Document
from ir.engine import Engine
from ir.enrich.profile import KeyCounts

# These bound the work per article, however large the archive or the batch.
MAX_CANDIDATES = 6
_MIN_SHARED_KEYS = 5
_RECENT_PER_KEY = 200
_SEARCHES_PER_REQUEST = 250

_COMPARED_FIELDS = [
    *("id", "url", "portal", "portal_city", "title", "maintext", "municipalities", "story_id", "copy_of"),
    *("date_publish", "date_precision", "date_download", "link_keys"),
]


def search_stored(engine: Engine, articles: Sequence[Article], window: timedelta) -> list[list[str]]:
    """For each article, the ids of its candidates in the engine."""
    found: list[list[str]] = []
    for start in range(0, len(articles), _SEARCHES_PER_REQUEST):
        searches = [_search(article, window) for article in articles[start : start + _SEARCHES_PER_REQUEST]]
        reply = engine.client.msearch(
            index=engine.alias("articles"),
            body=[line for search in searches for line in ({}, search)],
            filter_path="responses.status,responses.error,responses.hits.hits.fields",
        )
        for response in reply["responses"]:
            if "error" in response:  # linking without these would split stories for good
                raise TransportError(f"the search for related articles failed: {response['error']}"[:500])
            found.append([hit["fields"]["id"][0] for hit in response.get("hits", {}).get("hits", ())])
    return found


def fetch(engine: Engine, ids: Collection[str]) -> dict[str, Article]:
    """Those that are stored, with only the fields that linking compares."""
    if not ids:
        return {}
    reply = engine.client.mget(
        index=engine.alias("articles"), body={"ids": list(ids)}, source_includes=_COMPARED_FIELDS
    )
    return {doc["_id"]: Article.from_document(doc["_source"]) for doc in reply["docs"] if doc.get("found")}


def count_keys(engine: Engine, new: Sequence[Article], stored: Iterable[Article]) -> KeyCounts:
    """Over the archive and the `new` articles, for their keys and those of the `stored` ones."""
    counts = Counter(key for article in new for key in article.link_keys)
    keys = counts.keys() | {key for article in stored for key in article.link_keys}
    if not keys:
        return KeyCounts(len(new), counts)
    # The engine keeps these counts with its terms, so reading them visits no article.
    reply = engine.client.termvectors(
        index=engine.alias("articles"),
        body={"doc": {"link_keys": list(keys)}, "fields": ["link_keys"], "term_statistics": True}
        | {"positions": False, "offsets": False},
    )
    field = reply.get("term_vectors", {}).get("link_keys", {})
    counts.update({key: term.get("doc_freq", 0) for key, term in field.get("terms", {}).items()})
    return KeyCounts(len(new) + field.get("field_statistics", {}).get("doc_count", 0), counts)


def _search(article: Article, window: timedelta) -> Document:
    if not article.link_keys:
        return {"size": 0, "query": {"match_none": {}}}
    # Milliseconds, since a date at the calendar's edge has no room for the window.
    middle, reach = round(article.timestamp.timestamp() * 1000), window // timedelta(milliseconds=1)
    near = {"gte": middle - reach, "lte": middle + reach, "format": "epoch_millis"}
    return {
        "size": MAX_CANDIDATES,
        "track_total_hits": False,
        "stored_fields": "_none_",
        "docvalue_fields": ["id"],
        "query": {
            "bool": {
                "filter": {"range": {"@timestamp": near}},
                "should": [{"term": {"link_keys": key}} for key in article.link_keys],
                "minimum_should_match": _keys_needed(article),
            }
        },
    }


def _keys_needed(article: Article) -> int:
    return min(_MIN_SHARED_KEYS, len(article.link_keys))


class BatchIndex:
    """The same search over the articles of a batch, which the engine does not have yet."""

    def __init__(self, window: timedelta) -> None:
        self._window = window
        self._articles: list[Article] = []
        self._holders: dict[str, list[int]] = defaultdict(list)

    def add(self, article: Article) -> None:
        for key in article.link_keys:
            self._holders[key].append(len(self._articles))
        self._articles.append(article)

    def search(self, article: Article) -> list[str]:
        holders = (self._holders.get(key, [])[-_RECENT_PER_KEY:] for key in article.link_keys)
        needed = _keys_needed(article)
        found: list[str] = []
        for position, shared in Counter(chain.from_iterable(holders)).most_common():
            if shared < needed or len(found) == MAX_CANDIDATES:
                break
            if abs(self._articles[position].timestamp - article.timestamp) <= self._window:
                found.append(self._articles[position].id)
        return found
