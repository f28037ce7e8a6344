"""Configures Django from typed values and brings the desk's database up to date."""

from __future__ import annotations

import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import django
from django.conf import settings
from django.core.management import call_command
from django.db import Error as DatabaseError
from django.db import connection, connections
from django.db.backends.signals import connection_created
from django.db.migrations.executor import MigrationExecutor
from django.dispatch import receiver
from filelock import FileLock

from dashboards.desk import settings as fixed
from dashboards.desk.options import ALL_INTERFACES, DeskOptions
from dashboards.desk.runtime import Runtime, install
from ir.errors import AtalaiaError, InputError
from ir.wal import Checkpointer

DATABASE_FILE = "desk.sqlite3"
_LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
_HALF_A_YEAR_SECONDS = 180 * 24 * 3600


def open_desk(runtime: Runtime) -> None:
    """After this the desk's models may be imported and used. Any number of processes may call it at once."""
    try:
        runtime.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(runtime.folder / "migrate.lock"):
            configure(runtime, _secret_key(runtime))
            _migrate()
    except OSError as error:
        raise AtalaiaError(f"cannot use the desk's folder {runtime.folder}: {error.strerror}") from error
    except DatabaseError as error:
        where = "desk.database_url" if runtime.options.database_url else runtime.folder / DATABASE_FILE
        raise AtalaiaError(f"cannot use the desk's database ({where}): {str(error).strip()}") from error


def configure(runtime: Runtime, secret_key: str) -> None:
    """Touches neither disk nor database. A later call points the same process at another installation."""
    install(runtime)
    values = _installation_settings(runtime.options) | {"SECRET_KEY": secret_key}
    if not settings.configured:
        constants = {name: value for name, value in vars(fixed).items() if name.isupper()}
        settings.configure(**constants | values | {"DATABASES": {"default": _database(runtime)}})
        django.setup()
        return
    for name, value in values.items():
        setattr(settings, name, value)
    connections.close_all()
    connections.settings.update(connections.configure_settings({"default": _database(runtime)}))
    for opened in connections.all(initialized_only=True):
        del connections[opened.alias]


def _installation_settings(options: DeskOptions) -> dict[str, Any]:
    url = urlsplit(options.url)
    is_https = url.scheme == "https"
    host = f"[{url.hostname}]" if ":" in (url.hostname or "") else url.hostname
    # Open to the network and told no name, the desk cannot know what it is called.
    is_nameless = options.host in ALL_INTERFACES and not options.public_url and not options.allowed_hosts
    return {
        "ALLOWED_HOSTS": ["*"] if is_nameless else [*_LOOPBACK, host, options.host, *options.allowed_hosts],
        "CSRF_TRUSTED_ORIGINS": [f"{url.scheme}://{url.netloc.lower()}"],
        "CSRF_COOKIE_SECURE": is_https,
        "SESSION_COOKIE_SECURE": is_https,
        "SECURE_HSTS_SECONDS": _HALF_A_YEAR_SECONDS if is_https else 0,
        "SESSION_COOKIE_AGE": int(options.session_length.total_seconds()),
        "TIME_ZONE": options.timezone,
    }


def _database(runtime: Runtime) -> dict[str, Any]:
    if url := runtime.options.database_url:
        try:
            database: dict[str, Any] = dict(dj_database_url.parse(url, conn_max_age=60))
        except ValueError:
            raise InputError("desk.database_url is not a valid address; escape @, / and # in it") from None
        database["OPTIONS"] = {"connect_timeout": 10, **database.get("OPTIONS", {})}
        return database | {"CONN_HEALTH_CHECKS": True}
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": runtime.folder / DATABASE_FILE,
        # The server and the alert loop both write. A deferred transaction would fail instead of waiting.
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL",
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
        },
    }


@receiver(connection_created)
def _checkpoint_safely(connection: Any, **_: object) -> None:
    if connection.vendor == "sqlite":
        connection.checkpointer = Checkpointer(connection.connection, Path(connection.settings_dict["NAME"]))
        if _before_statement not in connection.execute_wrappers:  # they outlive a reconnection
            connection.execute_wrappers.insert(0, _before_statement)


def _before_statement(execute: Callable[..., Any], sql: str, values: Any, many: bool, context: Any) -> Any:
    context["connection"].checkpointer.run_if_due()
    return execute(sql, values, many, context)


def _secret_key(runtime: Runtime) -> str:
    path = runtime.folder / "secret-key"
    path.touch(mode=0o600)
    if not (key := path.read_text(encoding="utf-8", errors="replace").strip()):
        key = secrets.token_urlsafe(48)
        path.write_text(key, encoding="utf-8")
    return key


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    loader = executor.loader
    if unknown := sorted(set(loader.applied_migrations) - set(loader.disk_migrations)):
        raise AtalaiaError(
            f"the desk's database was written by a newer Atalaia (it has migration {'.'.join(unknown[0])});"
            " upgrade Atalaia, or restore a backup made by this version"
        )
    if executor.migration_plan(loader.graph.leaf_nodes()):
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
