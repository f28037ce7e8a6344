"""A request to save a page or a site, as the desk queues it and the crawler reports on it."""

from __future__ import annotations

import uuid
from dataclasses import asdict, dataclass, field, fields
from datetime import UTC, datetime
from typing import Literal
from urllib.parse import urlsplit

from ir.article import Document
from ir.urls import clean_url

Scope = Literal["page", "site"]
Status = Literal["queued", "running", "done", "failed"]

# A request lists its pages in one document, which a watched site would otherwise grow without end.
MAX_REQUEST_PAGES = 10_000

_KEYWORD = {"type": "keyword", "ignore_above": 4096}
_STORED_ONLY = {"type": "keyword", "index": False, "doc_values": False}
_INSTANTS = ("date_requested", "date_due", "date_finished")

SAVED_PROPERTIES: Document = {
    # The ids of the addresses that led to the page, and the `keeper_mark` of each collection that has it.
    "aliases": _KEYWORD,
    # Its links within the site, so that a later visit can pass through it without fetching it.
    "links": _STORED_ONLY,
}
REQUEST_PROPERTIES: Document = {
    **dict.fromkeys(("id", "url", "scope", "collection", "status", "cause", "page_ids"), _KEYWORD),
    **{name: {"type": "date"} for name in _INSTANTS},
    # Requests made in one millisecond must keep their order.
    "date_due": {"type": "date_nanos"},
    "detail": _STORED_ONLY,
    "watched": {"type": "boolean"},
    "attempts": {"type": "integer"},
}


def site_name(url: str) -> str:
    """What a site that is not a listed portal is called."""
    return urlsplit(clean_url(url)).netloc.removeprefix("www.")


def keeper_mark(collection: str) -> str:
    return f"collection:{collection}"


def copy_id(page_id: str) -> str:
    """For a further copy of a page. The first takes the id of its address, as an article does."""
    return f"{page_id}_{uuid.uuid4().hex[:12]}"


def address_id(page_id: str) -> str:
    return page_id.partition("_")[0]


def _now() -> datetime:
    return datetime.now(UTC)


@dataclass(frozen=True, kw_only=True)
class SaveRequest:
    url: str
    scope: Scope
    collection: str  # the desk's key for the collection that asked
    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    status: Status = "queued"
    watched: bool = False
    date_requested: datetime = field(default_factory=_now)
    date_due: datetime = field(default_factory=_now)  # its place in the queue; once served, its next visit
    date_finished: datetime | None = None
    attempts: int = 0  # visits begun since it last gained a page or ended
    cause: str | None = None  # a slug: why it failed, or why it stopped before the end of the site
    detail: str | None = None  # particulars of the cause, such as the HTTP status
    page_ids: tuple[str, ...] = ()  # in the articles or the saved index; only ever appended to

    @property
    def is_pending(self) -> bool:
        return self.status in ("queued", "running")

    def to_document(self) -> Document:
        values = {k: v.isoformat() if isinstance(v, datetime) else v for k, v in asdict(self).items()}
        return values | {"page_ids": list(self.page_ids)}

    @classmethod
    def from_document(cls, document: Document) -> SaveRequest:
        values = {f.name: document[f.name] for f in fields(cls) if f.name in document}
        values |= {name: datetime.fromisoformat(values[name]) for name in _INSTANTS if values.get(name)}
        values["page_ids"] = tuple(values.get("page_ids", ()))
        return cls(**values)
