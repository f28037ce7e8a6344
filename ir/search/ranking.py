"""The order of the matches. Only what ordering and folding need is read of each."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime

from ir.article import Document
from ir.search.request import SearchRequest
from ir.search.syntax import parse, wanted_words
from ir.search.text import rough_scores

# Weighing synonyms and neighbouring words costs several times as much as finding the matches. So with
# plain words a rough score picks this many, and only they are scored in full.
_SHORTLIST = 400


@dataclass(frozen=True)
class Ranking:
    request: SearchRequest
    matching: Document
    scoring: Document | None  # None orders by date
    now: datetime

    def body(self, size: int) -> Document:
        by_date = {"@timestamp": "asc" if self.request.sort == "oldest" else "desc"}
        body: Document = {
            "size": size,
            "track_total_hits": False,
            "stored_fields": "_none_",
            "docvalue_fields": ["id", "story_key", "copy_of"],
        }
        if self.scoring is None:
            # A further key to break ties would keep the engine from skipping, and take several times as long.
            return body | {"query": self.matching, "sort": [by_date]}
        words = wanted_words(parse(self.request.text, self.request.regions))
        rough = [] if self.request.expansion else rough_scores(words)
        if size > _SHORTLIST or not rough:
            return body | {"query": self.scoring, "sort": ["_score", by_date]}
        # Just enough to put the newest of equal matches on the shortlist.
        newest = {"field": "@timestamp", "origin": self.now.isoformat(), "pivot": "30d", "boost": 0.05}
        # Every article meets that clause, and asking for one lets the engine skip what cannot make the list.
        scores = {"should": [*rough, {"distance_feature": newest}], "minimum_should_match": 1}
        return body | {
            "size": _SHORTLIST,
            "query": {"bool": {"filter": self.matching} | scores},
            "rescore": {
                "window_size": _SHORTLIST,
                "query": {"rescore_query": self.scoring, "query_weight": 0},
            },
            "docvalue_fields": [*body["docvalue_fields"], {"field": "@timestamp", "format": "epoch_millis"}],
        }

    @staticmethod
    def hits(reply: Document) -> list[Document]:
        """At least as many as were asked for, if there are that many."""
        hits: list[Document] = reply["hits"]["hits"]
        # The engine cannot both rescore and put the newest of equals first.
        if hits and "sort" not in hits[0]:
            hits.sort(key=lambda hit: (-hit["_score"], -float(hit["fields"]["@timestamp"][0])))
        return hits
