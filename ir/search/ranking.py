"""The order of the matches. It is the same however many are read, so pages neither repeat nor skip.

Only what ordering and folding need is read of each match.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta

from ir.article import Document
from ir.search.request import SearchRequest
from ir.search.syntax import parse, wanted_words
from ir.search.text import rough_scores

Ask = Callable[[Sequence[Document]], list[Document]]

MAX_BATCH = 10_000
# Weighing synonyms and neighbouring words costs several times as much as finding the matches. So with
# plain words a rough score picks this many, which are scored in full and come first. The rest follow.
_SHORTLIST = 400
# Each further batch is this many times the last.
_GROWTH = 4
# Read beyond a page by date, so that a few articles of one instant at its edge cost no further search.
_SPARE = 10
_BY_ID = {"id": "asc"}


@dataclass(frozen=True)
class Ranking:
    request: SearchRequest
    matching: Document
    scoring: Document | None  # None orders by date
    now: datetime

    def body(self, size: int) -> Document:
        """The first search, for about this many matches."""
        if self.scoring is None:
            # A further key to break ties would keep the engine from skipping, and take several times as long.
            return _brief(size + _SPARE, self.matching) | {"sort": [self._by_date]}
        rough = self._rough_scores()
        if not rough:
            return self._in_full(size)
        # Just enough to put the newest of equal matches on the shortlist. Its origin must not move with the
        # clock from one page to the next.
        tomorrow = datetime.combine(self.now.astimezone(UTC).date() + timedelta(days=1), time(), UTC)
        newest = {"field": "@timestamp", "origin": tomorrow.isoformat(), "pivot": "30d", "boost": 0.05}
        # Every article meets that clause, and asking for one lets the engine skip what cannot make the list.
        scores = {"should": [*rough, {"distance_feature": newest}], "minimum_should_match": 1}
        body = _brief(_SHORTLIST, {"bool": {"filter": self.matching} | scores})
        return body | {
            "rescore": {
                "window_size": _SHORTLIST,
                "query": {"rescore_query": self.scoring, "query_weight": 0},
            },
            "docvalue_fields": [*body["docvalue_fields"], {"field": "@timestamp", "format": "epoch_millis"}],
        }

    def bodies(self, size: int) -> list[Document]:
        """The first search and, for a page that is known to lie past the shortlist, the second beside it."""
        first = self.body(size)
        is_past = "rescore" in first and self.request.offset + self.request.limit >= _SHORTLIST
        return [first, self._in_full(size)] if is_past else [first]

    def batches(self, ask: Ask, size: int, replies: Sequence[Document]) -> Iterator[list[Document]]:
        """Every match in order, from the replies to `bodies`. More are fetched only as they are read."""
        if self.scoring is None:
            yield from self._by_instant(ask, min(MAX_BATCH, size + _SPARE), replies[0])
        elif not self._rough_scores():
            yield from _continued(ask, self._in_full(size), replies[0])
        else:
            yield (shortlist := self.hits(replies[0]))
            if len(shortlist) == _SHORTLIST:
                listed = set(map(_identity, shortlist))
                rest = self._in_full(size if replies[1:] else max(size, _GROWTH * _SHORTLIST))
                for batch in _continued(ask, rest, (replies[1:] or ask([rest]))[0]):
                    yield [hit for hit in batch if _identity(hit) not in listed]

    @staticmethod
    def hits(reply: Document) -> list[Document]:
        hits: list[Document] = reply["hits"]["hits"]
        # The engine cannot both rescore and put the newest of equals first.
        if hits and "sort" not in hits[0]:
            hits.sort(
                key=lambda hit: (-hit["_score"], -float(hit["fields"]["@timestamp"][0]), _identity(hit))
            )
        return hits

    def _by_instant(self, ask: Ask, size: int, reply: Document) -> Iterator[list[Document]]:
        """The engine returns the articles of one instant in any order, and any of those at the batch's edge.

        Portals that give only the day put hundreds at midnight. Those at the edge are asked for again, by id.
        """
        is_oldest = self.request.sort == "oldest"
        while True:
            hits = self.hits(reply)
            hits.sort(key=lambda hit: (hit["sort"][0] * (1 if is_oldest else -1), _identity(hit)))
            if len(hits) < size:
                yield hits
                return
            edge = hits[-1]["sort"][0]
            yield [hit for hit in hits if hit["sort"][0] != edge]
            size = min(MAX_BATCH, size * _GROWTH)
            tied = _brief(size, self._when(gte=edge, lte=edge)) | {"sort": [_BY_ID]}
            beyond = _brief(size, self._when(**{"gt" if is_oldest else "lt": edge})) | {
                "sort": [self._by_date]
            }
            at_edge, reply = ask([tied, beyond])
            yield from _continued(ask, tied, at_edge)

    def _when(self, **bounds: int) -> Document:
        period = {"range": {"@timestamp": {**bounds, "format": "epoch_millis"}}}
        return {"bool": {"filter": [self.matching, period]}}

    def _in_full(self, size: int) -> Document:
        return _brief(size, self.scoring or self.matching) | {"sort": ["_score", self._by_date, _BY_ID]}

    def _rough_scores(self) -> list[Document]:
        words = wanted_words(parse(self.request.text, self.request.regions))
        return [] if self.request.expansion else rough_scores(words)

    @property
    def _by_date(self) -> Document:
        return {"@timestamp": "asc" if self.request.sort == "oldest" else "desc"}


def _brief(size: int, query: Document) -> Document:
    return {
        "query": query,
        "size": min(MAX_BATCH, size),
        "track_total_hits": False,
        "stored_fields": "_none_",
        "docvalue_fields": ["id", "story_key", "copy_of"],
    }


def _continued(ask: Ask, body: Document, reply: Document) -> Iterator[list[Document]]:
    """The reply's hits and all that follow them, for a body whose sort leaves no ties."""
    while True:
        yield (hits := reply["hits"]["hits"])
        if len(hits) < body["size"]:
            return
        body = body | {"size": min(MAX_BATCH, body["size"] * _GROWTH), "search_after": hits[-1]["sort"]}
        (reply,) = ask([body])


def _identity(hit: Document) -> tuple[str, str]:
    return hit["fields"]["id"][0], hit["_index"]
