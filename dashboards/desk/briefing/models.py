"""The analysts' comments, the daily sendings, and the files that wait to be sent."""

from __future__ import annotations

import hashlib
from datetime import date, datetime, time, timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from dashboards.desk.alerts.models import Channel, Delivery
from dashboards.desk.incidents.filters import Filters


class Comment(models.Model):
    """The team's one text for a period and its filters, wherever that briefing is made."""

    scope = models.CharField(max_length=64, primary_key=True)
    text = models.TextField()
    author = models.CharField(max_length=150)  # of the last change
    changed_at = models.DateTimeField(default=timezone.now)

    @staticmethod
    def scope_of(filters: Filters, now: datetime) -> str:
        parameters = sorted(filters.between(*filters.days(now)).parameters())
        return hashlib.sha256(repr(parameters).encode()).hexdigest()

    @classmethod
    def text_for(cls, filters: Filters, now: datetime) -> str:
        return cls.objects.filter(pk=cls.scope_of(filters, now)).values_list("text", flat=True).first() or ""


class Covers(models.IntegerChoices):
    """How many days before its sending a briefing ends."""

    YESTERDAY = 1, "O dia anterior"
    TODAY = 0, "O próprio dia, até a hora do envio"


class Schedule(models.Model):
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+")
    hour = models.TimeField(default=time(7))
    covers = models.IntegerField(choices=Covers, default=Covers.YESTERDAY)
    regions = models.JSONField(default=list)  # names; none is the whole state
    channels = models.ManyToManyField(Channel, related_name="+")
    last_day = models.DateField()  # the latest whose sending is done, or was before this began
    covered_until = models.DateField(null=True)
    issued_at = models.DateTimeField(null=True)
    problem = models.TextField(blank=True)  # why the one that is due could not be made, in Portuguese

    attachments: models.Manager[Attachment]

    class Meta:
        ordering = ("hour", "id")

    def __str__(self) -> str:
        return f"{', '.join(self.regions) or 'Todo o estado'}, às {self.hour:%H:%M}"

    def day_due(self, now: datetime) -> date:
        """The latest day whose hour has come."""
        local = timezone.localtime(now)
        return local.date() - timedelta(days=local.time() < self.hour)

    @property
    def next_at(self) -> datetime:
        return timezone.make_aware(datetime.combine(self.last_day + timedelta(days=1), self.hour))


class Attachment(models.Model):
    """A briefing on its way to one channel. The alerts' mail finds it as `delivery.attachment`."""

    delivery = models.OneToOneField(Delivery, on_delete=models.CASCADE, related_name="attachment")
    schedule = models.ForeignKey(Schedule, on_delete=models.CASCADE, related_name="attachments")
    query = models.TextField()  # its Filters
    changed_since = models.DateTimeField(null=True)
    made_at = models.DateTimeField()
    name = models.CharField(max_length=100)
    media_type = models.CharField(max_length=100)
    content = models.BinaryField(null=True)  # only while the message waits

    class Meta:
        ordering = ("-id",)
