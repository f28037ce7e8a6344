"""`atalaia watch`: polling between sweeps."""

from __future__ import annotations

from typing import Annotated

import typer

from atalaia.context import Context
from crawler.job import Job
from crawler.shard import Shard
from crawler.watch.run import run_watch


def watch(
    shard: Annotated[str, typer.Option(metavar="I/N", help="Watch the Ith of N shares of the list.")] = "1/1",
) -> None:
    """Poll feeds, sitemaps and front pages until stopped, following edits of portals.yaml."""
    share, context = Shard.parse(shard), Context.load()
    context.portals()  # a mistake in the list is told before the engine is started
    settings = context.settings
    with context.engine(required=False) as engine:
        writer = context.writer(engine)
        run_watch(Job(context.data_dir, writer, context.portals, settings.crawl, settings.watch, share))
