"""What these pages need of the config files and the crawler. The entry point provides it.

Only `save` writes: a change is first worked out as an `Edit`, which has been validated.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from hashlib import sha256
from typing import Any, Literal, Protocol

from ir.article import Article
from ir.probing import ProbeReport

File = Literal["portals", "regions", "topics", "synonyms"]
FILE_NAMES: dict[File, str] = {
    "portals": "portals.yaml",
    "regions": "regions.yaml",
    "topics": "topics.yaml",
    "synonyms": "synonyms.txt",
}
Values = Mapping[str, Any]  # by a form's field: text, a flag or a list of texts


class Refusal(Exception):
    """The message is in Portuguese."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


class NotWritable(Exception):
    """The message is the cause, in Portuguese."""


@dataclass(frozen=True)
class Entry:
    """A portal, a region or a topic."""

    key: str
    values: Values
    stamp: str  # changes with anything that the file says of it
    fixed: frozenset[str] = frozenset()  # the fields that the desk may not change
    can_be_tried: bool = True
    kind_label: str = ""  # of a source that is not a portal


@dataclass(frozen=True)
class Edit:
    file: File
    before: str
    after: str


@dataclass(frozen=True)
class Preview:
    """What an uploaded table would do."""

    edit: Edit
    headings: Sequence[str] = ()
    taken: Mapping[str, int] = field(default_factory=dict)  # the column of each role
    unclear: str | None = None  # a role whose column must be chosen first
    rows: Sequence[Sequence[str]] = ()
    already_listed: int = 0
    problems: Sequence[str] = ()


@dataclass(frozen=True)
class Sample:
    """One page, read with a portal's selectors."""

    article: Article | None
    reason: str | None  # why it is no article
    matches: Mapping[str, int]  # of each selector


@dataclass(frozen=True)
class Trial:
    """It is still running while it has none of the three."""

    report: ProbeReport | None = None
    sample: Sample | None = None
    failure: str | None = None


class Administration(Protocol):
    """Any method may raise Refusal."""

    def text(self, file: File) -> str: ...

    def is_writable(self, file: File) -> bool: ...

    def entries(self, file: File, text: str) -> list[Entry]: ...

    def left_out(self, portals: str) -> Sequence[tuple[str, str]]:
        """Each address in that portals.yaml which is on a network that Atalaia leaves out, and why."""

    def with_entry(self, file: File, text: str, key: str | None, values: Values | None) -> Edit:
        """No key adds one, and no values removes it. Fields that `values` lacks stay as they are."""

    def with_text(self, file: File, text: str, typed: str) -> Edit: ...

    def table_text(self, name: str, data: bytes) -> str: ...

    def with_table(self, file: File, name: str, table: str, choices: Mapping[str, str]) -> Preview:
        """`choices` gives a role its column, such as "#2", or "" for none."""

    def without(self, edit: Edit) -> Edit:
        """Takes an earlier edit back, and keeps those made since."""

    def save(self, edit: Edit) -> None:
        """Refuses when the file has changed meanwhile. Raises NotWritable."""

    def start_trial(self, key: str | None, values: Values, page: str | None = None) -> str:
        """Probes a portal as `values` would leave it, or reads one page of it. Returns the trial's name."""

    def trial(self, name: str) -> Trial | None: ...

    def tagged(self, topics: str, title: str, text: str) -> tuple[Article, Mapping[str, str]]:
        """A text as that topics.yaml would tag it, and the topics' labels."""

    def rules_version(self) -> str: ...

    def ask_for_sweep(self) -> None: ...

    def sweep_asked_at(self) -> datetime | None:
        """While no scheduler has taken the request."""


def stamp_of(value: object) -> str:
    return sha256(repr(value).encode(errors="replace")).hexdigest()[:16]
