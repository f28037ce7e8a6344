from typing import Any

from django.db import migrations

from dashboards.desk.encryption import SecretField


def encrypt(apps: Any, schema_editor: Any) -> None:
    for channel in list(apps.get_model("alerts", "Channel").objects.all()):
        channel.save(update_fields=["url"])


class Migration(migrations.Migration):
    dependencies = [("alerts", "0002_recipients_and_batches")]

    operations = [
        migrations.AlterField(model_name="channel", name="url", field=SecretField()),
        migrations.RunPython(encrypt),
    ]
