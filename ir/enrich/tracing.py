"""Finds the town of an incident that names only its neighbourhood, by what other articles say of that."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace

from ir.article import Article
from ir.engine import Engine
from ir.enrich.facts.spot_names import CENTRE
from ir.enrich.localities import locality_key
from ir.enrich.municipalities import Municipality
from ir.enrich.rules import Rules
from ir.facts import Facts

_CLEAR_SHARE = 0.8
_TO_OVERRULE_A_GUESS = 2  # articles
_TOWNS_OF_A_COMMON_NAME = 2  # in the tables, besides the one that the archive gives
_SAINT = re.compile(r"(?:sao|sant[ao]|nossa senhora) ")  # as `locality_key` spells them
_KEYS_PER_REQUEST = 500  # the engine takes 1,024 clauses
_TOWNS_PER_KEY = 5


def with_traced_towns(engine: Engine, articles: Sequence[Article], rules: Rules) -> list[Article]:
    """The same articles, in order. A town that is filled in is marked as guessed."""
    keys = {article.id: key for article in articles if (key := _untraced_key(article.facts))}
    if not keys:
        return list(articles)
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    pairs = _stored_pairs(engine, sorted(set(keys.values())), [article.id for article in articles])
    pairs.update(pair for article in articles for pair in article.localities)
    for pair, count in pairs.items():
        key, _, town = pair.partition("|")
        votes[key][town] = count
    return [_traced(a, votes[keys[a.id]], rules) if a.id in keys else a for a in articles]


def _untraced_key(facts: Facts | None) -> str | None:
    if facts is None or facts.elsewhere or facts.locality in (None, CENTRE):
        return None
    is_read = facts.municipality and "municipality" not in facts.guessed
    return None if is_read else locality_key(facts.locality)


def _stored_pairs(engine: Engine, keys: Sequence[str], left_out: Collection[str]) -> Counter[str]:
    """How many articles state each pair. A copy only repeats its original."""
    pairs = Counter[str]()
    for start in range(0, len(keys), _KEYS_PER_REQUEST):
        filters = {
            key: {"prefix": {"localities": f"{key}|"}} for key in keys[start : start + _KEYS_PER_REQUEST]
        }
        repeats = [{"ids": {"values": list(left_out)}}, {"exists": {"field": "copy_of"}}]
        terms = {"field": "localities", "size": _TOWNS_PER_KEY, "execution_hint": "map"}
        body = {
            "size": 0,
            "track_total_hits": False,
            "query": {
                "bool": {"should": list(filters.values()), "minimum_should_match": 1, "must_not": repeats}
            },
            "aggs": {
                f"key{number}": {"terms": terms | {"include": rf'"{key}|".*'}}
                for number, key in enumerate(filters)
            },
        }
        for found in engine.search("articles", body)["aggregations"].values():
            pairs.update({bucket["key"]: bucket["doc_count"] for bucket in found["buckets"]})
    return pairs


def _traced(article: Article, votes: Counter[str], rules: Rules) -> Article:
    facts = article.facts
    if not (votes and facts and facts.locality):
        return article
    [(name, count)] = votes.most_common(1)
    rivals = {known.town for known in rules.localities.named(facts.locality)} - {name}
    # Nearly every town has a "São José", whatever the tables know.
    doubts = len(rivals) + bool(_SAINT.match(locality_key(facts.locality)))
    if len(rivals) >= _TOWNS_OF_A_COMMON_NAME or count < _CLEAR_SHARE * (votes.total() + doubts):
        return article
    if facts.municipality and (facts.municipality in (*votes, *rivals) or count < _TO_OVERRULE_A_GUESS):
        return article
    town = rules.gazetteer.town_called(name)
    return _placed(article, facts, town, rules) if town else article


def _placed(article: Article, facts: Facts, town: Municipality, rules: Rules) -> Article:
    note = f"O texto não diz a cidade; outras notícias situam {facts.locality} em {town.name}"
    traced = replace(
        facts,
        municipality=town.name,
        guessed=tuple(dict.fromkeys((*facts.guessed, "municipality"))),
        evidence={**facts.evidence, "municipality": note},
    )
    text = f"{article.title}\n{article.maintext}"
    named = (name for name in article.municipalities if name != facts.municipality or name in text)
    places = list(dict.fromkeys((town, *filter(None, map(rules.gazetteer.town_called, named)))))
    return replace(
        article,
        facts=traced,
        municipalities=tuple(place.name for place in places),
        municipality_codes=tuple(place.code for place in places),
        location=tuple({"lat": place.lat, "lon": place.lon} for place in places),
    )
