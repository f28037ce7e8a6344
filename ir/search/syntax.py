"""The query language's grammar. From loosest to tightest: OR, words side by side, AND, NOT."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import takewhile
from typing import Literal

from ir.enrich.gazetteer import name_key, states_by_name
from ir.regions import Regions
from ir.search.dates import is_date
from ir.search.errors import QueryError
from ir.search.incident_filters import INCIDENT_FIELDS, RegionSource, value_length
from ir.search.tokens import MAX_NAME_WORDS, Token, tokenize

MAX_QUERY_CHARS = 2000
MAX_TERMS = 100
MAX_DEPTH = 8


@dataclass(frozen=True, slots=True)
class Leaf:
    text: str
    position: int
    quoted: bool = False
    field: str | None = None

    @property
    def is_filter(self) -> bool:
        return self.field not in (None, "title")


@dataclass(frozen=True, slots=True)
class Not:
    part: Node


@dataclass(frozen=True, slots=True)
class Group:
    join: Literal["or", "beside", "and"]
    parts: tuple[Node, ...]


Node = Leaf | Not | Group


def parse(query: str, regions: RegionSource = Regions) -> Node | None:
    """None for a query that asks for everything."""
    if len(query) > MAX_QUERY_CHARS:
        raise QueryError("too_long", MAX_QUERY_CHARS, MAX_QUERY_CHARS)
    if query.strip() in ("", "*"):
        return None
    tokens = list(tokenize(query, regions))
    terms = [token for token in tokens if token.kind in ("word", "phrase")]
    if not tokens:
        raise QueryError("no_words", len(query) - len(query.lstrip()))
    if len(terms) > MAX_TERMS:
        raise QueryError("too_many", terms[MAX_TERMS].position, MAX_TERMS)
    return _Parser(tokens, regions).whole()


def wanted_words(node: Node | None) -> list[Leaf]:
    """The words and phrases that the query looks for, leaving out filters and what it excludes."""
    return [leaf for leaf in leaves(node, negated=False) if not leaf.is_filter]


def leaves(node: Node | None, negated: bool = True) -> list[Leaf]:
    """Words and filters alike. Without `negated`, only those that the query asks for."""
    if isinstance(node, Group):
        return [leaf for part in node.parts for leaf in leaves(part, negated)]
    if isinstance(node, Not):
        return leaves(node.part) if negated else []
    return [node] if node else []


class _Parser:
    def __init__(self, tokens: list[Token], regions: RegionSource) -> None:
        self._regions = regions
        self._ahead = tokens[::-1]

    def whole(self) -> Node:
        node = self._alternatives(None, 0)
        if self._ahead:
            raise QueryError("unopened", self._ahead[-1].position)
        return node

    def _peek(self) -> str | None:
        return self._ahead[-1].kind if self._ahead else None

    def _take(self, kind: str) -> bool:
        """Consumes the operator if it comes next, checking that something follows it."""
        if self._peek() != kind:
            return False
        operator = self._ahead.pop()
        if self._peek() in (None, ")", "and", "or"):
            raise QueryError("nothing_after", operator.position, operator.text)
        return True

    def _alternatives(self, field: str | None, depth: int) -> Node:
        parts = [self._run(field, depth)]
        while self._take("or"):
            parts.append(self._run(field, depth))
        return _group("or", parts)

    def _run(self, field: str | None, depth: int) -> Node:
        parts = [self._conjunction(field, depth)]
        while self._peek() not in (None, ")", "or"):
            parts.append(self._conjunction(field, depth))
        return _group("beside", parts)

    def _conjunction(self, field: str | None, depth: int) -> Node:
        parts = [self._signed(field, depth)]
        while self._take("and"):
            parts.append(self._signed(field, depth))
        return _group("and", parts)

    def _signed(self, field: str | None, depth: int) -> Node:
        is_negated = False
        while self._take("not"):
            is_negated = not is_negated
        node = self._operand(field, depth)
        return Not(node) if is_negated else node

    def _operand(self, field: str | None, depth: int) -> Node:
        token = self._ahead.pop()
        if token.kind in ("and", "or"):
            raise QueryError("nothing_before", token.position, token.text)
        if token.kind == ")":
            raise QueryError("unopened", token.position)
        if token.kind == "field":
            if self._peek() not in ("word", "phrase", "("):
                raise QueryError("no_value", token.position, token.text)
            return self._operand(token.field, depth)
        if token.kind == "(":
            return self._parenthesised(token, field, depth + 1)
        if field in ("municipality", *INCIDENT_FIELDS) and token.kind == "word":
            return Leaf(self._name(field, token.text), token.position, field=field)
        return Leaf(token.text, token.position, token.kind == "phrase", field)

    def _name(self, field: str, first: str) -> str:
        """Consumes the rest of a name typed without quotes, as in `cidade:Ponta Grossa roubo`."""
        following = takewhile(lambda token: token.kind == "word", self._ahead[:-MAX_NAME_WORDS:-1])
        words = [first, *(token.text for token in following)]
        length = _town_length(words) if field == "municipality" else value_length(field, words, self._regions)
        for _ in words[1:length]:
            self._ahead.pop()
        return " ".join(words[:length]) or first

    def _parenthesised(self, opening: Token, field: str | None, depth: int) -> Node:
        if depth > MAX_DEPTH:
            raise QueryError("too_deep", opening.position, MAX_DEPTH)
        if self._peek() == ")":
            raise QueryError("empty_group", opening.position)
        node = self._alternatives(field, depth) if self._ahead else None
        if node is None or self._peek() != ")":
            raise QueryError("unclosed", opening.position)
        self._ahead.pop()
        return node


def _town_length(words: list[str]) -> int:
    lengths = range(len(words), 1, -1)
    return next((length for length in lengths if name_key(" ".join(words[:length])) in states_by_name()), 1)


def _group(join: Literal["or", "beside", "and"], parts: list[Node]) -> Node:
    parts = parts if join == "or" else _with_one_period(parts)
    return parts[0] if len(parts) == 1 else Group(join, tuple(parts))


def _with_one_period(parts: list[Node]) -> list[Node]:
    """`desde:01/12 ate:31/12` is `data:01/12..31/12`: each date tells the other's year."""
    ends = {
        p.field: p for p in parts if isinstance(p, Leaf) and p.field in ("since", "until") and is_date(p.text)
    }
    if len(ends) < 2:
        return parts
    since, until = ends["since"], ends["until"]
    period = Leaf(f"{since.text.rstrip(',;')}..{until.text}", since.position, field="date")
    return [period if part is since else part for part in parts if part is not until]
