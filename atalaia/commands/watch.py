"""`atalaia watch`: polling between sweeps."""

from __future__ import annotations

from atalaia.archive.relabelling import following_list
from atalaia.commands.shard_option import WHOLE_LIST, ShardOption
from atalaia.context import Context
from crawler.job import Job
from crawler.shard import Shard
from crawler.watch.run import run_watch


def watch(
    shard: ShardOption = WHOLE_LIST,
) -> None:
    """Poll feeds, sitemaps and front pages until stopped, following edits of portals.yaml."""
    share, context = Shard.parse(shard), Context.load()
    context.portals()  # a mistake in the list is told before the engine is started
    settings = context.settings
    with context.engine(required=False) as engine:
        writer = context.writer(engine, is_one_of_several=share.count > 1)
        with following_list(writer, context.portals) as writer:
            run_watch(Job(context.data_dir, writer, context.portals, settings.crawl, settings.watch, share))
