"""`atalaia incidents`: the record of each event, its totals, and corrections."""

from __future__ import annotations

import getpass
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import datetime
from typing import Annotated, Any, get_args

import typer

from atalaia import incident_text
from atalaia.console import console
from atalaia.context import Context
from atalaia.exporting import FormatOption, OutputOption, chosen_format, write_chunks
from atalaia.query_notices import tell_unknown_names
from ir.engine import Engine
from ir.errors import InputError
from ir.export.formats import FORMATS
from ir.export.incident_table import INCIDENTS
from ir.incidents import totals as sums
from ir.incidents.corrections import Correction, history
from ir.incidents.editing import Editor
from ir.incidents.incident import incident_of
from ir.incidents.lookup import find_story
from ir.incidents.selection import (
    Selection,
    doubtful_pairs,
    gaps,
    likely_duplicates,
    reports_matching,
    select,
    shown,
)
from ir.incidents.settling import apply_regions
from ir.incidents.values import read_day, read_values
from ir.locks import indexer_lock
from ir.search.request import SearchRequest

app = typer.Typer(help="List, count and correct incidents: one record for each event.", no_args_is_help=True)

_Query = Annotated[str, typer.Argument(help="As for 'search'. An incident needs one report that matches.")]
_Name = Annotated[str, typer.Argument(metavar="ID", help="An incident's id, or the address of a report.")]
_Since = Annotated[str | None, typer.Option(metavar="DAY", help="The first day of the events.")]
_Until = Annotated[str | None, typer.Option(metavar="DAY", help="Their last day.")]
_Any = Annotated[bool, typer.Option("--any", help="Match any of the words, not all.")]
_Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
_By = Annotated[
    str | None, typer.Option(metavar="NAME", help="Who makes the change. By default, your login.")
]


@app.command("list")
def list_incidents(
    query: _Query = "",
    format_name: FormatOption = None,
    output: OutputOption = None,
    since: _Since = None,
    until: _Until = None,
    any_word: _Any = False,
) -> None:
    """Write one row for each incident, newest first. On a terminal, the default is a short table."""
    name = chosen_format(format_name, output)
    with _selected(query, any_word, since, until) as (context, engine, selection):
        count, incidents = select(engine, selection, context.regions())
        if sys.stdout.isatty() and not (format_name or output):
            for incident in incidents:
                print(incident_text.line(incident))
            console.print(f"{count:,} incident{'' if count == 1 else 's'}.")
        else:
            write_chunks(FORMATS[name].laid_out(incidents, INCIDENTS), output)


@app.command()
def totals(
    query: _Query = "",
    by: Annotated[str, typer.Option(help=f"One of: {', '.join(get_args(sums.By))}.")] = "kind",
    group: Annotated[str | None, typer.Option(help="With --by region: a group of regions.yaml.")] = None,
    since: _Since = None,
    until: _Until = None,
    any_word: _Any = False,
    as_json: _Json = False,
) -> None:
    """Count incidents, the dead, the injured, arrests and drugs, as the press reported them."""
    if not (known := next((name for name in get_args(sums.By) if name == by), None)):
        raise InputError(f"--by must be one of {', '.join(get_args(sums.By))}")
    with _selected(query, any_word, since, until) as (context, engine, selection):
        found = sums.totals(engine, selection, known, context.regions(), group)
    rows = [{"key": key, **asdict(total)} for key, total in found.rows.items()]
    print(_json({"total": asdict(found.total), "rows": rows}) if as_json else incident_text.table(found, by))


@app.command()
def show(name: _Name, as_json: _Json = False) -> None:
    """Show one incident: the words behind each fact, where reports disagree, and its corrections."""
    context = Context.load()
    with context.engine() as engine:
        story = find_story(engine, name)
        incident = incident_of(story, context.regions())
        corrections = history(engine, story.ids)
        if not incident:
            console.print(f"{story.id} is no incident{': it was dismissed' if story.is_dismissed else ''}.")
            for correction in corrections:
                console.print(incident_text.correction(correction))
            raise typer.Exit(1)
        alike = likely_duplicates(engine, incident)
    if as_json:
        extras = {"possible_duplicates": [other["id"] for other in alike]}
        print(_json(shown(incident, context.regions()) | extras | {"corrections": corrections}))
    else:
        print(incident_text.page(incident, alike, corrections))


@app.command()
def doubts(as_json: _Json = False) -> None:
    """List pairs of incidents that may be one event. Settle each with 'merge' or 'apart'."""
    context, count = Context.load(), 0
    with context.engine() as engine:
        for pair in doubtful_pairs(engine, context.regions()):
            count += 1
            print(_json(pair) if as_json else "\n".join([*map(incident_text.line, pair), ""]))
    console.print(f"Pairs to review: {count:,}.")


@app.command("set")
def set_facts(
    name: _Name,
    pairs: Annotated[list[str], typer.Argument(metavar="FIELD=VALUE...", help="An empty value is unknown.")],
    by: _By = None,
) -> None:
    """Correct kind, municipality, locality, road, date, dead, injured, arrested or drugs_kg."""
    context = Context.load()
    values = read_values(pairs, context.rules().gazetteer, datetime.now(context.settings.search.zone).date())
    with _editor(context, by) as editor:
        _confirm(editor, editor.set(name, values))


@app.command()
def dismiss(name: _Name, by: _By = None) -> None:
    """Say that this is no incident. Its articles stay."""
    with _editor(Context.load(), by) as editor:
        _confirm(editor, editor.dismiss(name))


@app.command()
def merge(names: Annotated[list[str], typer.Argument(metavar="ID ID...")], by: _By = None) -> None:
    """Make these incidents one. The first keeps its id, and the other ids lead to it."""
    if len(names) < 2:
        raise InputError("name at least two incidents to merge")
    with _editor(Context.load(), by) as editor:
        _confirm(editor, editor.merge(names))


@app.command()
def split(urls: Annotated[list[str], typer.Argument(metavar="URL...")], by: _By = None) -> None:
    """Take these reports, with their copies, out of their story and into one of their own."""
    with _editor(Context.load(), by) as editor:
        _confirm(editor, editor.split(urls))


@app.command()
def apart(name: _Name, other: _Name, by: _By = None) -> None:
    """Say that these two are different events, so that they are neither offered as a pair nor merged."""
    with _editor(Context.load(), by) as editor:
        _confirm(editor, editor.keep_apart(name, other))


@app.command()
def undo(
    correction: Annotated[str, typer.Argument(help="Its id, as 'history' shows.")], by: _By = None
) -> None:
    """Take a correction back. It stays in the history."""
    with _editor(Context.load(), by) as editor:
        _confirm(editor, editor.undo(correction.strip()))


@app.command("history")
def show_history(name: Annotated[str, typer.Argument(metavar="[ID]")] = "", as_json: _Json = False) -> None:
    """List the corrections of one incident, or of all: who changed what, and when."""
    with Context.load().engine() as engine:
        corrections = history(engine, find_story(engine, name).ids if name else None)
    for correction in corrections:
        print(_json(correction) if as_json else incident_text.correction(correction))
    if not corrections:
        console.print("There are no corrections.")


@contextmanager
def _selected(
    query: str, any_word: bool, since: str | None, until: str | None
) -> Iterator[tuple[Context, Engine, Selection]]:
    context = Context.load()
    request = SearchRequest(text=query, any_word=any_word, regions=context.regions)
    clause = reports_matching(request, context.settings.search.zone, context.settings.enrich.state)
    try:
        first, last = (read_day(day) if day else None for day in (since, until))
    except ValueError as error:
        raise InputError(str(error)) from None
    selection = Selection(reports=clause, since=first, until=last)
    with context.engine() as engine:
        tell_unknown_names(context, engine, request)
        for gap in gaps(engine):
            console.print(f"Incidents may be missing or counted twice: {gap}")
        apply_regions(engine, context.regions())
        yield context, engine, selection


@contextmanager
def _editor(context: Context, by: str | None) -> Iterator[Editor]:
    try:
        who = (by or "").strip() or getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        raise InputError("say who makes this change, with --by NAME") from None
    with context.engine() as engine:
        yield Editor(engine, indexer_lock(context.data_dir), context.regions(), who)


def _confirm(editor: Editor, correction: Correction) -> None:
    """The incidents as they now stand are the result; the rest is a message."""
    ids = tuple(correction.story_ids)
    for incident in select(editor.engine, Selection(ids=ids), editor.regions)[1]:
        print(incident_text.line(incident))
    back = f"Recorded. To take it back: atalaia incidents undo {correction.id}"
    console.print(f"Undid {correction.id}." if correction.undone_at else back)


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=Correction.to_document)
