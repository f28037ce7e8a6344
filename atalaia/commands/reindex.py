from collections.abc import Callable
from functools import partial
from typing import Annotated

import typer
from filelock import FileLock, Timeout
from rich.progress import MofNCompleteColumn, Progress

from atalaia.console import console
from atalaia.context import Context
from ir.engine import Engine
from ir.errors import AtalaiaError
from ir.incidents.selection import gaps
from ir.incidents.settling import rebuild
from ir.indices import SEARCHABLE_KINDS
from ir.locks import indexer_lock
from ir.regroup import regroup as regroup_stories
from ir.reindex import reindex as reindex_kind


def reindex(
    regroup: Annotated[
        bool,
        typer.Option("--regroup", help="Also link the stories again. Corrections hold; no alert is sent."),
    ] = False,
) -> None:
    """Reapply topics, places, facts and analyzers to the stored articles, and any change of index.shards.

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
                    advance = _task(progress, kind, engine, kind)
                    counts[kind] = reindex_kind(engine, kind, rules, context.synonyms(), lock, advance)
                if regroup:
                    advance = _task(progress, "stories", engine, "articles")
                    counts["moved"] = regroup_stories(engine, context.settings.enrich, lock, advance)
            incidents = rebuild(engine, lock, context.regions())
            context.apply_synonyms(engine)
            for gap in gaps(engine):
                console.print(f"Incidents may be counted twice: {gap}")
    except Timeout as error:
        raise AtalaiaError("another reindex is running on this data folder") from error
    print(f"Reindexed {counts['articles']:,} articles and {counts['saved']:,} saved pages.")
    moved = f"Articles that changed story: {counts['moved']:,}. " if regroup else ""
    console.print(f"{moved}Incidents: {incidents:,}.")


def _task(progress: Progress, label: str, engine: Engine, kind: str) -> Callable[[int], None]:
    total = engine.client.count(index=engine.alias(kind))["count"]
    return partial(progress.advance, progress.add_task(label, total=total))
