"""What a person changed in an incident. A correction is never erased by an undo, only marked."""

from __future__ import annotations

import secrets
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal

from ir.article import Document
from ir.engine import Engine

Action = Literal["set", "dismiss", "merge", "split"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Correction:
    """It follows its stories through later merges, by their former ids. It holds no text of an article."""

    action: Action
    story_ids: tuple[str, ...]  # of a merge or a split, the story that stays comes first
    by: str
    values: Mapping[str, Any] = field(default_factory=dict)  # what was set, as JSON
    # The facts that were corrected. They stand in, should the rules no longer read any in the reports.
    basis: Mapping[str, Any] = field(default_factory=dict)
    # What an undo needs. By story id: the `reports` that were moved and the `former_ids` they had.
    moved: Mapping[str, Mapping[str, list[str]]] = field(default_factory=dict)
    id: str = field(default_factory=lambda: secrets.token_hex(6))
    at: datetime = field(default_factory=lambda: datetime.now(UTC))
    undone_by: str | None = None
    undone_at: datetime | None = None

    def to_document(self) -> Document:
        return asdict(self) | {
            "story_ids": list(self.story_ids),
            "at": self.at.isoformat(),
            "undone_at": self.undone_at and self.undone_at.isoformat(),
        }

    @classmethod
    def from_document(cls, document: Document) -> Correction:
        instants = {
            key: datetime.fromisoformat(document[key]) for key in ("at", "undone_at") if document[key]
        }
        values: Document = document | instants | {"story_ids": tuple(document["story_ids"])}
        return cls(**values)


def record(engine: Engine, correction: Correction) -> None:
    alias, body = engine.alias("corrections"), correction.to_document()
    engine.client.index(index=alias, id=correction.id, body=body, refresh=True, require_alias=True)


def history(engine: Engine, story_ids: Collection[str] | None = None) -> list[Correction]:
    """Of those stories or of all, oldest first, with the undone ones."""
    query: Document = {"match_all": {}} if story_ids is None else {"terms": {"story_ids": list(story_ids)}}
    found = [Correction.from_document(document) for document in engine.every("corrections", query)]
    return sorted(found, key=lambda correction: correction.at)
