"""What goes into a map and what comes out. Cheap to import: the numerical libraries are not needed here."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict, dataclass

from ir.article import Document

# Raise it when the same articles would be laid out differently, so that cached maps are made again.
METHOD_VERSION = 1

Progress = Callable[[float], None]  # told the share of the work done, from 0 to 1


@dataclass(frozen=True, slots=True)
class Point:
    id: str
    x: float  # both from -1 to 1; only nearness has a meaning
    y: float


@dataclass(frozen=True, slots=True)
class Area:
    words: tuple[str, ...]  # the most distinctive first
    x: float
    y: float
    upper_y: float  # of its highest points, above which a name hides none of them
    size: int  # how many articles it holds
    level: int  # 0 for the broadest areas; each next level divides the map more finely


@dataclass(frozen=True)
class TopicMap:
    points: tuple[Point, ...] = ()
    areas: tuple[Area, ...] = ()

    def to_document(self) -> Document:
        return asdict(self)

    @classmethod
    def from_document(cls, document: Document) -> TopicMap:
        return cls(
            tuple(Point(**point) for point in document["points"]),
            tuple(Area(**area | {"words": tuple(area["words"])}) for area in document["areas"]),
        )
