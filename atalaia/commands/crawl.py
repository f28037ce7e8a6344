"""`atalaia crawl`: one sweep."""

from __future__ import annotations

import difflib
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated

import typer
from rich.console import Console
from rich.live import Live
from rich.table import Table
from rich.text import Text

from atalaia.archive.relabelling import following_list
from atalaia.commands.shard_option import WHOLE_LIST, ShardOption
from atalaia.console import console
from atalaia.context import Context
from atalaia.terminal import printable
from crawler.job import Job
from crawler.portal import Portal
from crawler.shard import Shard
from crawler.sweep.portal_sweep import Tally
from crawler.sweep.run import SweepReport, run_sweep
from ir.errors import AtalaiaError, InputError
from ir.health import PortalHealth

logger = logging.getLogger(__name__)


def crawl(
    portal: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Sweep only this portal. May be repeated.")
    ] = None,
    shard: ShardOption = WHOLE_LIST,
) -> None:
    """Sweep the portals once, and end with a table of what each gave.

    A sweep that is still running is stopped, and this one carries on from it. A failing portal is
    reported and does not fail the sweep; articles that the engine has not taken do.
    """
    share, context = Shard.parse(shard), Context.load()
    portals = [chosen for chosen in _choose(context.portals(), portal or ()) if share.holds(chosen)]
    report, settings = SweepReport.of(portals), context.settings
    with context.engine(required=False) as engine, _progress(report):
        writer = context.writer(engine, is_one_of_several=share.count > 1)
        with following_list(
            writer, context.portals, lambda: not (report.signal or report.was_superseded)
        ) as writer:
            job = Job(context.data_dir, writer, context.portals, settings.crawl, settings.watch, share)
            run_sweep(job, portals, report, lambda: context.apply_synonyms(engine))
    _show(report)
    if report.was_superseded:
        logger.info("stopped for a later sweep, which carries on from here")
    elif report.signal:
        logger.info("stopped; the next sweep carries on from here")
        raise typer.Exit(128 + report.signal)
    elif report.pending:
        cause = report.trouble or "another command is writing to the index"
        raise AtalaiaError(
            f"{report.pending} articles are pending in the outbox: {cause}. "
            "The next crawl or watch delivers them without fetching them again."
        )


def _choose(listed: Sequence[Portal], names: Sequence[str]) -> list[Portal]:
    by_name = {portal.name.casefold(): portal for portal in listed}
    for name in names:
        if name.casefold() not in by_name:
            close = difflib.get_close_matches(name.casefold(), by_name, n=1)
            hint = f"did you mean {by_name[close[0]].name!r}?" if close else "see `atalaia check`"
            raise InputError(f"no enabled portal is named {name!r}; {hint}")
    wanted = {name.casefold() for name in names}
    return [portal for portal in listed if not wanted or portal.name.casefold() in wanted]


@contextmanager
def _progress(report: SweepReport) -> Iterator[None]:
    if not console.is_terminal:
        yield
        return
    with Live(
        console=console, get_renderable=lambda: Text(_summary(report)), transient=True, refresh_per_second=2
    ):
        yield


def _summary(report: SweepReport) -> str:
    tallies = report.tallies.values()
    return (
        f"swept {sum(tally.is_done for tally in tallies)} of {len(tallies)} portals: "
        f"{sum(tally.results['new'] for tally in tallies)} new articles "
        f"in {sum(tally.requests for tally in tallies)} requests"
    )


def _show(report: SweepReport) -> None:
    health = {entry.portal: entry for entry in report.health}
    table = Table("Portal", "Status", box=None, pad_edge=False)
    for heading in ("New", "Updated", "Old", "Requests"):
        table.add_column(heading, justify="right")
    table.add_column("Notes", overflow="fold")
    for name, tally in report.tallies.items():
        counts = (tally.results["new"], tally.results["updated"], tally.results["old"], tally.requests)
        entry = health.get(name)
        table.add_row(
            Text(name), entry.status if entry else "", *map(str, counts), Text(_notes(tally, entry))
        )
    output = Console(highlight=False)
    if report.tallies:
        # In a log or a pipe, a portal stays on one line.
        (output if output.is_terminal else Console(highlight=False, width=1000)).print(table)
    logger.info("%s", _summary(report))
    if report.quarantined:
        logger.warning("%d articles are in quarantine; see `atalaia quarantine list`", report.quarantined)


def _notes(tally: Tally, health: PortalHealth | None) -> str:
    notes = [health.detail] if health and health.detail else []
    if tally.stopped_by:
        notes.append(f"stopped by {tally.stopped_by}")
    if tally.reasons:
        notes.append(
            "passed over: "
            + ", ".join(f"{n} {why.replace('_', ' ')}" for why, n in tally.reasons.most_common())
        )
    return printable("; ".join(notes))
