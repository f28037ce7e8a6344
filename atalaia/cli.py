"""The `atalaia` command."""

from __future__ import annotations

import importlib
import io
import os
import signal
import sqlite3
import sys
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperGroup

from atalaia.console import console
from atalaia.running.parent import stop_with_parent
from ir.errors import AtalaiaError, InputError

# Loaded only when run, so that no command pays for another's libraries.
COMMANDS = {
    "init": ("init.init", "Write the default config into a folder."),
    "check": ("check.check", "Validate the config, offline."),
    "up": ("up.up", "Run everything: engine, sweeps, watch, desk and alerts."),
    "status": ("status.status", "Show the engine, the outbox and each portal's health."),
    "doctor": ("doctor.doctor", "Check the installation end to end, and say what to mend."),
    "search": ("search.search", "Search the articles, best match first."),
    "incidents": ("incidents.app", "List, count and correct incidents: one record for each event."),
    "briefing": ("briefing.briefing", "Write the briefing (boletim) of a period as a DOCX."),
    "crawl": ("crawl.crawl", "Sweep the portals once."),
    "watch": ("watch.watch", "Poll feeds, sitemaps and front pages until stopped."),
    "probe": ("probe.probe", "Show what would be found on a portal, storing nothing."),
    "explain": ("explain.explain", "Tell why an address was or was not collected."),
    "extract": ("extract.extract", "Read saved pages and print their article fields."),
    "portals": ("portals.app", "Add portals from a CSV, OPML or news-please site list."),
    "regions": ("regions.app", "List the regions, or add police areas from a CSV."),
    "cron": ("cron.app", "Manage the sweep's entry in your crontab."),
    "import": ("importing.import_articles", "Load articles from JSON Lines or a news-please archive."),
    "export": ("export.export", "Write matching articles as JSON Lines, CSV or XLSX."),
    "map": ("map.map_articles", "Print the matching articles' places on the topic map."),
    "backup": ("backup.backup", "Copy articles, the desk's database and the config into a folder."),
    "restore": ("backup.restore", "Fill an installation from a backup."),
    "reindex": ("reindex.reindex", "Reapply the rules and analyzers to the stored articles."),
    "forget": ("forget.forget", "Remove articles by address, portal or age."),
    "quarantine": ("quarantine.app", "List or retry the articles that the engine rejected."),
    "desk": ("desk.app", "Serve the analyst's desk and manage its accounts."),
    "alerts": ("alerts.alerts", "Deliver alerts until stopped."),
    "saver": ("saver.saver", "Fetch the pages that analysts ask to save, until stopped."),
    "kibana": ("kibana.app", "Manage Kibana's saved objects and users."),
    "setup": ("setup.app", "The set-up jobs of the Compose stack."),
}
_PLAIN: dict[str, Any] = {
    "add_completion": False,
    "pretty_exceptions_enable": False,
    "rich_markup_mode": None,
}


class _LazyGroup(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            return None
        module, _, attribute = COMMANDS[cmd_name][0].partition(".")
        target = getattr(importlib.import_module(f"atalaia.commands.{module}"), attribute)
        holder = typer.Typer(**_PLAIN)
        if isinstance(target, typer.Typer):
            holder.add_typer(target, name=cmd_name)
        else:
            holder.command(cmd_name)(target)
        return typer.main.get_group(holder).commands[cmd_name]

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in COMMANDS.items()])


app = typer.Typer(cls=_LazyGroup, no_args_is_help=True, **_PLAIN)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"atalaia {version('atalaia')}")
        raise typer.Exit


@app.callback(epilog="Try 'atalaia up --demo' first. 'atalaia COMMAND --help' explains a command.")
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Atalaia follows news portals and makes their articles searchable.

    The config is read from ATALAIA_CONFIG, else ./config, else your config folder.
    Exit status: 0 done, 1 the work failed, 2 bad arguments or config.
    """


def main() -> None:
    # Unwinding, rather than dying, lets go of the private engine. Long-running commands set their own.
    signal.signal(signal.SIGTERM, _unwind)
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as nohup leaves it
        signal.signal(signal.SIGHUP, _unwind)
    stop_with_parent()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # results are UTF-8 whatever the locale
    try:
        app(prog_name="atalaia")
    except AtalaiaError as error:
        _fail(str(error), 2 if isinstance(error, InputError) else 1)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error), 1)
    except sqlite3.OperationalError as error:
        _fail(f"cannot use a database in the data folder: {error}", 1)
    except Exception as error:
        from ir.engine import ENGINE_ERRORS, explain

        if not isinstance(error, ENGINE_ERRORS):
            raise
        _fail(explain(error), 1)


def _unwind(number: int, _frame: object) -> NoReturn:
    sys.exit(128 + number)


def _fail(message: str, status: int) -> NoReturn:
    console.print(f"error: {message}", style="red")
    sys.exit(status)
