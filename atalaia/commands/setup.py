"""`atalaia setup`: the jobs that docker-compose.yml runs before the services start."""

from __future__ import annotations

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from atalaia.console import console
from atalaia.context import Context
from atalaia.setup.cluster import FIRST_ANALYST, prepare_cluster
from atalaia.setup.vault import Vault
from ir.engine import connect
from ir.errors import InputError

app = typer.Typer(help="The set-up jobs of the Compose stack. Each may be repeated.", no_args_is_help=True)

_SECRETS = Path("/secrets")
_Folder = Annotated[Path, typer.Option("--secrets", help="The folder that keeps the secrets.")]


@app.command()
def secrets(folder: _Folder = _SECRETS) -> None:
    """Generate the passwords and keys that do not exist yet."""
    made = Vault(folder).fill()
    console.print(f"Generated {made} secrets." if made else "The secrets are in place.")
    console.print("To see the logins: docker compose run --rm secrets setup logins")


@app.command()
def logins(folder: _Folder = _SECRETS) -> None:
    """Show the generated logins to Kibana."""
    vault = Vault(folder)
    print(f"Kibana analyst:        {FIRST_ANALYST:<9} {vault.read('admin/analyst')}")
    print(f"Kibana administrator:  {'elastic':<9} {vault.read('admin/elastic')}")


@app.command()
def engine(
    folder: _Folder = _SECRETS,
    wait: Annotated[float, typer.Option(min=0, help="Seconds to wait for Elasticsearch.")] = 300,
) -> None:
    """Create Elasticsearch's users, roles and nightly snapshots. engine.username must be a superuser."""
    settings = Context.load().settings
    if not settings.engine.url:
        raise InputError("name the Elasticsearch to set up in ATALAIA_ENGINE_URL")
    with closing(connect(settings.engine, settings.index)) as cluster:
        prepare_cluster(cluster, Vault(folder), wait)
    console.print("Elasticsearch has its users, roles and snapshot policy.")
