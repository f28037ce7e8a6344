"""The export formats, by the name that is also their file extension."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from ir.article import Document
from ir.export.delimited import csv_chunks
from ir.export.table import Layout
from ir.export.workbook import xlsx_chunks


@dataclass(frozen=True)
class Format:
    media_type: str
    chunks: Callable[..., Iterator[bytes]]
    is_table: bool = False  # its `chunks` then also takes a layout

    def laid_out(self, documents: Iterable[Document], layout: Layout) -> Iterator[bytes]:
        return self.chunks(documents, layout=layout) if self.is_table else self.chunks(documents)


def json_line(document: Document) -> bytes:
    line = json.dumps(document, ensure_ascii=False)
    # JSON allows these raw, but many readers split lines at them.
    for separator in "\x85\u2028\u2029":
        line = line.replace(separator, f"\\u{ord(separator):04x}")
    return line.encode(errors="backslashreplace") + b"\n"


FORMATS = {
    "jsonl": Format("application/x-ndjson", lambda documents: map(json_line, documents)),
    "csv": Format("text/csv; charset=utf-8", csv_chunks, is_table=True),
    "xlsx": Format(
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", xlsx_chunks, is_table=True
    ),
}
