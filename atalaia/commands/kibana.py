"""`atalaia kibana`: our dashboards, the analysts' own objects, and their logins."""

from __future__ import annotations

import json
import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from atalaia.config.text import read_text
from atalaia.console import console
from atalaia.context import Context
from atalaia.files import write_atomically
from atalaia.setup.cluster import require_elasticsearch
from atalaia.setup.vault import new_password
from dashboards.kibana.analysts import add_analyst, check_login
from dashboards.kibana.client import MAX_IMPORT_BYTES, connect
from dashboards.kibana.importer import analysts_objects, install, survey
from dashboards.kibana.objects import Json, from_ndjson, is_ours, to_ndjson
from ir.engine import connect as connect_engine
from ir.errors import InputError

app = typer.Typer(help="Manage Kibana's saved objects and users.", no_args_is_help=True)


@app.command("import")
def import_objects(
    file: Annotated[
        Path | None,
        typer.Argument(help="An export to put back instead. It replaces the objects that it holds."),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Import ours even if they are current.")] = False,
) -> None:
    """Install or update Atalaia's dashboards. What analysts saved is left alone."""
    context = Context.load()
    options = context.settings.kibana
    objects = _exported_objects(file) if file else our_objects(context)
    with connect(options) as kibana:
        kibana.wait_until_available(options.wait.total_seconds(), console.print)
        if file:
            kibana.import_objects(objects)
        elif not install(kibana, objects, force=force):
            console.print(f"The dashboards at {kibana.address} are up to date.")
            return
        console.print(f"Imported {len(objects)} objects into {kibana.address}.")


@app.command()
def export(
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Write to this file.")] = None,
) -> None:
    """Print the analysts' own dashboards, charts and searches, in a stable form for git."""
    with connect(Context.load().settings.kibana) as kibana:
        objects = analysts_objects(kibana)
    content = to_ndjson(objects).encode()
    if output:
        write_atomically(output, content)
    else:
        sys.stdout.buffer.write(content)
    console.print(f"Exported {len(objects)} objects.")


@app.command()
def status(as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False) -> None:
    """Show whether Kibana is available and holds the current dashboards. If not, exits with 1."""
    context = Context.load()
    with connect(context.settings.kibana) as kibana:
        kibana.wait_until_available(0, console.print)
        found = survey(kibana, our_objects(context))
    installed = found.installed.version if found.installed else None
    if as_json:
        versions = {"installed": installed, "shipped": found.shipped.version, "current": found.is_current}
        counts = {"missing": found.missing, "analysts_objects": found.analysts_objects}
        print(json.dumps({"url": kibana.address} | versions | counts))
    else:
        state = f"version {installed}" if installed else "not installed"
        if installed and found.missing:
            state += f", without {', '.join(found.missing)}"
        print(f"Kibana:      available at {kibana.address}")
        print(f"Dashboards:  {state}; {'up to date' if found.is_current else 'run: atalaia kibana import'}")
        print(f"Analysts' own objects: {found.analysts_objects}")
    if not found.is_current:
        raise typer.Exit(1)


@app.command("add-user")
def add_user(
    login: Annotated[str, typer.Argument(help="What the analyst types to sign in.")],
    name: Annotated[str | None, typer.Option(help="Their full name.")] = None,
    reset: Annotated[bool, typer.Option("--reset", help="Give an existing analyst a new password.")] = False,
) -> None:
    """Give an analyst a login, and print its password. engine.username must be allowed to manage security."""
    check_login(login)
    settings = Context.load().settings
    if not settings.engine.url:
        raise InputError("Kibana's users live in its Elasticsearch; name that in ATALAIA_ENGINE_URL")
    password = new_password()
    with closing(connect_engine(settings.engine, settings.index)) as engine:
        require_elasticsearch(engine)
        add_analyst(engine, login, password, name, reset=reset)
    console.print(f"{login} can sign in to Kibana with this password, and change it under Edit profile:")
    print(password)


def our_objects(context: Context) -> list[Json]:
    from dashboards.kibana.bundle import load_bundle
    from ir.enrich.municipalities import load_municipalities

    settings = context.settings
    municipalities = load_municipalities(settings.enrich.state)
    labels = context.rules().topic_labels
    return load_bundle(settings.index.prefix, labels, municipalities, context.regions(), settings.desk.url)


def _exported_objects(file: Path) -> list[Json]:
    # An export made in Kibana carries the data views it uses. Ours there may be older than those installed.
    objects = [o for o in from_ndjson(read_text(file, MAX_IMPORT_BYTES), str(file)) if not is_ours(o)]
    if not objects:
        raise InputError(f"{file} holds no saved object other than Atalaia's own")
    return objects
