"""`atalaia quarantine`: the articles that the engine rejected."""

from __future__ import annotations

import json
from contextlib import closing
from typing import Annotated

import typer

from atalaia.console import console
from atalaia.context import Context
from atalaia.terminal import printable
from crawler.indexer import Indexer
from crawler.outbox import Outbox
from crawler.state.database import open_state
from ir.errors import AtalaiaError, InputError
from ir.urls import is_web_url, url_key

app = typer.Typer(help="List or retry the articles that the engine rejected.", no_args_is_help=True)


@app.command("list")
def list_articles(
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")] = False,
) -> None:
    """Show each quarantined article with the engine's reason."""
    with closing(open_state(Context.load().data_dir)) as database:
        parcels = Outbox(database).quarantined()
    for parcel in parcels:
        queued = parcel.queued.isoformat(timespec="seconds")
        row = {"id": parcel.article, "url": parcel.url, "queued_at": queued, "reason": parcel.rejection}
        print(json.dumps(row) if as_json else printable(f"{queued}  {parcel.url}  {parcel.rejection}"))
    if not parcels:
        console.print("The quarantine is empty.")


@app.command()
def retry(
    urls: Annotated[list[str] | None, typer.Argument(metavar="[URL]...", help="Only these articles.")] = None,
) -> None:
    """Send quarantined articles to the engine again, without fetching them."""
    context = Context.load()
    with closing(open_state(context.data_dir)) as database:
        outbox = Outbox(database)
        parcels = outbox.quarantined()
        for url in urls or ():
            if not is_web_url(url) or all(url_key(url) != url_key(parcel.url) for parcel in parcels):
                raise InputError(f"{url} is not in quarantine; see `atalaia quarantine list`")
        keys = {url_key(url) for url in urls or ()}
        chosen = [parcel for parcel in parcels if not keys or url_key(parcel.url) in keys]
        if not chosen:
            console.print("The quarantine is empty.")
            return
        with context.engine() as engine:
            writer = context.writer(engine)
            with writer.lock:
                outbox.release(chosen)
                indexer = Indexer(database, writer)
                while outbox.count_pending(up_to=chosen[-1].id):
                    indexer.deliver()
        again = {parcel.id for parcel in outbox.quarantined()} & {parcel.id for parcel in chosen}
    console.print(f"The engine accepted {len(chosen) - len(again)} of {len(chosen)}.")
    if again:
        raise AtalaiaError(f"{len(again)} were rejected again; `atalaia quarantine list` says why")
