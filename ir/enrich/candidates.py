"""The few articles worth comparing with a new one: those near in time that have its most telling words."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta

from elastic_transport import TransportError

from ir.article import Article, Document
from ir.engine import Engine
from ir.enrich.profile import KeyCounts, Vector

# These bound the work per article, however large the archive or the batch. The engine's work grows with
# every key sought, and more keys than these group stories no better.
MAX_CANDIDATES = 4
_SOUGHT_KEYS = 8
_MIN_SHARE = 0.33
# Police news is written to a formula, so of reports that are equally alike those of the same town go first.
_SAME_TOWN_SHARE = 0.05
_RECENT_PER_KEY = 200
_SEARCHES_PER_REQUEST = 250

_COMPARED_FIELDS = [
    *("id", "url", "portal", "portal_city", "title", "maintext", "municipalities", "story_id", "copy_of"),
    *("date_publish", "date_precision", "date_download", "link_keys"),
    *(
        "facts.kind",
        "facts.date",
        "facts.locality",
        "facts.road",
        "incident.kind",
        "former_story_ids",
        "topics",
    ),
]


@dataclass(frozen=True, slots=True)
class Probe:
    """What to look for. A candidate's keys must add up to `_MIN_SHARE`."""

    article: Article
    shares: dict[str, float]  # by key, as a share of the weight of the article's heaviest words


def probe_for(article: Article, vector: Vector, counts: KeyCounts) -> Probe:
    """Words that no other article has find nothing, so they give their place to the next."""
    weighed = sorted(zip(vector.values(), article.link_keys, strict=False), reverse=True)
    whole = sum(weight for weight, _ in weighed[:_SOUGHT_KEYS])
    shared = [(key, weight / whole) for weight, key in weighed if counts.by_key.get(key, 0) > 1]
    return Probe(article, dict(shared[:_SOUGHT_KEYS]))


def search_stored(
    engine: Engine, probes: Iterable[Probe], stored: KeyCounts, window: timedelta
) -> dict[str, list[str]]:
    """By article id, the ids of its candidates in the engine, which holds the keys counted in `stored`."""
    searches = {}
    for probe in probes:
        shares = {key: share for key, share in probe.shares.items() if key in stored.by_key}
        if sum(shares.values()) >= _MIN_SHARE:
            searches[probe.article.id] = _search(probe.article, shares, window)
    return run_candidate_searches(engine, searches, "id", _MIN_SHARE)


def run_candidate_searches(
    engine: Engine, searches: Mapping[str, Document], field: str, min_score: float
) -> dict[str, list[str]]:
    """For each search, that field of its hits, best first."""
    only_field = {"track_total_hits": False, "stored_fields": "_none_", "docvalue_fields": [field]}
    keys, found = list(searches), {}
    for start in range(0, len(keys), _SEARCHES_PER_REQUEST):
        part = keys[start : start + _SEARCHES_PER_REQUEST]
        reply = engine.client.msearch(
            index=engine.alias("articles"),
            body=[line for key in part for line in ({}, searches[key] | only_field)],
            filter_path="responses.status,responses.error,responses.hits.hits._score,responses.hits.hits.fields",
        )
        for key, response in zip(part, reply["responses"], strict=True):
            if "error" in response:  # linking without these would split stories for good
                raise TransportError(f"the search for related articles failed: {response['error']}"[:500])
            # Given this floor as `min_score`, the engine would stop skipping what cannot reach the top.
            hits = response.get("hits", {}).get("hits", ())
            found[key] = [hit["fields"][field][0] for hit in hits if hit["_score"] >= min_score]
    return found


def fetch(
    engine: Engine, ids: Collection[str], fields: Sequence[str] = _COMPARED_FIELDS
) -> dict[str, Article]:
    """Those that are stored, by default with only the fields that linking compares."""
    if not ids:
        return {}
    # Given `source_includes`, the engine would compile the list of fields again for each article.
    wanted = ["docs._id", *(f"docs._source.{field}" for field in fields)]
    reply = engine.client.mget(index=engine.alias("articles"), body={"ids": list(ids)}, filter_path=wanted)
    return {doc["_id"]: Article.from_document(doc["_source"]) for doc in reply["docs"] if "_source" in doc}


def count_stored(engine: Engine, keys: Collection[str]) -> KeyCounts:
    """Without the keys that no stored article has."""
    if not keys:
        return KeyCounts(0, {})
    alias, articles, counts = engine.alias("articles"), 0, Counter[str]()
    (index,) = engine.client.indices.get_settings(index=alias, name="index.number_of_shards").body.values()
    # Each shard keeps these counts with its own terms, so reading them visits no article.
    for shard in range(int(index["settings"]["index"]["number_of_shards"])):
        reply = engine.client.termvectors(
            index=alias,
            preference=f"_shards:{shard}",
            body={"doc": {"link_keys": list(keys)}, "fields": ["link_keys"], "term_statistics": True}
            | {"positions": False, "offsets": False},
        )
        field = reply.get("term_vectors", {}).get("link_keys", {})
        articles += field.get("field_statistics", {}).get("doc_count", 0)
        counts += Counter({key: term.get("doc_freq", 0) for key, term in field.get("terms", {}).items()})
    return KeyCounts(articles, counts)


def near_in_time(article: Article, window: timedelta) -> Document:
    # Milliseconds, since a date at the calendar's edge has no room for the window.
    middle, reach = round(article.timestamp.timestamp() * 1000), window // timedelta(milliseconds=1)
    return {"range": {"@timestamp": {"gte": middle - reach, "lte": middle + reach, "format": "epoch_millis"}}}


def _search(article: Article, shares: Mapping[str, float], window: timedelta) -> Document:
    # Left to themselves, Elasticsearch and OpenSearch score a keyword differently.
    terms = [({"link_keys": key}, share) for key, share in shares.items()]
    terms += [({"municipality_codes": code}, _SAME_TOWN_SHARE) for code in article.municipality_codes[:1]]
    keys = [{"constant_score": {"filter": {"term": term}, "boost": share}} for term, share in terms]
    query = {"filter": near_in_time(article, window), "should": keys, "minimum_should_match": 1}
    return {"size": MAX_CANDIDATES, "query": {"bool": query}}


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

    def search(self, probe: Probe) -> list[str]:
        scores: dict[int, float] = defaultdict(float)
        for key, share in probe.shares.items():
            for position in self._holders.get(key, [])[-_RECENT_PER_KEY:]:
                scores[position] += share
        for code in probe.article.municipality_codes[:1]:
            for position in scores:
                scores[position] += _SAME_TOWN_SHARE * (code in self._articles[position].municipality_codes)
        found: list[str] = []
        for position in sorted(scores, key=scores.__getitem__, reverse=True):
            if scores[position] < _MIN_SHARE or len(found) == MAX_CANDIDATES:
                break
            if abs(self._articles[position].timestamp - probe.article.timestamp) <= self._window:
                found.append(self._articles[position].id)
        return found
