"""`atalaia map`: where the matching articles lie on the topic map."""

from __future__ import annotations

import json
from datetime import UTC, datetime
from typing import Annotated

import typer
from rich.progress import Progress

from atalaia.console import console
from atalaia.context import Context


def map_articles(
    query: Annotated[str, typer.Argument(help="As for `search`. Without one, every article.")] = "",
    as_json: Annotated[
        bool, typer.Option("--json", help='Print {"url", "x", "y"} for each article.')
    ] = False,
) -> None:
    """Lay out the matching articles so that similar ones lie together, and list the map's areas."""
    from atalaia.query_notices import tell_unknown_names
    from ir.map.drawing import draw_map
    from ir.map.selection import read_texts, select
    from ir.search.query import build_query
    from ir.search.request import SearchRequest

    context = Context.load()
    options, zone = context.settings.map, context.settings.search.zone
    request = SearchRequest(text=query, regions=context.regions)
    matching = build_query(request, datetime.now(UTC), zone=zone, ranked=False)
    with context.engine() as engine:
        context.apply_synonyms(engine)
        tell_unknown_names(context, engine, request)
        selection = select(engine, matching, options)
        texts = dict(read_texts(engine, selection))
    if selection.is_sample:
        console.print(
            f"Showing a sample of {len(texts)} of the {selection.total} matching articles (map.max_articles)."
        )
    elif not texts:
        console.print("No article matches.")

    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(f"Mapping {len(texts)} articles", total=1)
        drawn = draw_map(texts, options.seed, lambda share: bar.update(task, completed=share))

    if as_json:
        for point in drawn.points:
            print(json.dumps({"url": selection.urls[point.id], "x": point.x, "y": point.y}))
    elif texts:
        print(f"{'articles':>8} {'x':>6} {'y':>6}  area")
        for area in sorted((area for area in drawn.areas if area.level == 0), key=lambda area: -area.size):
            print(f"{area.size:8} {area.x:6.2f} {area.y:6.2f}  {', '.join(area.words)}")
        console.print(
            f"{len(texts)} articles mapped. --json prints each one's place; the desk draws the map."
        )
