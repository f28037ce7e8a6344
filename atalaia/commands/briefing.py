"""`atalaia briefing`: the desk's briefing as a file."""

from __future__ import annotations

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from atalaia.console import console
from atalaia.context import Context
from atalaia.desk import open_desk
from atalaia.exporting import write_chunks
from ir.errors import InputError
from ir.incidents.selection import Selection, gaps
from ir.incidents.values import read_day, read_region


def briefing(
    since: Annotated[str, typer.Option(metavar="DAY", help="The first day of the events.")],
    until: Annotated[str, typer.Option(metavar="DAY", help="Their last day.")],
    output: Annotated[Path, typer.Option("--output", "-o", dir_okay=False, help="The .docx file to write.")],
    region: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only this region. It may be repeated.")
    ] = None,
    comments: Annotated[
        str | None, typer.Option(metavar="TEXT", help="In place of the comments saved in the desk.")
    ] = None,
) -> None:
    """Write the briefing (boletim) of a period: totals, map, and the incidents with their sources."""
    context = Context.load()
    try:
        days = Selection(since=read_day(since), until=read_day(until))
        regions = dict.fromkeys(read_region(name, context.regions()).name for name in region or ())
    except ValueError as error:
        raise InputError(str(error)) from None
    if output.suffix.lower() != ".docx":
        raise InputError(f"the briefing is a Word document; name it {output.stem}.docx")
    if not output.parent.is_dir():
        raise InputError(f"there is no folder {output.parent}")
    with context.engine() as engine:
        open_desk(context, engine)
        from dashboards.desk.briefing.gathering import for_period
        from dashboards.desk.briefing.word import as_docx
        from dashboards.desk.incidents.filters import Filters

        for gap in gaps(engine):
            console.print(f"Incidents may be missing or counted twice: {gap}")
        filters = Filters(regions=tuple(regions)).between(days.since, days.until)
        content = for_period(engine, filters, datetime.now(UTC), comments=comments)
    write_chunks([as_docx(content)], output)
    console.print(f"Wrote {output}. Incidents: {content.figures[0].value.replace('.', ',')}.")
