"""What a briefing says, already in words. Each of its forms only lays this out."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dashboards.geography.drawing import Drawing


class Figure(NamedTuple):
    label: str
    value: str
    previous: str  # empty without a previous period
    change: str


class Table(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    total: Sequence[str]
    note: str = ""


class Source(NamedTuple):
    name: str
    url: str  # empty unless it is a web address


@dataclass(frozen=True, kw_only=True)
class Entry:
    line: str
    text: str
    sources: Sequence[Source]
    remarks: str = ""
    incident_id: str = ""

    @property
    def sources_label(self) -> str:
        return "Fonte" if len(self.sources) == 1 else "Fontes"


class Group(NamedTuple):
    title: str  # may be empty
    entries: Sequence[Entry]


class Section(NamedTuple):
    title: str  # may be empty
    summary: str
    groups: Sequence[Group]


class Chapter(NamedTuple):
    title: str
    note: str
    sections: Sequence[Section]


@dataclass(frozen=True, kw_only=True)
class Briefing:
    title: str
    scope: str
    issued: str
    filename: str
    warnings: Sequence[str]
    figures: Sequence[Figure]
    summary: str
    comments: Sequence[str]  # paragraphs
    map: Drawing | None
    tables: Sequence[Table]
    chapters: Sequence[Chapter]

    caveat = "Contagem do que a imprensa noticiou. Não é estatística oficial."
    comments_title = "Comentários da análise"
    map_title = "Ocorrências por município"
    method = (
        "As notícias de um mesmo fato contam como uma só ocorrência, no dia em que ele aconteceu; quando a "
        "imprensa não informa o dia, vale o da primeira notícia. Os dados são lidos automaticamente dos "
        "textos, e “confirmada” indica que um analista os conferiu. “Provável” marca o que foi deduzido."
    )
