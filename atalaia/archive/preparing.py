"""Enriches the next batches of an import in other processes, while this one links and writes."""

from __future__ import annotations

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import suppress
from itertools import chain, islice
from typing import TypeVar

from ir.article import Article
from ir.enrich.pipeline import Prepared, prepare
from ir.enrich.rules import Rules

_Batch = TypeVar("_Batch")

# Linking and writing take about as long as two workers' tagging, so more would only wait.
_MAX_WORKERS = 2
_OBJECTS_BETWEEN_COLLECTIONS = 100_000
_rules: Rules


def spare_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(_MAX_WORKERS, cores - 1)


def collect_seldom() -> None:
    """An import makes few cycles, and Python would keep searching its word tables for them."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def prepared_ahead(
    batches: Iterable[_Batch], articles_of: Callable[[_Batch], Sequence[Article]], rules: Rules, workers: int
) -> Iterator[tuple[_Batch, dict[str, Prepared]]]:
    """Each batch, with what is ready for its articles, by id. The writer does whatever is not."""
    remaining = iter(batches)
    opening = list(islice(remaining, 2))
    if not workers or len(opening) < 2:
        yield from ((batch, {}) for batch in chain(opening, remaining))
        return
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start, (rules,))
    waiting: deque[tuple[_Batch, Future[dict[str, Prepared]] | None]] = deque()
    try:
        waiting.append((opening.pop(0), None))  # the writer would only wait while the workers start
        for batch in chain(opening, remaining):
            future = None
            with suppress(BrokenExecutor):
                future = pool.submit(_prepare, articles_of(batch))
            waiting.append((batch, future))
            if len(waiting) > workers + 1:
                yield _ready(*waiting.popleft())
        while waiting:
            yield _ready(*waiting.popleft())
    finally:
        pool.shutdown(cancel_futures=True)


def _ready(batch: _Batch, future: Future[dict[str, Prepared]] | None) -> tuple[_Batch, dict[str, Prepared]]:
    """The writer meets a worker's failure again, and reports it for the article at fault."""
    return batch, future.result() if future and not future.exception() else {}


def _start(rules: Rules) -> None:
    global _rules
    _rules = rules
    collect_seldom()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _prepare(articles: Sequence[Article]) -> dict[str, Prepared]:
    return {article.id: prepare(article, _rules) for article in articles}
