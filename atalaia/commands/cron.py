from __future__ import annotations

import os

import typer

from atalaia import cron
from atalaia.commands.shard_option import WHOLE_LIST, ShardOption
from atalaia.console import console
from atalaia.context import Context
from crawler.shard import Shard

app = typer.Typer(
    help="Manage the sweep's entry in your crontab. 'atalaia up' keeps the same schedule without cron.",
    no_args_is_help=True,
)


@app.command()
def install(
    shard: ShardOption = WHOLE_LIST,
) -> None:
    """Sweep on schedule, with the present config, data folder and ATALAIA_ variables."""
    share = Shard.parse(shard)  # or every run would fail, with nobody looking
    context = Context.load()
    context.portals()
    schedule = context.settings.schedule.cron or cron.schedule_for(context.settings.schedule.interval)
    table = cron.read_table()
    command = cron.prepare_command(context.config_dir, context.data_dir, os.environ, share)
    table = cron.with_entry(table, schedule, command)
    cron.write_table(table)
    console.print("The sweep is in your crontab:")
    print(*cron.entries(table), sep="\n")


@app.command()
def remove() -> None:
    """Take the sweep out of the crontab, leaving other entries alone."""
    table = cron.read_table()
    if cron.entries(table):
        cron.write_table(cron.without_entry(table))
        console.print("The sweep was removed from your crontab.")
    else:
        console.print("The sweep is not in your crontab.")


@app.command()
def show() -> None:
    """Print the sweep's entry."""
    if lines := cron.entries(cron.read_table()):
        print(*lines, sep="\n")
    else:
        console.print("The sweep is not in your crontab; add it with 'atalaia cron install'.")
