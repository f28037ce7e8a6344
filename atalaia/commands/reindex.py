from functools import partial

from filelock import FileLock, Timeout
from rich.progress import MofNCompleteColumn, Progress

from atalaia.console import console
from atalaia.context import Context
from ir.errors import AtalaiaError
from ir.indices import SEARCHABLE_KINDS
from ir.locks import indexer_lock
from ir.reindex import reindex as reindex_kind


def reindex() -> None:
    """Reapply topics, places and analyzers to the stored articles, and any change of index.shards.

    Crawling and searching go on meanwhile. It needs free disk for a second copy of the index.
    Stories keep their ids.
    """
    context = Context.load()
    rules, lock = context.rules(), indexer_lock(context.data_dir)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    try:
        with FileLock(context.data_dir / "reindex.lock", timeout=0), context.engine() as engine:
            counts = {}
            with Progress(*columns, console=console, transient=True) as progress:
                for kind in SEARCHABLE_KINDS:
                    task = progress.add_task(
                        kind, total=engine.client.count(index=engine.alias(kind))["count"]
                    )
                    advance = partial(progress.advance, task)
                    counts[kind] = reindex_kind(engine, kind, rules, context.synonyms(), lock, advance)
            context.apply_synonyms(engine)
    except Timeout as error:
        raise AtalaiaError("another reindex is running on this data folder") from error
    print(f"Reindexed {counts['articles']:,} articles and {counts['saved']:,} saved pages.")
