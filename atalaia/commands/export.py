"""`atalaia export`."""

from __future__ import annotations

import sys
from datetime import UTC, datetime
from typing import Annotated

import typer

from atalaia.archive.progress import tracked
from atalaia.console import console
from atalaia.context import Context
from atalaia.exporting import FormatOption, OutputOption, chosen_format, write_chunks
from atalaia.query_notices import tell_unknown_names
from ir.export.formats import FORMATS
from ir.export.selection import matching_documents
from ir.search.query import build_query
from ir.search.request import SearchRequest


def export(
    query: Annotated[str, typer.Argument(help="As for 'search'. Without one, every article.")] = "",
    format_name: FormatOption = None,
    output: OutputOption = None,
    any_word: Annotated[bool, typer.Option("--any", help="Match any of the words, not all.")] = False,
) -> None:
    """Write every matching article, newest first, with every field.

    JSON Lines is exact, and 'atalaia import' loads it back. CSV and XLSX are made for Excel in Brazil.
    """
    name = chosen_format(format_name, output)
    to_screen = output is None and sys.stdout.isatty()
    context = Context.load()
    request = SearchRequest(text=query, any_word=any_word, regions=context.regions)
    clause = build_query(request, datetime.now(UTC), zone=context.settings.search.zone, ranked=False)
    with context.engine() as engine:
        tell_unknown_names(context, engine, request)
        total = engine.client.count(index=engine.alias("articles"), body={"query": clause})["count"]
        if name == "jsonl" and engine.client.count(index=engine.alias("corrections"))["count"]:
            console.print(
                "An import of this will not bring the incidents' corrections; 'atalaia backup' does."
            )
        documents = tracked(matching_documents(engine, clause), "Exporting", total, shown=not to_screen)
        write_chunks(FORMATS[name].chunks(documents), output)
