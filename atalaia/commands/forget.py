"""`atalaia forget`."""

from __future__ import annotations

import sys
from contextlib import closing, suppress
from dataclasses import replace
from datetime import UTC, date, datetime, time
from typing import Annotated

import typer

from atalaia.config.addresses import parse_address
from atalaia.config.durations import parse_duration
from atalaia.console import console
from atalaia.context import Context
from atalaia.terminal import printable
from crawler.state.database import open_state
from crawler.state.upkeep import collect_again
from ir import forget as removal
from ir.engine import Engine
from ir.errors import InputError
from ir.locks import indexer_lock
from ir.urls import host_of


def forget(
    addresses: Annotated[
        list[str] | None, typer.Argument(metavar="[URL]...", help="The articles' addresses.")
    ] = None,
    url: Annotated[list[str] | None, typer.Option(hidden=True)] = None,
    portal: Annotated[
        list[str] | None, typer.Option(help="A portal's name or host. May be repeated.")
    ] = None,
    older_than: Annotated[str | None, typer.Option(metavar="AGE", help="Like 90d.")] = None,
    before: Annotated[str | None, typer.Option(metavar="DAY", help="Like 2026-01-31, which stays.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="List them and remove nothing.")] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="On a terminal, do not ask first.")] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Let these addresses be collected again.")] = False,
) -> None:
    """Remove articles and saved pages, with their versions, so that they are never collected again.

    An age alone spares saved pages and whatever is in a collection. Given together, a portal and an age
    select that portal's old articles, and spare none.
    """
    context = Context.load()
    try:
        selection = removal.Selection(
            urls=tuple(map(parse_address, [*(addresses or ()), *(url or ())])),
            portals=tuple(host_of(name) or name.strip() for name in portal or ()),
            before=_limit(context, older_than, before),
        )
    except ValueError as error:
        raise InputError(str(error)) from error
    is_broad = bool(selection.portals or selection.before)
    if not selection.urls and not is_broad:
        raise InputError("say what to forget: addresses, --portal, --older-than or --before")
    if undo and (is_broad or dry_run):
        raise InputError("--undo takes addresses only")

    with context.engine() as engine:
        if undo:
            was_barred = removal.allow_again(engine, selection.urls)
            with closing(open_state(context.data_dir)) as database:
                collect_again(database, selection.urls)
            print("They may be collected again." if was_barred else "None of them was forgotten.")
            return
        selection = _sparing_collections(context, engine, selection)
        count = removal.count_selected(engine, selection)
        if dry_run:
            for page in removal.selected(engine, selection):
                print(page["@timestamp"][:10], printable(page["url"]), printable(page["title"]), sep="\t")
            console.print(f"Would remove {_articles(count)}, with their versions. Nothing was changed.")
            return
        if is_broad and count and not yes and sys.stdin.isatty():
            typer.confirm(f"Remove {_articles(count)} for good?", abort=True, err=True)
            selection = _sparing_collections(context, engine, selection)  # the question may have waited long
        removed = removal.forget(engine, indexer_lock(context.data_dir), selection, context.regions())
    print(f"Removed {_articles(removed.articles)}; earlier versions: {removed.versions}.")
    if not is_broad and removed.articles < len(set(selection.urls)):
        console.print("Not every address was stored. None of them will be collected.")
    if not selection.before:
        _warn_if_still_followed(context, selection.portals)


def _sparing_collections(context: Context, engine: Engine, selection: removal.Selection) -> removal.Selection:
    if not selection.is_by_age_alone:
        return selection
    from atalaia.desk import ids_in_collections  # Django is slow to load

    return replace(selection, spared_ids=ids_in_collections(context, engine))


def _limit(context: Context, older_than: str | None, before: str | None) -> datetime | None:
    if older_than is not None and before is not None:
        raise ValueError("give --older-than or --before, not both")
    if older_than is not None:
        # Someone who means six months must not lose all but six minutes.
        if (age := parse_duration(older_than)).days < 1:
            raise ValueError("--older-than must be at least 1d; write months as days, like 180d")
        try:
            return datetime.now(UTC) - age
        except OverflowError:
            raise ValueError(f"--older-than {older_than} is too long ago") from None
    if before is None:
        return None
    try:
        return datetime.combine(date.fromisoformat(before), time.min, context.settings.search.zone)
    except ValueError:
        raise ValueError(f"{before!r} is not a day; write it like 2026-01-31") from None


def _warn_if_still_followed(context: Context, names: tuple[str, ...]) -> None:
    wanted = {name.casefold().removeprefix("www.") for name in names}
    with suppress(InputError):  # no usable list, so nothing is followed
        for portal in context.portals() if wanted else ():
            if wanted & {portal.name.casefold(), host_of(portal.url).removeprefix("www.")}:
                console.print(
                    f"{portal.name} is still in portals.yaml, so its new articles will be collected."
                )


def _articles(count: int) -> str:
    return f"{count} article{'' if count == 1 else 's'}"
