"""Which articles a map shows, and their texts, read from the engine."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from ir.article import Document
from ir.engine import Engine
from ir.map.options import MapOptions
from ir.map.records import METHOD_VERSION

# A report states its subject early; reading on costs time and brings in the portal's standing matter.
_BODY_CHARS = 3000
_PAGE_SIZE = 5000
_TEXTS_PER_REQUEST = 500


@dataclass(frozen=True)
class Selection:
    kinds: Sequence[str]
    urls: dict[str, str]  # by id, in the order of the ids
    total: int  # how many matched
    fingerprint: str  # equal when the map would be the same

    @property
    def is_sample(self) -> bool:
        return self.total > len(self.urls)


def select(
    engine: Engine, query: Document, options: MapOptions, kinds: Sequence[str] = ("articles",)
) -> Selection:
    """The matches, up to the cap. Ids are hashes, so the lowest are a fair sample, and a stable one."""
    index = [engine.alias(kind) for kind in kinds]
    found = list(islice(_in_id_order(engine, index, query), options.max_articles + 1))
    total = len(found)
    if total > options.max_articles:
        total = max(total, engine.client.count(index=index, body={"query": query})["count"])
        found.pop()
    state = (METHOD_VERSION, options.seed, [(page["id"], page["version"], page["title"]) for page in found])
    fingerprint = hashlib.sha256(ascii(state).encode()).hexdigest()
    return Selection(kinds, {page["id"]: page["url"] for page in found}, total, fingerprint)


def read_texts(engine: Engine, selection: Selection) -> Iterator[tuple[str, str]]:
    """Each selected article's id and the text that places it."""
    ids = list(selection.urls)
    for start in range(0, len(ids), _TEXTS_PER_REQUEST):
        batch = ids[start : start + _TEXTS_PER_REQUEST]
        body = {
            "query": {"ids": {"values": batch}},
            "_source": ["title", "maintext"],
            "size": len(batch) * len(selection.kinds),
            "sort": [{"id": "asc"}, {"date_download": "asc"}],
        }
        hits = engine.client.search(index=[engine.alias(kind) for kind in selection.kinds], body=body)
        pages = {hit["_id"]: hit["_source"] for hit in hits["hits"]["hits"]}
        yield from ((key, map_text(page["title"], page["maintext"])) for key, page in pages.items())


def map_text(title: str, maintext: str) -> str:
    return f"{title}\n{maintext[:_BODY_CHARS]}"


def _in_id_order(engine: Engine, index: list[str], query: Document) -> Iterator[Document]:
    body: Document = {
        "query": query,
        "_source": ["id", "url", "version", "title"],
        "sort": [{"id": "asc"}],
        "size": _PAGE_SIZE,
        "track_total_hits": False,
    }
    while hits := engine.client.search(index=index, body=body)["hits"]["hits"]:
        # A page that was saved and later crawled is in two indices.
        yield from {hit["_id"]: hit["_source"] for hit in hits}.values()
        body["search_after"] = hits[-1]["sort"]
