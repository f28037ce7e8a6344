from __future__ import annotations

import json
from dataclasses import asdict
from datetime import UTC, datetime, timedelta
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table

from atalaia.context import Context
from atalaia.missed import missed_lines
from atalaia.running.report import Report, gather_report
from atalaia.terminal import printable
from ir.health import PortalHealth

_STYLES = {"ok": "green", "warning": "yellow", "failing": "red", "unknown": "dim"}
_STALE = timedelta(minutes=10)


def status(as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False) -> None:
    """Show the engine, the outbox and each portal's health. Exits 1 when the engine does not answer."""
    context = Context.load()
    portals = context.portals()
    with context.engine(required=False) as engine:
        report = gather_report(engine, context.data_dir, portals, context.rules().version)
    if as_json:
        document = {
            "engine": asdict(report.engine),
            "outbox": {"pending": report.pending, "quarantined": report.quarantined},
            "portals": [{"name": health.portal, **health.to_document()} for health in report.portals],
        }
        print(json.dumps(document, ensure_ascii=False))
    else:
        _show(report, datetime.now(UTC))
    if not report.engine.available:
        raise typer.Exit(1)


def _show(report: Report, now: datetime) -> None:
    out = Console(markup=False, highlight=False, emoji=False)
    if not out.is_terminal:
        out.width = 200
    engine = report.engine
    state = engine.problem or f"{engine.server}, {engine.articles:,} articles"
    out.print(f"Engine  {engine.url}: {state}")
    if engine.articles_with_older_rules:
        out.print(f"        {engine.articles_with_older_rules:,} have older rules; run 'atalaia reindex'")
    hint = "; see 'atalaia quarantine list'" if report.quarantined else ""
    out.print(f"Outbox  {report.pending:,} pending, {report.quarantined:,} quarantined{hint}")
    if not engine.available or not report.portals:
        return
    checked = max((h.checked_at for h in report.portals if h.status != "unknown"), default=None)
    if checked and now - checked > _STALE:
        out.print(f"No crawler is running: the last report was {_span(now - checked)} ago.", style="yellow")

    table = Table("Portal", "Status", "Last article", "24 h", "Usual", "Coverage", "Dated", "Delay", box=None)
    for health in report.portals:
        table.add_row(*_cells(health, now), style=_STYLES[health.status])
    out.print()
    out.print(table)
    for health in (h for h in report.portals if h.cause or h.missed):
        out.print(f"\n{health.portal}: {printable(health.detail or health.cause or health.status)}")
        for line in filter(None, (health.advice, *missed_lines(health))):
            out.print(f"  {printable(line)}", soft_wrap=True)


def _cells(health: PortalHealth, now: datetime) -> list[str]:
    delay = health.median_delay_seconds
    return [
        health.portal,
        f"{health.status} ({health.cause})" if health.cause else health.status,
        f"{_span(now - health.last_article_at)} ago" if health.last_article_at else "-",
        str(health.articles_24h),
        "-" if health.usual_24h is None else f"{health.usual_24h:.0f}",
        "-" if health.coverage is None else f"{health.coverage:.0%}",
        "-" if health.dated_share is None else f"{health.dated_share:.0%}",
        "-" if delay is None else _span(timedelta(seconds=delay)),
    ]


def _span(duration: timedelta) -> str:
    seconds = max(0, int(duration.total_seconds()))
    for unit, size in (("d", 86400), ("h", 3600), ("min", 60)):
        if seconds >= 2 * size:
            return f"{seconds // size} {unit}"
    return f"{seconds} s"
