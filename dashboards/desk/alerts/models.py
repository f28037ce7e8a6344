"""Channels, alerts, and what the delivery loop remembers between restarts."""

from __future__ import annotations

import uuid
from datetime import datetime, time, timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from dashboards.desk.encryption import SecretField, is_sealed
from dashboards.desk.models import SavedSearch


class Channel(models.Model):
    name = models.CharField("nome", max_length=80, unique=True)
    url = SecretField()  # an Apprise address; it holds secrets and is never shown again
    service = models.CharField(max_length=200)  # what may be shown of it
    is_active = models.BooleanField("canal ativo", default=True)
    for_analysts = models.BooleanField("os analistas podem escolher este canal", default=True)
    on_portal_trouble = models.BooleanField(
        "avisar quando um portal ficar em silêncio ou falhar", default=False
    )
    on_crawler_stop = models.BooleanField("avisar quando a coleta ou o motor de busca parar", default=False)

    deliveries: models.Manager[Delivery]
    incidents: models.Manager[Incident]

    class Meta:
        ordering = ("name",)
        verbose_name = "canal"

    def __str__(self) -> str:
        return self.name

    @property
    def is_unreadable(self) -> bool:
        """The key that encrypted its address is not here."""
        return is_sealed(self.url)


class Frequency(models.TextChoices):
    IMMEDIATE = "immediate", "Assim que a notícia chegar"
    DAILY = "daily", "Um resumo por dia"


class Alert(models.Model):
    search = models.ForeignKey(SavedSearch, on_delete=models.CASCADE, related_name="alerts")
    channels = models.ManyToManyField(Channel, related_name="alerts")
    frequency = models.CharField(max_length=20, choices=Frequency, default=Frequency.IMMEDIATE)
    digest_time = models.TimeField(default=time(7))
    is_active = models.BooleanField(default=True)
    active_since = models.DateTimeField(default=timezone.now)
    # When the last digest was due, or its time was set.
    digested_at = models.DateTimeField(default=timezone.now)
    # Why its search cannot be run, in Portuguese.
    problem = models.TextField(blank=True)

    deliveries: models.Manager[Delivery]
    notices: models.Manager[Notice]

    class Meta:
        ordering = ("search__name", "id")

    def __str__(self) -> str:
        return self.search.name

    def get_absolute_url(self) -> str:
        return reverse("alerts:alert", args=[self.pk])

    @property
    def is_daily(self) -> bool:
        return self.frequency == Frequency.DAILY

    @property
    def is_running(self) -> bool:
        return self.is_active and self.search.owner.is_active

    @property
    def has_channel(self) -> bool:
        return any(channel.is_active for channel in self.channels.all())

    @property
    def schedule(self) -> str:
        return f"Resumo diário às {self.digest_time:%H:%M}" if self.is_daily else "Imediato"

    @property
    def next_digest_at(self) -> datetime:
        last = timezone.localtime(self.digested_at)
        due = datetime.combine(last.date(), self.digest_time, last.tzinfo)
        return due if due > last else due + timedelta(days=1)


class Notice(models.Model):
    """A story that an alert found, under the id that it had then. It keeps copies and later reports quiet."""

    alert = models.ForeignKey(Alert, on_delete=models.CASCADE, related_name="notices")
    story_id = models.TextField(db_index=True)
    article_id = models.TextField(db_index=True)
    found_at = models.DateTimeField(db_index=True)
    is_queued = models.BooleanField(default=False, db_index=True)
    queued_at = models.DateTimeField(null=True, db_index=True)
    batch = models.UUIDField(null=True, db_index=True)  # shared by the stories of one digest or burst

    class Meta:
        constraints = (models.UniqueConstraint(fields=("alert", "story_id"), name="one_notice_per_story"),)


class Status(models.TextChoices):
    PENDING = "pending", "Na fila"
    SENDING = "sending", "Enviando"
    SENT = "sent", "Entregue"
    FAILED = "failed", "Não entregue"


class Delivery(models.Model):
    """One message for one channel."""

    key = models.UUIDField(default=uuid.uuid4, unique=True)  # the same on every attempt
    channel = models.ForeignKey(Channel, on_delete=models.SET_NULL, null=True, related_name="deliveries")
    alert = models.ForeignKey(Alert, on_delete=models.CASCADE, null=True, related_name="deliveries")
    kind = models.CharField(max_length=20)
    subject = models.TextField()
    body = models.TextField()
    articles = models.JSONField(default=list)
    status = models.CharField(max_length=20, choices=Status, default=Status.PENDING)
    attempts = models.PositiveIntegerField(default=0)
    error = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    queued_at = models.DateTimeField(default=timezone.now)  # renewed when it is sent again by hand
    due_at = models.DateTimeField(default=timezone.now)
    wait = models.DurationField(default=timedelta(0))  # how far ahead `due_at` was when it was set
    holds_channel = models.BooleanField(default=False)  # the service asked that nothing be sent until then
    sent_at = models.DateTimeField(null=True)
    reached = models.JSONField(default=list)  # the recipients that have it: mailboxes, or opaque marks
    refused = models.JSONField(default=dict)  # mailbox -> why it will never take it
    unanswered = models.PositiveIntegerField(default=0)  # attempts that may have arrived unconfirmed

    channel_id: int | None

    class Meta:
        ordering = ("-id",)
        indexes = (models.Index(fields=("status", "due_at")),)

    def note_reached(self, recipient: str) -> None:
        """Stored at once, so that a loop killed halfway through a group repeats one copy at most."""
        self.reached.append(recipient)
        Delivery.objects.filter(key=self.key).update(reached=self.reached)

    def note_refused(self, recipient: str, reason: str) -> None:
        self.refused[recipient] = reason
        Delivery.objects.filter(key=self.key).update(refused=self.refused)


class Incident(models.Model):
    """Trouble that a channel was told of, and whose end it has yet to hear."""

    channel = models.ForeignKey(Channel, on_delete=models.CASCADE, related_name="incidents")
    key = models.TextField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=("channel", "key"), name="one_incident_each"),)


class SeenArticle(models.Model):
    """A version of an article that has been matched against the alerts."""

    key = models.TextField(primary_key=True)
    indexed_at = models.DateTimeField(db_index=True)


class Progress(models.Model):
    """A single row: when the last complete round of matching began."""

    matched_at = models.DateTimeField()

    @classmethod
    def last(cls) -> datetime | None:
        return cls.objects.values_list("matched_at", flat=True).first()
