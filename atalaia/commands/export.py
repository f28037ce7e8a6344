"""`atalaia export`."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from atalaia.archive.progress import tracked
from atalaia.context import Context
from atalaia.query_notices import tell_unknown_names
from ir.errors import InputError
from ir.export.formats import FORMATS
from ir.export.selection import matching_documents
from ir.search.query import build_query
from ir.search.request import SearchRequest


class _FormatName(StrEnum):
    jsonl = "jsonl"
    csv = "csv"
    xlsx = "xlsx"


def export(
    query: Annotated[str, typer.Argument(help="As for 'search'. Without one, every article.")] = "",
    format_name: Annotated[
        _FormatName | None,
        typer.Option("--format", case_sensitive=False, help="By default the file's extension, else jsonl."),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", dir_okay=False, help="Write this file, not standard output."),
    ] = None,
    any_word: Annotated[bool, typer.Option("--any", help="Match any of the words, not all.")] = False,
) -> None:
    """Write every matching article, newest first, with every field.

    JSON Lines is exact, and 'atalaia import' loads it back. CSV and XLSX are made for Excel in Brazil.
    """
    extension = output.suffix.lower().removeprefix(".") if output else ""
    name = format_name or (extension if extension in FORMATS else "jsonl")
    to_screen = output is None and sys.stdout.isatty()
    if name == "xlsx" and to_screen:
        raise InputError("a workbook cannot be shown on a terminal; add --output FILE.xlsx")
    if output and not output.parent.is_dir():
        raise InputError(f"there is no folder {output.parent}")
    context = Context.load()
    request = SearchRequest(text=query, any_word=any_word, regions=context.regions)
    clause = build_query(request, datetime.now(UTC), zone=context.settings.search.zone, ranked=False)
    with context.engine() as engine:
        tell_unknown_names(context, engine, request)
        total = engine.client.count(index=engine.alias("articles"), body={"query": clause})["count"]
        documents = tracked(matching_documents(engine, clause), "Exporting", total, shown=not to_screen)
        chunks = FORMATS[name].chunks(documents)
        if output:
            _save(chunks, output)
        else:
            sys.stdout.buffer.writelines(chunks)
            sys.stdout.buffer.flush()


def _save(chunks: Iterable[bytes], path: Path) -> None:
    """A failed export leaves no half file, and spares the one it was to replace."""
    is_stream = path.exists() and not path.is_file()
    draft = path if is_stream else path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("wb") as file:
            file.writelines(chunks)
        if not is_stream:
            draft.replace(path)
    finally:
        if not is_stream:
            draft.unlink(missing_ok=True)
