"""Relevance feedback: a request and some judgments give a better request."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace

from ir.analysis.words import is_connective, is_informative
from ir.article import Article
from ir.engine import Engine
from ir.search.lookup import get_articles
from ir.search.options import SearchOptions
from ir.search.request import SearchRequest, Term
from ir.search.results import search
from ir.search.rocchio import Vector, shift, unit
from ir.search.syntax import parse, wanted_words
from ir.search.vectors import Stem, readable, term_vectors

# Of each kind; beyond it, the last ones given count.
MAX_JUDGMENTS = 50
_MAX_TEXT_CHARS = 8000
# A few articles say less than the analyst's own word for it.
_PSEUDO_TRUST = 0.5
# An article's unit vector is spread over all its words, of which only the strongest few are kept.
_TRUNCATION_GAIN = 1.5


def refine(
    engine: Engine,
    request: SearchRequest,
    options: SearchOptions,
    relevant: Sequence[str] = (),
    irrelevant: Sequence[str] = (),
    removed: Collection[str] = (),
) -> SearchRequest:
    """The request with its `expansion`, from the ids of judged articles. `removed` words are not added."""
    request = replace(request, expansion=(), text_weight=1.0)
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
    return replace(request, expansion=tuple(terms), text_weight=options.alpha)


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
