"""What the team keeps on a case beside its facts. Corrections and dismissals are in the engine."""

from __future__ import annotations

from django.db import models
from django.utils import timezone

from dashboards.desk.alerts.models import Channel, Delivery
from dashboards.desk.models import User


class State(models.TextChoices):
    NEW = "new", "Nova"
    REVIEWING = "reviewing", "Em análise"
    CONFIRMED = "confirmed", "Confirmada"
    # Never stored: the first is a confirmation of other facts than today's, and the second a correction.
    BACK = "back", "Voltou"
    DISMISSED = "dismissed", "Descartada"


class Review(models.Model):
    """Kept under the id that the story had, so that undoing a merge gives each story its own again."""

    story_id = models.TextField(primary_key=True)
    state = models.CharField(max_length=20, choices=State, default=State.NEW)
    assignee = models.ForeignKey(User, on_delete=models.SET_NULL, null=True, related_name="+")
    version = models.PositiveIntegerField(default=0)  # counts the changes of those two
    inherited_from = models.TextField(default="")  # the story whose merge brought them, until someone acts
    # What was confirmed. The confirmation holds for as long as the incident has this key.
    facts = models.JSONField(default=dict)
    facts_key = models.BigIntegerField(null=True)
    counted_on = models.DateField(null=True)
    has_changed = models.BooleanField(default=False, db_index=True)  # it was seen with another key since
    missing_since = models.DateTimeField(null=True)  # its story has had no article since then

    assignee_id: int | None

    class Meta:
        indexes = (models.Index(fields=("state", "counted_on", "facts_key")),)


class Entry(models.Model):
    """A note, or a step of the review."""

    review = models.ForeignKey(Review, on_delete=models.CASCADE, related_name="entries")
    author = models.ForeignKey(User, on_delete=models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    is_note = models.BooleanField(default=False)
    text = models.TextField()

    author_id: int | None

    class Meta:
        ordering = ("at", "id")


class Follow(models.Model):
    review = models.ForeignKey(Review, on_delete=models.CASCADE, related_name="follows")
    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="+")
    channel = models.ForeignKey(Channel, on_delete=models.SET_NULL, null=True, related_name="+")
    facts = models.JSONField(default=dict)  # as last told; empty while the case is dismissed
    last_delivery = models.ForeignKey(Delivery, on_delete=models.SET_NULL, null=True, related_name="+")

    review_id: str
    channel_id: int | None

    class Meta:
        constraints = (models.UniqueConstraint(fields=("review", "user"), name="one_follow_each"),)


class Visit(models.Model):
    """An analyst's stay at the list."""

    user = models.OneToOneField(User, on_delete=models.CASCADE, primary_key=True, related_name="+")
    news_since = models.DateTimeField()  # the end of the stay before
    looked_at = models.DateTimeField()
    query = models.TextField(blank=True)  # the list that a case's page leads back to


class Watermark(models.Model):
    """A single row: up to when the changes of incidents have been compared with the reviews."""

    at = models.DateTimeField()
