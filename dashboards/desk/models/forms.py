from django.db import models
from django.utils import timezone


class SentForm(models.Model):
    """A form that has been acted on, known only by a digest."""

    key = models.CharField(max_length=64, unique=True)
    at = models.DateTimeField(default=timezone.now, db_index=True)
