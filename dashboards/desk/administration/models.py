from __future__ import annotations

from django.db import models
from django.utils import timezone

KEPT_CHANGES = 200


class Change(models.Model):
    """A config file before and after an edit from the desk, so that the edit can be taken back."""

    at = models.DateTimeField(default=timezone.now)
    username = models.CharField(max_length=150)
    file = models.CharField(max_length=20)
    summary = models.TextField()
    before = models.TextField()
    after = models.TextField()
    is_undone = models.BooleanField(default=False)

    class Meta:
        ordering = ("-id",)
