"""How far a long job is: a bar on a terminal, and an occasional line in a log."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from atalaia.console import console

T = TypeVar("T")

_LINE_EVERY_SECONDS = 30


def tracked(items: Iterable[T], label: str, total: int | None = None, shown: bool = True) -> Iterator[T]:
    columns = TextColumn(label, markup=False), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    has_bar = shown and console.is_terminal
    # A disabled bar still prints an empty line when it stops, so it is never started.
    progress = Progress(*columns, console=console, transient=True, redirect_stdout=False)
    task, told_at = progress.add_task(label, total=total), time.monotonic()
    try:
        if has_bar:
            progress.start()
        for count, item in enumerate(items, 1):
            yield item
            if has_bar:
                progress.update(task, completed=count)
            elif shown and time.monotonic() - told_at > _LINE_EVERY_SECONDS:
                console.print(f"{label}: {count:,}" + (f" of {total:,}" if total else ""))
                told_at = time.monotonic()
    finally:
        if has_bar:
            progress.stop()
