"""What the commands that take a query say about it on standard error."""

from __future__ import annotations

from atalaia.console import console
from atalaia.context import Context
from atalaia.terminal import printable
from ir.engine import Engine
from ir.enrich.municipalities import load_municipalities
from ir.search.request import SearchRequest
from ir.search.unknown_names import typed_names, unknown_names


def tell_unknown_names(context: Context, engine: Engine, request: SearchRequest) -> None:
    if not any(typed_names(request)):  # the rules take a moment to load
        return
    towns = load_municipalities(context.settings.enrich.state)
    for unknown in unknown_names(engine, request, context.rules().topic_labels, towns):
        console.print(printable(unknown.english))
