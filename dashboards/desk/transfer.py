"""The desk's database as one JSON Lines file, which SQLite and PostgreSQL installations both read."""

from __future__ import annotations

import json
from datetime import datetime
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core import serializers
from django.core.management.color import no_style
from django.core.serializers.base import DeserializationError
from django.core.serializers.json import DjangoJSONEncoder
from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from dashboards.desk.encryption import SecretField, is_sealed, read_keys, unsealed
from dashboards.desk.runtime import current
from ir.errors import AtalaiaError, InputError


class _ExactEncoder(DjangoJSONEncoder):
    """Django's own cuts instants to milliseconds."""

    def default(self, o: Any) -> Any:
        return o.isoformat() if isinstance(o, datetime) else super().default(o)


def is_database_empty() -> bool:
    return not apps.get_model("desk", "User").objects.exists()


def dump_database(path: Path, with_key: bool = True) -> int:
    """The migrations and the secrets' keys on the first line, then one row a line. Counts the rows."""
    path.touch(mode=0o600)
    with transaction.atomic(), path.open("w", encoding="utf-8") as file:
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        keys = read_keys(current().folder) if with_key else []
        print(json.dumps({"migrations": _migrations(), "keys": keys}), file=file)
        tables = [model._base_manager.order_by("pk") for model in _models()]
        for rows in tables:
            serializers.serialize("jsonl", rows.iterator(), stream=file, cls=_ExactEncoder)
        return sum(rows.count() for rows in tables)


def load_database(path: Path) -> int:
    """Replaces everything in the database with the dump, or changes nothing. Returns the number of rows."""
    try:
        with path.open(encoding="utf-8-sig") as file, transaction.atomic():
            header = json.loads(file.readline())
            if unknown := sorted(set(header["migrations"]) - set(_migrations())):
                raise InputError(
                    f"{path} was written by a newer Atalaia (migration {unknown[0]}); upgrade first"
                )
            for model in [*_models(), apps.get_model("sessions", "Session")]:
                model._base_manager.all().delete()
            count = 0
            for row in serializers.deserialize("jsonl", file):
                for name in _secret_fields(type(row.object)):  # saving seals it with this installation's key
                    setattr(row.object, name, unsealed(getattr(row.object, name), header.get("keys", ())))
                row.save()
                count += 1
            with connection.cursor() as cursor:
                for statement in connection.ops.sequence_reset_sql(no_style(), _models()):
                    cursor.execute(statement)
    except (DeserializationError, KeyError, TypeError, ValueError) as error:
        raise InputError(f"{path} is not a dump of the desk's database, or is damaged: {error}") from error
    except DatabaseError as error:
        raise AtalaiaError(f"cannot load {path} into the desk's database: {error}") from error
    return count


def count_unreadable_secrets() -> int:
    """Those that no key of this installation opens."""
    columns = (m._base_manager.values_list(name, flat=True) for m in _models() for name in _secret_fields(m))
    return sum(is_sealed(secret) for column in columns for secret in column)


def _secret_fields(model: type[Model]) -> list[str]:
    return [field.name for field in model._meta.fields if isinstance(field, SecretField)]


def _models() -> list[type[Model]]:
    return [model for model in apps.get_models() if model.__module__.startswith("dashboards.")]


def _migrations() -> list[str]:
    ours = {model._meta.app_label for model in _models()}
    return sorted(f"{app}.{name}" for app, name in MigrationLoader(None).disk_migrations if app in ours)
