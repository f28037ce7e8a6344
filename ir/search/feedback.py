"""Relevance feedback: a request and some judgments give a better request."""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from itertools import product

from ir.analysis.words import fold, is_connective, is_informative
from ir.article import Article
from ir.engine import Engine
from ir.search.execution import run_searches
from ir.search.lookup import get_articles
from ir.search.options import SearchOptions
from ir.search.query import most_of, usual_share
from ir.search.request import SearchRequest, Term
from ir.search.results import search
from ir.search.rocchio import Vector, shift, unit
from ir.search.syntax import leaves, parse, wanted_words
from ir.search.vectors import Stem, readable, term_vectors

# Of each kind; beyond it, the last ones given count.
MAX_JUDGMENTS = 50
_MAX_TEXT_CHARS = 8000
# A few articles say less than the analyst's own word for it.
_PSEUDO_TRUST = 0.5
# An article's unit vector is spread over all its words, of which only the strongest few are kept.
_TRUNCATION_GAIN = 1.5
_ENOUGH_SIMILAR = 10


def refine(
    engine: Engine,
    request: SearchRequest,
    options: SearchOptions,
    relevant: Sequence[str] = (),
    irrelevant: Sequence[str] = (),
    removed: Collection[str] = (),
) -> SearchRequest:
    """The request with its `expansion`, from the ids of judged articles. `removed` words are not added."""
    request = replace(request, expansion=(), text_weight=1.0, added_needed=None)
    liked, disliked = (_judged(engine, request, ids) for ids in (relevant, irrelevant))
    if not liked and not disliked:
        return request
    if options.feedback_method == "ide_dec_hi" and len(disliked) > 1:
        judged = replace(request, ids=tuple(article.id for article in disliked))
        disliked = _best(engine, judged, options, 1) or disliked

    typed = " ".join(leaf.text for leaf in wanted_words(parse(request.text, request.regions)))
    texts = [typed, " ".join(removed), *map(_text, liked + disliked)]
    query, unwanted, *documents = term_vectors(engine, "maintext", texts)
    query = {key: stem for key, stem in query.items() if not all(map(is_connective, stem.words))}
    vectors = [_weights(document, query) for document in documents]
    moved = shift(vectors[: len(liked)], vectors[len(liked) :], options)

    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for document in documents:
        for key, stem in document.items():
            spellings[key] += stem.words
    stems = {key: stem for document in documents for key, stem in document.items()}
    # With nothing relevant to move towards, the query can only move away.
    sign = 1 if liked else -1
    candidates = [
        key for key in moved if sign * moved[key] > 0 and key not in query and stems[key].documents > 1
    ]
    # A removed word leaves a gap: filling it would hand the analyst one more word to remove.
    chosen = sorted(candidates, key=lambda key: (-abs(moved[key]), key))[: options.feedback_terms]
    # Each typed word weighs 1 in the engine, which makes the query's vector this long.
    scale = _TRUNCATION_GAIN * math.sqrt(max(1, len(query)))
    terms = [
        Term(readable(spellings[key]), round(scale * moved[key], 4)) for key in chosen if key not in unwanted
    ]
    terms += [
        Term(readable(stem.words), round(scale * moved[key], 4), added=False)
        for key, stem in query.items()
        if moved.get(key, 0) > 0
    ]
    # Typed words bring their own matches. Without any, the added ones must.
    needed = _words_needed(engine, terms, liked) if liked and not typed else None
    return replace(request, expansion=tuple(terms), text_weight=options.alpha, added_needed=needed)


def set_aside(
    engine: Engine, request: SearchRequest, irrelevant: Sequence[str], relevant: Sequence[str] = ()
) -> SearchRequest:
    """Without the irrelevant articles and what would take their place: the same text from another portal
    and, where one hit stands for a story, its other reports. What is marked relevant stays."""
    if not irrelevant:
        return request
    liked, disliked = (_judged(engine, request, ids) for ids in (relevant, irrelevant))

    def only_disliked(key: Callable[[Article], str]) -> tuple[str, ...]:
        return tuple(sorted(set(map(key, disliked)) - set(map(key, liked))))

    return replace(
        request,
        excluded_ids=tuple(irrelevant),
        excluded_originals=only_disliked(lambda article: article.copy_of or article.id),
        excluded_stories=only_disliked(_story) if request.collapse else (),
    )


def share_a_subject(engine: Engine, before: SearchRequest, after: SearchRequest) -> bool:
    """Whether judgments made under one query hold for the other: both seek a word, however it is inflected.

    Operators, exclusions and filters name no subject, unless filters are all that the first query had.
    """
    if before.text == after.text:
        return True
    asked = [leaves(parse(each.text, each.regions), negated=False) for each in (before, after)]
    if any(not leaf.is_filter for leaf in asked[0]):
        asked = [[leaf for leaf in each if not leaf.is_filter] for each in asked]
    elif all(leaf.is_filter for leaf in asked[1]):
        return True
    words = [[word for leaf in each for word in re.findall(r"[^\W_]+\*?", leaf.text)] for each in asked]
    words = [[w for w in each if not w.isalpha() or is_informative(w.upper())] or each for each in words]
    old, new = term_vectors(engine, "maintext", [" ".join(each) for each in words])
    return bool(old.keys() & new.keys()) or any(
        fold(one) == fold(other) or (one.endswith("*") and fold(other).startswith(fold(one[:-1])))
        for pair in product(*words)
        for one, other in (pair, pair[::-1])
    )


def refine_blindly(
    engine: Engine, request: SearchRequest, options: SearchOptions, removed: Collection[str] = ()
) -> SearchRequest:
    """Pseudo-relevance feedback: takes the best matches, one per story, as relevant."""
    best = _best(engine, replace(request, expansion=()), options, options.pseudo_relevant)
    cautious = replace(options, beta=options.beta * _PSEUDO_TRUST)
    return refine(engine, request, cautious, [article.id for article in best], removed=removed)


def added_words(request: SearchRequest) -> list[str]:
    """The words that feedback added, strongest first."""
    return [term.word for term in request.expansion if term.added and term.weight > 0]


def _words_needed(engine: Engine, terms: Sequence[Term], liked: Sequence[Article]) -> int:
    """How many of the added words a similar article must hold: fewer than usual, where that finds too few.

    The strongest words of a short or unusual text are names, which hardly any other has. The request's
    filters play no part, so that narrowing a search never changes what it means.
    """
    added = [term for term in terms if term.added and term.weight > 0]
    own = {"terms": {"story_id": list(map(_story, liked))}}
    bodies = {
        needed: {
            "query": {"bool": {"filter": most_of(added, needed), "must_not": own}},
            "size": 0,
            "track_total_hits": _ENOUGH_SIMILAR,
        }
        for needed in range(usual_share(added), 1, -1)
    }
    replies = run_searches(engine, ["articles"], list(bodies.values()))
    found = {needed: reply["hits"]["total"]["value"] for needed, reply in zip(bodies, replies, strict=True)}
    enough = (needed for needed, count in found.items() if count >= _ENOUGH_SIMILAR)
    return next(enough, 2 if found.get(2) else 1)


def _story(article: Article) -> str:
    return article.story_id or article.id


def _judged(engine: Engine, request: SearchRequest, ids: Sequence[str]) -> list[Article]:
    latest = list(dict.fromkeys(ids))[-MAX_JUDGMENTS:]
    return list({a.id: a for kind in request.kinds for a in get_articles(engine, latest, kind)}.values())


def _best(engine: Engine, request: SearchRequest, options: SearchOptions, count: int) -> list[Article]:
    bare = replace(request, highlight=False, facets=False, histogram=False, offset=0, limit=count)
    return [
        hit.article for hit in search(engine, replace(bare, sort="relevance", collapse=True), options).hits
    ]


def _text(article: Article) -> str:
    return f"{article.title}\n{article.maintext[:_MAX_TEXT_CHARS]}"


def _weights(document: dict[str, Stem], query: Collection[str]) -> Vector:
    return unit(
        {
            key: (1 + math.log(stem.words.total())) * stem.idf
            for key, stem in document.items()
            if stem.documents and (key in query or any(map(is_informative, stem.words)))
        }
    )
