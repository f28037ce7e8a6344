from __future__ import annotations

import os
import shutil
from typing import Annotated

import typer
from crontab import CronTab

from atalaia import cron
from atalaia.console import console
from atalaia.context import Context
from ir.errors import AtalaiaError

app = typer.Typer(
    help="Manage the sweep's entry in your crontab. 'atalaia up' keeps the same schedule without cron.",
    no_args_is_help=True,
)


@app.command()
def install(
    shard: Annotated[
        str | None, typer.Option(metavar="I/N", help="Crawl only share I of N of the portal list.")
    ] = None,
) -> None:
    """Sweep every two hours with the present config, data folder and ATALAIA_ variables."""
    context = Context.load()
    context.portals()
    schedule = cron.schedule_for(context.settings.schedule.interval)
    tab = _user_crontab()
    cron.set_entry(
        tab, schedule, cron.prepare_command(context.config_dir, context.data_dir, os.environ, shard)
    )
    tab.write()
    console.print("The sweep is in your crontab:")
    print(*cron.entries(tab), sep="\n")


@app.command()
def remove() -> None:
    """Take the sweep out of the crontab, leaving other entries alone."""
    tab = _user_crontab()
    if cron.remove_entry(tab):
        tab.write()
        console.print("The sweep was removed from your crontab.")
    else:
        console.print("The sweep is not in your crontab.")


@app.command()
def show() -> None:
    """Print the sweep's entry."""
    if lines := cron.entries(_user_crontab()):
        print(*lines, sep="\n")
    else:
        console.print("The sweep is not in your crontab; add it with 'atalaia cron install'.")


def _user_crontab() -> CronTab:
    if not shutil.which("crontab"):
        raise AtalaiaError("there is no crontab program here; install cron, or use 'atalaia up' instead")
    return CronTab(user=True)
