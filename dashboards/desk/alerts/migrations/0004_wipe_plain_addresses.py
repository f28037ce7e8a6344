"""The plain addresses, and those of deleted channels, would stay in the file's free space and in its log."""

from typing import Any

from django.db import migrations


def wipe(apps: Any, schema_editor: Any) -> None:
    with schema_editor.connection.cursor() as cursor:
        if schema_editor.connection.vendor == "sqlite":
            cursor.execute("VACUUM")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        else:
            cursor.execute("VACUUM FULL alerts_channel")


class Migration(migrations.Migration):
    atomic = False  # no database vacuums within a transaction

    dependencies = [("alerts", "0003_encrypt_addresses")]

    operations = [migrations.RunPython(wipe)]
