import datetime

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("alerts", "0002_recipients_and_batches"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Comment",
            fields=[
                ("scope", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("text", models.TextField()),
                ("author", models.CharField(max_length=150)),
                ("changed_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Schedule",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("hour", models.TimeField(default=datetime.time(7, 0))),
                (
                    "covers",
                    models.IntegerField(
                        choices=[(1, "O dia anterior"), (0, "O próprio dia, até a hora do envio")], default=1
                    ),
                ),
                ("regions", models.JSONField(default=list)),
                ("last_day", models.DateField()),
                ("covered_until", models.DateField(null=True)),
                ("issued_at", models.DateTimeField(null=True)),
                ("problem", models.TextField(blank=True)),
                ("channels", models.ManyToManyField(related_name="+", to="alerts.channel")),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ("hour", "id"),
            },
        ),
        migrations.CreateModel(
            name="Attachment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("query", models.TextField()),
                ("changed_since", models.DateTimeField(null=True)),
                ("made_at", models.DateTimeField()),
                ("name", models.CharField(max_length=100)),
                ("media_type", models.CharField(max_length=100)),
                ("content", models.BinaryField(null=True)),
                (
                    "delivery",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attachment",
                        to="alerts.delivery",
                    ),
                ),
                (
                    "schedule",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attachments",
                        to="briefing.schedule",
                    ),
                ),
            ],
            options={
                "ordering": ("-id",),
            },
        ),
    ]
