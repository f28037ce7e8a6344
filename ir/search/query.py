"""A search request as an engine query. Nothing typed reaches the engine's own query syntax."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import groupby
from zoneinfo import ZoneInfo

from ir.article import Document
from ir.search.errors import QueryError
from ir.search.filters import request_filters, typed_filter
from ir.search.incident_filters import RegionSource
from ir.search.joining import MayJoin, assume_joined
from ir.search.loose import loosely, matching
from ir.search.options import SearchOptions
from ir.search.request import SearchRequest, Term
from ir.search.syntax import Group, Leaf, Node, Not, parse, wanted_words
from ir.search.text import exact_clause, is_plain, split_words, words_clause

__all__ = ["QueryError", "build_query"]

# An article without the typed words still matches when it holds this share of the words feedback added.
_ADDED_SHARE = 0.3
_DEMOTION = 0.5


def build_query(
    request: SearchRequest,
    now: datetime | None = None,
    *,
    zone: ZoneInfo | None = None,
    ranked: bool = True,
    may_join: MayJoin = assume_joined,
) -> Document:
    """The value of a request's `query`. Without `ranked` it matches the same articles, at less cost."""
    now = (now or datetime.now(UTC)).astimezone(zone or SearchOptions().zone)
    builder = _Builder(now, request.any_word, ranked, may_join, request.regions, request.scenes)
    node = parse(request.text, request.regions)
    is_split = isinstance(node, Group) and node.join != "or"
    parts = list(node.parts) if isinstance(node, Group) and is_split else [node] if node else []
    # Filters and exclusions bind whatever feedback adds.
    binding = [part for part in parts if not wanted_words(part)]
    filters = request_filters(request, now) + [builder.unranked().clause(part) for part in binding]
    sought = tuple(part for part in parts if wanted_words(part))
    text = None
    if sought:
        text = builder.clause(Group(node.join if isinstance(node, Group) and is_split else "and", sought))
    text = _expanded(text, request, ranked)
    return {"bool": {"must": text or {"match_all": {}}, "filter": filters}}


@dataclass(frozen=True)
class _Builder:
    now: datetime
    any_word: bool
    ranked: bool
    may_join: MayJoin
    regions: RegionSource
    scenes: Mapping[str, str] | None

    def unranked(self) -> _Builder:
        return replace(self, ranked=False)

    def clause(self, node: Node) -> Document:
        if isinstance(node, Not):
            return {"bool": {"must_not": self.unranked().clause(node.part)}}
        if isinstance(node, Leaf):
            if node.field and node.is_filter:
                clause = typed_filter(node.field, node.text, self.now, node.position, regions=self.regions)
                if node.field == "municipality" and self.scenes:
                    return matching("incident.municipality", loosely(self.scenes.get(node.text, node.text)))
                return clause
            return self._side_by_side([node])
        if node.join == "beside":
            return self._side_by_side(node.parts)
        if node.join == "or":
            return _joined("should", [self.clause(part) for part in node.parts])
        return self._bound(
            [self.clause(part) for part in node.parts if wanted_words(part)], "must", node.parts
        )

    def _side_by_side(self, parts: Sequence[Node]) -> Document:
        sought = [part for part in parts if wanted_words(part)]
        split = [
            piece for part in sought for piece in (split_words(part) if isinstance(part, Leaf) else [part])
        ]
        clauses = []
        for (plain, field), run in groupby(split, _run_key):
            if plain:
                words = [leaf.text for leaf in run if isinstance(leaf, Leaf)]
                clauses.append(words_clause(words, field, self.any_word, self.ranked, self.may_join))
            else:
                clauses += [exact_clause(p) if isinstance(p, Leaf) else self.clause(p) for p in run]
        return self._bound(clauses, "should" if self.any_word else "must", parts)

    def _bound(self, clauses: list[Document], occur: str, parts: Sequence[Node]) -> Document:
        filters = [self.unranked().clause(part) for part in parts if not wanted_words(part)]
        if not filters:
            return _joined(occur, clauses)
        return {"bool": {"must": [_joined(occur, clauses)] if clauses else [], "filter": filters}}


def _run_key(node: Node) -> tuple[bool, str | None]:
    return (True, node.field) if isinstance(node, Leaf) and is_plain(node) else (False, None)


def _joined(occur: str, clauses: list[Document]) -> Document:
    return clauses[0] if len(clauses) == 1 else {"bool": {occur: clauses}}


def _expanded(text: Document | None, request: SearchRequest, ranked: bool) -> Document | None:
    wanted = [term for term in request.expansion if term.weight > 0]
    unwanted = [term for term in request.expansion if term.weight < 0]
    if wanted:
        typed = [{"bool": {"must": text, "boost": request.text_weight}}] if text else []
        weighed = [_term(term) for term in wanted]
        if request.any_word:
            text = {"bool": {"should": typed + weighed}}
        else:
            added = [term for term in wanted if term.added]
            ways_in = ([text] if text else []) + ([most_of(added, request.added_needed)] if added else [])
            scores = typed + weighed if ranked else []
            text = {"bool": {"filter": {"bool": {"should": ways_in}}, "should": scores}}
    if unwanted and ranked:
        positive = text or {"match_all": {}}
        text = {
            "boosting": {"positive": positive, "negative": most_of(unwanted), "negative_boost": _DEMOTION}
        }
    return text


def _term(term: Term) -> Document:
    return {"match": {"maintext": {"query": term.word, "analyzer": "pt", "boost": abs(term.weight)}}}


def usual_share(terms: Sequence[Term]) -> int:
    return min(len(terms), max(2, round(len(terms) * _ADDED_SHARE)))


def most_of(terms: Sequence[Term], needed: int | None = None) -> Document:
    needed = needed or usual_share(terms)
    return {"bool": {"should": [_term(term) for term in terms], "minimum_should_match": needed}}
